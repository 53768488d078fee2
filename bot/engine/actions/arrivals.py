"""/join and /actor add"""

from collections.abc import Sequence
from dataclasses import dataclass
from string import capwords

from msgspec.structs import replace

from bot.engine.actions import names, rights, roster
from bot.engine.actions.base import Action, ActionContext
from bot.engine.actions.carrying import sheet_under
from bot.engine.actions.edits import EditActor
from bot.engine.actions.numbers import Numbers, amended, with_class_defaults
from bot.engine.actions.returning import Absentee, absentees
from bot.engine.actions.roster import Placement
from bot.engine.dice import Dice, parse
from bot.engine.mechanics.numbers import Scale
from bot.engine.mechanics.profiles import in_play
from bot.engine.mechanics.sheets import class_level, monster_sheet, namesakes_traits
from bot.engine.model.book import Book
from bot.engine.model.events import Warned
from bot.engine.model.rules import Monster
from bot.engine.model.state import FOES, PARTY, Actor, SavedActor, Sheet
from bot.engine.parsing.entries import entries_named
from bot.engine.parsing.numbers import read_hit_points
from bot.engine.parsing.typed import clears, close_to, slips_of
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold, stem

# A suggestion is a monster's name, this, and its numbers. A pasted command may send it whole.
SUGGESTION_SEPARATOR = " · "


class Join(Action, frozen=True, tag="join"):
    """Brings in the caller's character: new, saved, as it last was here, or one with no player."""

    name: str | None = None
    numbers: Numbers = Numbers()

    async def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        rights.need_not_barred(ctx)
        saved = [each for each in await ctx.services.saved(self.name) if not each.monster]
        # With numbers typed only one that has left matters, and the search is worth sparing.
        anyone_left = ctx.encounter.last_id > len(ctx.actors)
        absent = await absentees(ctx) if anyone_left or self.numbers == Numbers() else {}
        name = roster.read_actor_name(self.name or self._usual_name(ctx, saved, absent))
        known = (a for a in ctx.actors.values() if not a.hidden or a.seat == ctx.caller.seat)
        if here := next((actor for actor in known if fold(actor.name) == fold(name)), None):
            await self._claim(ctx, here)
            return
        model = next((each for each in saved if fold(each.name) == fold(name)), SavedActor(name))
        if (absentee := absent.get(fold(name))) and self._comes_as_it_was(ctx, absentee, model):
            absentee.bring_back(ctx)
            return
        actor = Actor(model.name, side=PARTY, character=True, seat=ctx.caller.seat, joined=ctx.seq)
        sheet = amended(ctx, sheet_under(ctx.book, model.sheet), self.numbers)
        roster.bring_in(ctx, [_made(ctx, replace(actor, sheet=sheet), model.hp, self.numbers)])
        _explain_second_character(ctx)

    def _comes_as_it_was(self, ctx: ActionContext, absentee: Absentee, saved: SavedActor) -> bool:
        """Leaving a fight cures nothing. Between fights it is the player's choice."""
        name = absentee.actor.name
        if self.numbers != Numbers():
            if must := absentee.left_midway and absentee.is_worn:
                text = f"{name} is back as it left. /actor edit changes its numbers."
                ctx.tell(Warned(text, ctx.caller.seat))
            return must
        if absentee.left_midway:
            return absentee.is_worn or saved == SavedActor(saved.name)
        if not absentee.differs_from(saved):
            return False
        choices = {"was": "As it was, wounds and all", "fresh": "Fresh"}
        return ctx.ask(f"{name} was in the last fight here. As it was, or fresh?", choices) == "was"

    def _usual_name(
        self, ctx: ActionContext, saved: Sequence[SavedActor], absent: dict[str, Absentee]
    ) -> str:
        """The caller's own character, unless one that has no player could be theirs."""
        mine = {fold(actor.name) for actor in rights.characters(ctx)}
        known = {fold(each.name): each.name for each in saved if fold(each.name) not in mine}
        if self.numbers == Numbers():
            known |= {name: each.actor.name for name, each in absent.items()}
        elif blank := [a for a in rights.characters(ctx) if a.hp is None and a.sheet.ac is None]:
            return blank[0].name
        own = list(known.values()) or [ctx.caller.name]
        waiting = [a.name for a in ctx.viewer.actors(ctx.encounter) if _has_no_player(ctx, a)]
        claimed = [name for name in waiting if fold(name) in map(fold, own)]
        choices = {name: name for name in claimed or own}
        if not claimed and self.numbers == Numbers():
            choices |= {name: f"{name}, who is here with no player" for name in waiting}
        return ctx.ask("Which character?", choices) if len(choices) > 1 else next(iter(choices))

    async def _claim(self, ctx: ActionContext, actor: Actor) -> None:
        if actor.seat == ctx.caller.seat and self.numbers != Numbers():
            await EditActor(actor.name, numbers=self.numbers).run(ctx)
            return
        if actor.seat == ctx.caller.seat:
            raise Refusal(f"{actor.name} is already in. /actor edit changes its numbers.")
        if not _has_no_player(ctx, actor):
            raise Refusal(f"The name {actor.name} is taken here. Choose another name.")
        if self.numbers != Numbers():
            raise Refusal(
                f"{actor.name} is here with its numbers. /join by name alone, then /actor edit."
            )
        roster.introduce(ctx, ctx.change(actor.id, seat=ctx.caller.seat), "is claimed")


