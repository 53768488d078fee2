"""From what was typed to the actors meant, among those that the caller can see."""

import re
from collections.abc import Sequence
from functools import cached_property

from bot.engine import limits
from bot.engine.parsing.typed import close_to, fold
from bot.engine.play import Play
from bot.engine.refusal import Question, Refusal, listed, quoted
from bot.engine.rights import characters
from bot.engine.rules.effects import in_play
from bot.engine.rules.turn_order import whose_turn
from bot.engine.stored.state import Actor

EVERYONE = ("all", "everyone")
RESERVED = ("me", *EVERYONE)
_RANGE = re.compile(r"(.+) ([0-9]{1,6}) ?- ?([0-9]{1,6})")
_BARE_NUMBERS = re.compile(r"[0-9]+(?: ?- ?[0-9]+)?")
_NUMBERED = re.compile(rf"(.+?) {_BARE_NUMBERS.pattern}")


class Nobody(Refusal):
    """No actor has that name."""

    def __init__(self, typed: str, close: list[str]) -> None:
        hint = f" Did you mean {listed(close, 'or', most=8)}?" if close else ""
        self.typed = typed
        self.finding = f"Nobody here is called {quoted(typed)}.{hint}"
        super().__init__(self.finding if close else f"{self.finding} Pick a name from the list.")


class _Roster:
    def __init__(self, play: Play, with_dead: bool) -> None:
        self.play = play
        self.with_dead = with_dead
        self.by_name = {fold(actor.name): actor for actor in play.viewer.actors(play.table)}

    @cached_property
    def words(self) -> list[tuple[set[str], Actor]]:
        return [(set(name.replace(",", "").split()), actor) for name, actor in self.by_name.items()]

    def several(self, typed: str) -> list[Actor]:
        if fold(typed) in self.by_name:
            return self.part(typed)
        if typed.count(",") > limits.ACTORS:
            raise Refusal(f"A list names {limits.ACTORS} at most. Use a range, a side or all.")
        wanted, *spared = re.split(r"(?i) except ", " ".join(typed.split()), maxsplit=1)
        left_out = {actor.id for text in spared for actor in self.listed(text)}
        return [actor for actor in self.listed(wanted) if actor.id not in left_out]

    def listed(self, typed: str) -> list[Actor]:
        found: dict[int, Actor] = {}
        kind = ""
        for part in dict.fromkeys(filter(None, map(str.strip, typed.split(",")))):
            # In "Goblin 1, 3", the 3 is a goblin too.
            bare = kind and _BARE_NUMBERS.fullmatch(fold(part))
            found |= {actor.id: actor for actor in self.part(f"{kind} {part}" if bare else part)}
            if not bare:
                numbered = _NUMBERED.fullmatch(fold(part))
                kind = numbered[1] if numbered else ""
        return list(found.values())

    def part(self, typed: str) -> list[Actor]:
        key = fold(typed)
        if key in self.by_name:
            return self.named([self.by_name[key]])
        if key == "me":
            return self.mine()
        group = [a for a in self.by_name.values() if key in EVERYONE or fold(a.side) == key]
        if group or key in EVERYONE:
            book = self.play.book
            # The name of a side that is wholly hidden is a secret too.
            self.play.discreet |= key not in EVERYONE and all(actor.hidden for actor in group)
            return [a for a in group if not a.away and (self.with_dead or in_play(book, a))]
        return self.named(self.numbered(key) or [self.by_words(typed)])

    def named(self, actors: list[Actor]) -> list[Actor]:
        # Discord shows everyone the options behind a public reply.
        self.play.discreet |= any(actor.hidden for actor in actors)
        return actors

    def mine(self) -> list[Actor]:
        mine = characters(self.play)
        if not mine:
            raise Refusal("You have no character here, so “me” is nobody. /join puts one in.")
        return [choose(self.play, mine, "Which of your characters?")]

    def numbered(self, key: str) -> list[Actor]:
        """`Goblin 1-4`. Both ends must be there; a gap is a goblin that has left."""
        match = _RANGE.fullmatch(key)
        if not match:
            return []
        low, high = sorted((int(match[2]), int(match[3])))
        ends = [
            self.by_name.get(f"{match[1]} {n}") or self.by_words(f"{match[1]} {n}")
            for n in (low, high)
        ]
        stem = fold(ends[0].name).rpartition(" ")[0]
        pieces = ((name.rpartition(" "), actor) for name, actor in self.by_name.items())
        return [
            actor
            for (start, _, number), actor in pieces
            if start == stem and number.isdecimal() and low <= int(number) <= high
        ]

    def by_words(self, typed: str) -> Actor:
        words = set(fold(typed).split())
        fits = [actor for own, actor in self.words if words <= own]
        if not fits:
            raise Nobody(typed, close_to(typed, (actor.name for actor in self.by_name.values())))
        if len(fits) > 1:
            names = listed((actor.name for actor in fits), "or", most=8)
            raise Refusal(f"{quoted(typed)} could be {names}. Type the whole name, or a range.")
        return fits[0]


def several(play: Play, typed: str, with_dead: bool = False) -> list[Actor]:
    """`me`, `Goblin 1, Ann`, `Goblin 1-4`, a side, `all` or `all except Ann`."""
    found = _Roster(play, with_dead).several(typed)
    if not found:
        raise Refusal(f"{quoted(typed)} leaves nobody. Pick a name from the list.")
    return found


def one(play: Play, typed: str) -> Actor:
    found = several(play, typed)
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} is {len(found)} actors, and this takes one. Type one name.")
    return found[0]


def choose(play: Play, candidates: Sequence[Actor], question: str) -> Actor:
    """The only candidate, or the one picked from the menu that this asks for."""
    picked = [actor for actor in candidates if f"{question} {actor.id}" in play.caller.answers]
    if picked or len(candidates) == 1:
        play.discreet |= (picked or candidates)[0].hidden
        return (picked or candidates)[0]
    raise Question(question, [(f"{question} {actor.id}", actor.name) for actor in candidates])


def likely_actors(play: Play) -> list[Actor]:
    """Who the caller may mean by leaving `actor` out."""
    if not play.table.open:
        return []
    mine, acting = characters(play), whose_turn(play.book, play.table)
    if play.is_referee:
        candidates = acting or mine or list(play.actors.values())
    else:
        candidates = [actor for actor in acting if actor in mine] or mine
    return [a for a in candidates if not a.away and in_play(play.book, a)] or candidates


def acting(play: Play, typed: str | None, besides: Sequence[Actor] = ()) -> Actor:
    if typed:
        return one(play, typed)
    likely = likely_actors(play)
    if not likely:
        raise Refusal("There is nobody to act. /join or /actor add puts someone in.")
    spared = {actor.id for actor in besides}
    return choose(play, [a for a in likely if a.id not in spared] or likely, "Who is acting?")
