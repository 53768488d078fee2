"""Opening and closing an encounter, and who referees it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import rights
from bot.engine.books.rulebook import Book
from bot.engine.books.shelf import open_book
from bot.engine.parsing.sheets import armour_text
from bot.engine.parsing.typed import read_name
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rules.effects import rules_of
from bot.engine.stored.events import Arrival, Closed, Joined, Opened, Seated, Tally, health, who
from bot.engine.stored.state import Actor, Applied, Table


def ensure_open(play: Play) -> None:
    """Nobody has to set up first. The referee's seat stays empty until someone needs it."""
    if not play.table.open:
        play.lay(Table(play.seq, True, rules=play.house.rules, house=play.house.house_rules))
        play.tell(opened(play))


def opened(play: Play, imported: bool = False) -> Opened:
    book = play.book
    title = f"{book.name} ({book.system.title})" if play.table.house else book.system.title
    return Opened(play.table.name, title, imported)


def start(
    play: Play, name: str | None = None, rules: tuple[str, str] | None = None, party: bool = False
) -> None:
    """`rules` is a book's name, and its stored house rules if it has any."""
    rights.need_referee_role(play)
    old = play.table
    title = read_name(name) if name else ""
    if old.open:
        _need_unclaimed(play, party)
        table = replace(old, name=title)
        book, house = rules or (old.rules, old.house)
    else:
        table = Table(play.seq, True, title)
        book, house = rules or (play.house.rules, play.house.house_rules)
    referees = old.referees if old.open and play.is_referee else (play.caller.seat,)
    play.lay(replace(table, rules=book, house=house, referees=referees))
    play.tell(opened(play))
    if old.open:
        _change_book(play, open_book(old.rules, old.house))
    if party and not old.open:
        _bring_party(play, old)
    play.tell(Seated(play.caller.seat, "took"))


def _need_unclaimed(play: Play, party: bool) -> None:
    """An encounter that merely opened itself can still be given a name, a book and a referee."""
    table = play.table
    if not (play.is_referee or rights.seat_is_empty(play)):
        raise Refusal(
            "Another referee's encounter is running here. /join it, or start yours in a thread."
        )
    rights.need_welcome(play)
    if party or (play.is_referee and (table.name or table.round > 1)):
        raise Refusal(
            "An encounter is running here. Close it with /encounter end, then start anew."
        )


def _change_book(play: Play, old: Book) -> None:
    if old is play.book:
        return
    for actor in list(play.actors.values()):
        play.actors[actor.id] = _under(play.book, old, actor)


def _under(book: Book, old: Book, actor: Actor) -> Actor:
    """The actor in another book's terms. What that book lacks stays, as a made-up condition."""
    entries = []
    for entry in actor.conditions:
        if entry.name in book.spellings:
            entries.append(replace(entry, name=book.spellings[entry.name], custom=None))
        elif entry.custom:
            entries.append(entry)
        else:
            rule = replace(old.conditions[entry.name], implies=(), leaves=(), replaces=())
            entries.append(replace(entry, custom=replace(rule, linked=False, book="")))
    fire = actor.fire and replace(actor.fire, die=_nearest(book.fire.ladder, actor.fire.die))
    return replace(actor, conditions=tuple(entries), fire=fire)


def _nearest(ladder: tuple[int, ...], die: int) -> int:
    return min(ladder, key=lambda rung: abs(rung - die))


def _bring_party(play: Play, old: Table) -> None:
    party = {id: actor for id, actor in old.actors.items() if actor.character}
    if not party:
        raise Refusal("This channel's last encounter had no characters. Leave party out.")
    old_book = open_book(old.rules, old.house)
    play.set(last_id=old.last_id)
    for id, actor in party.items():
        entries = tuple(_carried(old_book, old, party, actor))
        fire = actor.fire and replace(actor.fire, burned=0)
        fresh = replace(actor, conditions=entries, fire=fire, acted=0, smothered=0, gate=None)
        play.actors[id] = _under(play.book, old_book, fresh)
        introduce(play, actor)


def introduce(play: Play, actor: Actor, how: Arrival = "joins") -> None:
    play.tell(Joined(who(actor), health(actor), armour_text(play.book, actor.sheet.ac), how))


def _carried(book: Book, old: Table, party: dict[int, Actor], actor: Actor) -> Iterable[Applied]:
    """Its conditions, less any that someone who stays behind was holding on it."""
    for entry in actor.conditions:
        source_stays = entry.source_id and entry.source_id not in party
        held = source_stays and any(rule.linked for _, rule in rules_of(book, entry))
        if held or (entry.sustainer and entry.sustainer not in party):
            continue
        if source_stays:
            entry = without_source(entry, old.actors[entry.source_id])
        left = max(1, entry.ends - old.round + 1) if entry.ends or entry.until else 0
        yield replace(entry, ends=left, until=None)


def without_source(entry: Applied, source: Actor) -> Applied:
    """The source has left the table. Its name stays, unless nobody ever saw it."""
    return replace(entry, source_id=0, source="" if source.hidden else source.name)


def end(play: Play, tallies: Iterable[Tally]) -> None:
    rights.need_referee(play, "end the encounter")
    hidden = {actor.id for actor in play.actors.values() if actor.hidden}
    shown = tuple(tally for tally in tallies if tally.who.id not in hidden)
    play.set(open=False)
    play.tell(Closed(play.table.name, play.table.round, shown))


def change_referee(play: Play, seat: int) -> None:
    """Adds or drops a referee. Naming yourself takes an empty seat, or with Manage Server any."""
    rights.need_encounter(play)
    table = play.table
    if seat == play.caller.seat and not play.is_referee:
        if play.caller.manager and not rights.seat_is_empty(play):
            play.set(referees=(*table.referees, seat))
            play.tell(Seated(seat, "took over"))
        else:
            rights.need_referee(play, "add a referee, or someone with Manage Server take over")
        return
    rights.need_referee(play, "add or drop a referee")
    referees = play.table.referees
    if seat not in referees:
        play.set(referees=(*referees, seat), barred=tuple(s for s in table.barred if s != seat))
        play.tell(Seated(seat, "added"))
    elif set(referees) - play.house.erased_seats == {seat}:
        raise Refusal("You are the only referee. Add another first, or use /encounter end.")
    else:
        play.set(referees=tuple(each for each in referees if each != seat))
        play.tell(Seated(seat, "dropped"))
