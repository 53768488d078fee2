"""/actor add"""

import re

from msgspec.structs import replace

from bot.engine.actions.actors import roster
from bot.engine.actions.actors.carry_over import LEFT_BEHIND, as_saved, in_own_book, sheet_under
from bot.engine.actions.actors.hit_points import as_monster, with_options
from bot.engine.actions.actors.roster import Placement
from bot.engine.actions.actors.sheet_options import Numbers, with_choices
from bot.engine.actions.core import homes, lookup, names, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.name_finder import Nobody
from bot.engine.actions.places.place import put_at
from bot.engine.books.hit_dice import resized
from bot.engine.mechanics.actors.bestiary import guess_text, monster_sheet, namesake_of
from bot.engine.mechanics.core.derivation import build_of
from bot.engine.mechanics.homes.bench import game_of
from bot.engine.model.book import Book
from bot.engine.model.rules import Monster
from bot.engine.model.state import FOES, PARTY, Actor, SavedActor, Sheet
from bot.engine.parsing.entries import monsters_named
from bot.engine.parsing.numerals import in_figures
from bot.engine.parsing.typed import close_to, slips_of
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold, singular, stem, titled, without_stop

# A suggestion is a monster's name, this, and its numbers. A pasted command may send it whole.
SUGGESTION_SEPARATOR = " · "
_COUNTED = re.compile(
    r"(?P<first>[0-9]{1,3}) ?[x×]? (?P<name>\D+)|(?P<kind>\D+) [x×] ?(?P<last>[0-9]{1,3})"
)


class AddActors(Action, frozen=True, tag="add"):
    """Adds monsters or objects: like those here, as saved, from the bestiary, or as typed."""

    name: str
    count: int = 1
    numbers: Numbers = Numbers()
    placement: Placement = Placement()
    distance: str | None = None

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (None if self.numbers == Numbers() else self.numbers,)

    def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        counted = _counted_monster(ctx.book, self.name) if self.count == 1 else None
        (replace(self, name=counted[0], count=counted[1]) if counted else self).as_named(ctx)

    def as_named(self, ctx: ActionContext) -> None:
        """Adds them with the whole of `name` as their name."""
        rights.need_referee(ctx, "add actors")
        if self.count < 1:
            raise Refusal("count is at least 1.")
        roster.need_room(ctx, self.count)
        name = roster.read_new_name(self.name.partition(SUGGESTION_SEPARATOR)[0])
        model = self._model(ctx, name)
        actor = self._placed(ctx, model.sheet)
        numbered = roster.numbered(ctx, model.name, self.count, actor.hidden)
        named = (replace(actor, name=each) for each in numbered)
        ids = roster.next_ids(ctx, self.count)
        roster.bring_in(ctx, [self._with_hit_points(ctx, each, model.hp) for each in named])
        if self.distance:
            put_at(ctx, ids, self.distance)

    def _model(self, ctx: ActionContext, name: str) -> SavedActor:
        return _twin(ctx, name) or self._saved(ctx, name) or self._from_bestiary(ctx, name)

    def _with_hit_points(self, ctx: ActionContext, actor: Actor, most: int | None) -> Actor:
        """`most` is the maximum that it was saved with."""
        if not actor.character:
            return as_monster(ctx, actor, most, self.numbers.hp)
        typed = self.numbers.hp or (None if most else actor.sheet.hit_dice)
        saved = replace(
            actor, hp=most, max_hp=most, build=replace(build_of(ctx.book, actor), hp=most)
        )
        return with_options(ctx, saved, Numbers(hp=typed))

    def _placed(self, ctx: ActionContext, sheet: Sheet) -> Actor:
        place = self.placement
        seat = ctx.services.seat_of(place.player) if place.player else 0
        side = roster.read_side(ctx, place.side or (PARTY if seat else FOES))
        actor = Actor(
            "",
            sheet=sheet,
            counters=sheet.full_counters(),
            side=side,
            character=bool(seat),
            seat=seat,
            hidden=bool(place.hidden),
        )
        if self.numbers != Numbers():
            actor = with_choices(ctx, actor, self.numbers)
        return roster.given_to(ctx, actor, seat) if seat else actor

    def _saved(self, ctx: ActionContext, name: str) -> SavedActor | None:
        """The caller's save of that name, unless it is another game's and they take the book's."""
        saved = next(iter(ctx.services.saved(name)), None) or _like_own_character(ctx, name)
        if saved is None:
            return None
        foreign = saved.game != game_of(ctx.book)
        has_rival = foreign and not self.numbers.ac and bool(monsters_named(ctx.book, name))
        if has_rival:
            question = f"Your saved {saved.name} was made for another game than this one."
            choices = {"book": "Add the bestiary's", "saved": f"Add mine, without {LEFT_BEHIND}"}
            if ctx.ask(question, choices) == "book":
                return None
        return replace(saved, sheet=sheet_under(ctx, saved.sheet, saved.game, agreed=has_rival))

    def _from_bestiary(self, ctx: ActionContext, name: str) -> SavedActor:
        """The bestiary's monster of that name, or a blank one if there is none or `ac` is typed."""
        book = ctx.book
        sizes = monsters_named(book, name)
        if sizes and self.numbers.ac:
            ctx.warn(
                f"With ac given, this {name} is your own, with none of the bestiary's attacks or "
                "saves. For the book's, /undo and add it without ac. /actor edit can then set it."
            )
        elif sizes:
            return bestiary_monster(ctx, name)
        if self.numbers == Numbers() and not self.placement.player:
            if meant := _monster_meant(ctx, name):
                return self._model(ctx, meant)
            near = close_to(name, dict.fromkeys(monster.name for monster in book.monsters.values()))
            hint = f" The bestiary has {listed(near, 'and', most=6)}." if near else ""
            text = f"No monster is called {quoted(name)}, so it is an object, with no numbers."
            ctx.warn(f"{text}{hint} /actor edit gives it some.")
        namesake, traits = ("", ()) if self.placement.player else namesake_of(book, name)
        if traits and not (sizes or self.numbers.traits):
            ctx.warn(guess_text(namesake, traits))
        return SavedActor(name, sheet=Sheet(traits=traits))