def _explain_second_character(ctx: ActionContext) -> None:
    """Tells a player whose newest character is not their only one how to make it a retainer."""
    *earlier, new = (a for a in rights.characters(ctx) if in_play(ctx.book, a))
    marks = [key for key, skill in ctx.book.skills.items() if skill.trait == names.RETAINER]
    if earlier and marks and names.RETAINER not in new.sheet.traits:
        number = f"{marks[0]} {ctx.book.skill(marks[0]).default or 1}"
        text = (
            f"{new.name} is a character, with a full share of experience. For a retainer, with "
            f"half: /actor edit target:{new.name} numbers:{number}"
        )
        ctx.tell(Warned(text, ctx.caller.seat))


async def has_nobody_to_join_as(ctx: ActionContext) -> bool:
    """Whether a bare /join could only make a new character, with no numbers."""
    here = ctx.viewer.actors(ctx.encounter) if ctx.encounter.open else []
    is_in = any(a.seat == ctx.caller.seat and fold(a.name) == fold(ctx.caller.name) for a in here)
    if is_in or any(_has_no_player(ctx, actor) for actor in here):
        return False
    has_saved = not all(saved.monster for saved in await ctx.services.saved(None))
    return not (has_saved or await absentees(ctx))


def _has_no_player(ctx: ActionContext, actor: Actor) -> bool:
    return actor.character and (not actor.seat or actor.seat in ctx.facts.erased_seats)


class AddActors(Action, frozen=True, tag="add"):
    """Adds monsters or objects: like those here, as saved, from the bestiary, or as typed."""

    name: str
    count: int = 1
    numbers: Numbers = Numbers()
    placement: Placement = Placement()

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (None if self.numbers == Numbers() else self.numbers,)

    async def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        rights.need_referee(ctx, "add actors")
        if self.count < 1:
            raise Refusal("count is at least 1.")
        roster.need_room(ctx, self.count)
        name = roster.read_actor_name(self.name.partition(SUGGESTION_SEPARATOR)[0])
        model = _twin(ctx, name) or await _saved(ctx, name) or self._from_bestiary(ctx, name)
        actor = self._placed(ctx, amended(ctx, model.sheet, self.numbers))
        numbered = roster.numbered(ctx, model.name, self.count, actor.hidden)
        roster.bring_in(
            ctx, [_made(ctx, replace(actor, name=n), model.hp, self.numbers) for n in numbered]
        )

    def _placed(self, ctx: ActionContext, sheet: Sheet) -> Actor:
        place = self.placement
        seat = ctx.services.seat_of(place.player) if place.player else 0
        if seat and any(actor.seat == seat for actor in ctx.actors.values()):
            sheet = replace(sheet, traits=(*sheet.traits, names.RETAINER))
        side = roster.read_side(ctx, place.side or (PARTY if seat else FOES))
        hidden, joined = bool(place.hidden), ctx.seq if seat else 0
        return Actor(
            "",
            sheet=sheet,
            side=side,
            character=bool(seat),
            seat=seat,
            hidden=hidden,
            joined=joined,
        )

    def _from_bestiary(self, ctx: ActionContext, name: str) -> SavedActor:
        """With `ac` typed it is the referee's own creature, and nothing is filled in."""
        book = ctx.book
        sizes = entries_named(book.monsters.items(), name)
        if sizes and self.numbers.ac:
            text = (
                f"With ac given, this {name} is your own, with none of the bestiary's attacks or "
                "saves. For the book's, /undo and add it without ac. /actor edit can then set it."
            )
            ctx.tell(Warned(text, ctx.caller.seat))
        elif sizes:
            choices = {
                key: f"{each.name}, {monster_numbers(book, each)}" for key, each in sizes.items()
            }
            monster = sizes[ctx.ask("Which one?", choices) if len(sizes) > 1 else next(iter(sizes))]
            typed = capwords(name) if name.islower() else name
            shown = monster.name if fold(monster.name) == fold(name) else typed
            return SavedActor(shown, sheet=monster_sheet(book, monster))
        if self.numbers == Numbers() and not self.placement.player:
            if meant := _monster_meant(ctx, name):
                return _twin(ctx, meant) or self._from_bestiary(ctx, meant)
            near = close_to(name, dict.fromkeys(monster.name for monster in book.monsters.values()))
            hint = f" The bestiary has {listed(near, 'and', most=6)}." if near else ""
            text = f"No monster is called {quoted(name)}, so it is an object, with no numbers."
            ctx.tell(Warned(f"{text}{hint} /actor edit gives it some.", ctx.caller.seat))
        return SavedActor(
            name, sheet=Sheet(traits=() if self.placement.player else namesakes_traits(book, name))
        )


def _monster_meant(ctx: ActionContext, typed: str) -> str:
    """The bestiary's name for which this one was a slip, or "" if it was none."""
    near = slips_of(typed, (monster.name for monster in ctx.book.monsters.values()))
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
    """Reinforcements are like the monsters of that name who are already here."""
    for actor in reversed(ctx.actors.values()):
        if not actor.character and fold(stem(actor.name)) == fold(name):
            return SavedActor(stem(actor.name), actor.max_hp, actor.sheet)
    return None


async def _saved(ctx: ActionContext, name: str) -> SavedActor | None:
    for saved in await ctx.services.saved(name):
        return replace(saved, sheet=sheet_under(ctx.book, saved.sheet))
    return None


def _made(ctx: ActionContext, actor: Actor, most: int | None, numbers: Numbers) -> Actor:
    """The actor with its hit points and counters. `most` is the maximum that it was saved with."""
    sheet = with_class_defaults(ctx, actor, numbers)
    typed = numbers.hp or (sheet.hit_dice if not actor.character or most is None else "")
    hp = most = most or (None if typed else class_hit_points(ctx, actor))
    if typed and clears(typed):
        hp = most = None
    elif typed:
        hp, stated = read_hit_points(ctx, typed)
        # A saved character may come in wounded. A monster's hit points are all that it has.
        most = stated or (max(hp, most or 0) if actor.character else hp)
        if "d" in fold(typed) and not actor.character:
            sheet = replace(sheet, hit_dice=fold(typed))
        elif numbers.hp and not (actor.character or sheet.level):
            sheet = replace(sheet, hit_dice="")
    return replace(actor, hp=hp, max_hp=most, sheet=sheet, counters=sheet.full_counters())


def class_hit_points(ctx: ActionContext, actor: Actor) -> int | None:
    kind = ctx.book.classes.get(actor.sheet.class_name)
    dice = kind and class_level(kind, actor.sheet.level).hit_dice
    if not (kind and dice):
        return None
    each = Scale(ctx.book, actor, actor.sheet.level).number(kind.hp_each_die, ctx)
    return max(1, parse(dice).roll(_HitDice(ctx, each)).total)


@dataclass(frozen=True)
class _HitDice:
    """Dice that add a modifier to each face, and never come to less than 1."""

    dice: Dice
    modifier: int

    def roll(self, sides: int) -> int:
        return max(1, self.dice.roll(sides) + self.modifier)


async def targets_or_newcomer(ctx: ActionContext, typed: str) -> list[Actor]:
    """The targets named. A referee is asked whether to add one who is not here."""
    if not ctx.encounter.open:
        if fold(typed) in names.RESERVED or "," in typed:
            rights.need_encounter(ctx)
        rights.need_referee_role(ctx)
        await _add_if_wanted(
            ctx, f"No encounter is running, so there is no {quoted(typed)} yet.", typed
        )
    while True:
        try:
            targets = names.several(ctx, typed)
        except names.Nobody as nobody:
            if not (ctx.is_referee or rights.may_take_seat(ctx)):
                raise
            await _add_if_wanted(ctx, nobody.finding, nobody.typed)
        else:
            rights.need_player(ctx)
            return targets


async def _add_if_wanted(ctx: ActionContext, finding: str, typed: str) -> None:
    name = roster.read_actor_name(typed)
    ctx.ask(finding, {"add": f"Add {name} and go on"})
    await AddActors(name).run(ctx)