def _counted_monster(book: Book, typed: str) -> tuple[str, int] | None:
    """The monster and the number in `3 orcs` or `orc x3`, if the bestiary has only that reading."""
    found = _COUNTED.fullmatch(in_figures(fold(typed)))
    if not found or monsters_named(book, typed):
        return None
    name = singular(without_stop(found["name"] or found["kind"]))
    return (name, int(found["first"] or found["last"])) if monsters_named(book, name) else None


def _like_own_character(ctx: ActionContext, name: str) -> SavedActor | None:
    """The numbers of a character of the caller's, which itself stays where it is."""
    found = homes.likeliest(ctx, homes.own(ctx, name))
    return as_saved(*in_own_book(ctx, found[0].actor)) if found else None


def bestiary_monster(ctx: ActionContext, name: str, hit_dice: int = 0) -> SavedActor:
    """The monster of a name that the bestiary has. It asks which, unless `hit_dice` settles it.

    One that the bestiary has in no such size is made that size.
    """
    book, sizes = ctx.book, monsters_named(ctx.book, name)
    sizes = {key: each for key, each in sizes.items() if each.level == hit_dice > 0} or sizes
    choices = {key: f"{each.name}, {monster_numbers(book, each)}" for key, each in sizes.items()}
    # A lone size is not asked about, or the answer for another of a room's monsters would lapse.
    monster = sizes[ctx.ask("Which one?", choices) if len(sizes) > 1 else next(iter(sizes))]
    if hit_dice and hit_dice != monster.level and len(sizes) == 1:
        monster = resized(book, monster, hit_dice)
    name = without_stop(name)
    typed = titled(name)
    shown = monster.name if fold(monster.name) == fold(name) else typed
    return SavedActor(shown, sheet=monster_sheet(book, monster))


def _monster_meant(ctx: ActionContext, typed: str) -> str:
    """The saved or listed monster for which this name was a slip, or "" if it was none."""
    known = [monster.name for monster in ctx.book.monsters.values()]
    near = slips_of(typed, known + [saved.name for saved in ctx.services.saved(None)])
    if not near and monsters_named(ctx.book, singular(typed)):
        near = [titled(singular(typed))]
    if not near:
        return ""
    choices = {name: name for name in near} | {"": f"An object called {typed}"}
    return ctx.ask(f"{', '.join(near)}, or an object called {quoted(typed)}?", choices)


def monster_numbers(book: Book, monster: Monster) -> str:
    """What tells one monster of the bestiary from another at a glance."""
    dice = monster.hit_dice
    size = f"HD {monster.level} ({dice} hp)" if dice.isdecimal() else f"HD {dice}"
    return ", ".join(filter(None, (size, book.armour_text(monster.ac))))


def _twin(ctx: ActionContext, name: str) -> SavedActor | None:
    """A copy of the latest monster of that name here, which reinforcements take after."""
    for actor in reversed(ctx.actors.values()):
        if roster.is_monster_called(actor, name):
            return replace(as_saved(ctx.book, actor), name=stem(actor.name))
    return None


def targets_or_newcomer(ctx: ActionContext, typed: str) -> list[Actor]:
    """The targets named. A referee is asked whether to add one who is not here."""
    if not ctx.encounter.open:
        if fold(typed) in names.RESERVED or "," in typed or _names_a_character(ctx, typed):
            lookup.need_player(ctx, typed)
            return names.victims(ctx, typed)
        rights.need_referee_role(ctx)
        _add_if_wanted(ctx, f"No encounter is running, so there is no {quoted(typed)} yet.", typed)
    while True:
        try:
            targets = names.victims(ctx, typed)
        except Nobody as nobody:
            if not (ctx.is_referee or rights.may_take_seat(ctx)):
                raise
            _add_if_wanted(ctx, nobody.finding, nobody.typed)
        else:
            rights.need_player(ctx)
            return targets


def _names_a_character(ctx: ActionContext, typed: str) -> bool:
    """Between encounters, whether it means someone of the party, or a character who sits out."""
    if any(fold(actor.name) == fold(typed) for actor in lookup.nameable(ctx)):
        return True
    lookup.party(ctx)
    try:
        return bool(names.victims(ctx, typed))
    except Nobody:
        return False


def _add_if_wanted(ctx: ActionContext, finding: str, typed: str) -> None:
    name = roster.read_new_name(typed)
    ctx.ask(finding, {"add": f"Add {name} and go on"})
    roster.ensure_open(ctx)
    AddActors(name).as_named(ctx)
