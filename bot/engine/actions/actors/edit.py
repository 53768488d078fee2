"""/actor edit"""

from msgspec.structs import replace

from bot.engine.actions.actors import roster
from bot.engine.actions.actors.hit_points import with_options
from bot.engine.actions.actors.roster import Placement
from bot.engine.actions.actors.sheet_options import Numbers, store_edits
from bot.engine.actions.combat.damage_and_heal import patients
from bot.engine.actions.core import lookup, names, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.mechanics.actors import wounds
from bot.engine.mechanics.characters.overrides import override_labels
from bot.engine.mechanics.conditions.lifecycle import trigger_from_source
from bot.engine.mechanics.conditions.parting import go_away
from bot.engine.mechanics.core.sides import is_retainer
from bot.engine.mechanics.core.turn_order import current_slot
from bot.engine.mechanics.encounters.casualties import note_captive
from bot.engine.mechanics.places.formation import place_newcomers
from bot.engine.mechanics.time import initiative, turns
from bot.engine.mechanics.treasure.ceded import cede_all
from bot.engine.model.book import Book
from bot.engine.model.effects import MAX_HP
from bot.engine.model.events import Edited, Remark, ref
from bot.engine.model.state import PARTY, Actor, Sheet
from bot.engine.parsing.typed import clears
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold
from bot.engine.views.sheet_facts import routine_text, sheet_facts


def _explain_hit_points(ctx: ActionContext, was: Actor, now: Actor, numbers: Numbers) -> None:
    """Says why a character's hit points are as they were, where a change was to be expected."""
    if not (now.character and now.max_hp) or (now.hp, now.max_hp) != (was.hp, was.max_hp):
        return
    if numbers.hp and now.hp != now.max_hp and "/" not in numbers.hp:
        ctx.warn(f"One number for hp keeps the wounds. hp:{now.max_hp}/{now.max_hp} heals.")
    is_levelled = not numbers.hp and now.sheet.level != was.sheet.level
    if is_levelled and MAX_HP in override_labels(ctx.book, now):
        ctx.warn("Typed hit points stay as they are. Give hp, or reset:hp to have them rolled.")


def _confirm_lost_wounds(ctx: ActionContext, was: Actor, now: Actor) -> None:
    """A maximum that cannot hold the wounds is likely a slip, which raising it would not mend."""
    lost = (was.max_hp or 0) - (was.hp or 0)
    if was.hp and now.max_hp and now.max_hp <= lost:
        question = f"{was.name} is {lost} hit points down, so a maximum of {now.max_hp} leaves 1."
        ctx.ask(question, {"set": "Set it anyway"})


def _differing(sheet: Sheet, other: Sheet) -> Sheet:
    """The sheet with only those of its scores and bonuses that the other does not share."""
    scores = {key: n for key, n in sheet.scores.items() if other.scores.get(key) != n}
    bonuses = {key: n for key, n in sheet.bonuses.items() if other.bonuses.get(key) != n}
    return replace(sheet, scores=scores, bonuses=bonuses)


def _regain_typed_weapons(ctx: ActionContext, now: Actor, numbers: Numbers) -> None:
    """A weapon that is typed again is no longer one that the actor has parted with."""
    typed = [*now.sheet.weapons] if numbers.weapon else []
    typed += sum(now.sheet.routines, ()) if numbers.attacks else ()
    regained = {fold(weapon.name) for weapon in typed}
    ctx.update_actor(now.id, lacks=tuple(name for name in now.lacks if name not in regained))


def _hit_point_change(was: Actor, now: Actor, numbers: Numbers) -> list[str]:
    if now.hp is None:
        return [] if was.hp is None else ["no hit points"]
    return [f"{now.hp}/{now.max_hp} HP"] if numbers.hp or now.max_hp != was.max_hp else []


def _sheet_changes(book: Book, was: Sheet, now: Sheet) -> list[str]:
    """What the sheet has gained, or failing that what it has lost."""
    before, after = sheet_facts(book, _differing(was, now)), sheet_facts(book, _differing(now, was))
    gained = [fact for fact in after if fact not in before]
    gone = (fact.replace("spells: ", "knows ") for fact in before if fact not in after)
    lost = [f"no longer {fact}" for fact in gone]
    if not (gained or lost):  # the same words may have been read anew
        known = (was.weapons, *was.routines)
        lists = filter(None, (now.weapons, *now.routines))
        gained = [routine_text(book, each) for each in lists if each not in known]
    if now.hit_dice and not now.class_name and now.level != was.level:
        gained.append(f"counts as {now.level} hit dice, and keeps its other numbers")
    return gained or lost


def _settle_turncoats(ctx: ActionContext, moved: list[Actor]) -> None:
    """A retainer on a side against the party may have left it, or be bewitched for a while."""
    book = ctx.book
    leaders = (a for a in ctx.actors.values() if a.character and not is_retainer(book, a))
    sides = {PARTY, *(leader.side for leader in leaders)}
    turned = [a for a in moved if a.character and is_retainer(book, a) and a.side not in sides]
    if not turned:
        return
    question = f"Take {listed(a.name for a in turned)} out of the party for good?"
    choices = {"foe": "Yes: a foe like any other", "kept": "No: only for a while"}
    if ctx.ask(question, choices) == "kept":
        return
    for actor in turned:
        ctx.update_actor(actor.id, character=False, seat=0, rank=0)
        cede_all(ctx, actor.id)
        ctx.emit(Edited(ref(ctx.actors[actor.id]), ("no longer of the party",), ()))


class EditActor(Action, frozen=True, tag="edit"):
    """Changes the name, numbers or placement of actors who are here."""

    target: names.Whom
    name: str | None = None
    numbers: Numbers = Numbers()
    placement: Placement = Placement()
    reset: str | None = None  # typed numbers to give back to the book
    is_maximum: bool = False  # one number for `hp` is the maximum, even if that is lower

    def is_secret(self) -> bool:
        return bool(self.placement.hidden)

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (None if self.numbers == Numbers() else self.numbers,)

    def run(self, ctx: ActionContext) -> None:
        whom = lookup.make_nameable(ctx, self.target)
        if not ctx.lent:
            if rights.may_take_seat(ctx) and not rights.characters(ctx):
                rights.need_referee(ctx, "edit another's character")
            rights.need_player(ctx)
        if replace(self.placement, away=None) != Placement():
            rights.need_referee(ctx, "change an actor's side or player, or hide it")
        if self == EditActor(self.target, is_maximum=self.is_maximum):
            raise Refusal("Give something to change, such as hp or ac.")
        # Hit points raise the dead, which a word for a group is not enough to ask for.
        targets = names.several(ctx, whom, with_dead=not self.numbers.hp)
        if self.name and len(targets) > 1:
            raise Refusal("Rename one actor at a time.")
        ctx.undoable = True
        for actor in targets:
            rights.need_control(ctx, actor, "edit it")
            self._edit(ctx, actor)
        if self.placement.side and not self.placement.player:
            _settle_turncoats(ctx, [ctx.actors[a.id] for a in targets if a.id not in ctx.lent])

    def _edit(self, ctx: ActionContext, was: Actor) -> None:
        hidden = self.placement.hidden
        if hidden and not was.hidden:
            ctx.emit(Remark(ref(was), "vanished"))
            ctx.update_actor(was.id, hidden=True)
            trigger_from_source(ctx, was.id, "source-hidden")
        plain = self._rename(ctx, was) + self._place(ctx, was)
        numbers = self._renumber(ctx, was)
        actor = ctx.actors[was.id]
        if plain or numbers or hidden in (None, was.hidden):
            ctx.emit(Edited(replace(ref(actor), name=was.name), tuple(plain), tuple(numbers)))
        if hidden is False and was.hidden:
            roster.introduce(ctx, ctx.update_actor(was.id, hidden=False), "appears")
        if self.numbers.hp and actor.hp == 0:
            wounds.drop_at_zero(ctx, actor.id)
        elif self.numbers.hp and was.hp == 0 and actor.hp != 0:
            wounds.rise_from_zero(ctx, actor.id)
        if was.id not in ctx.lent:
            self._move_in_order(ctx, was)

    def _rename(self, ctx: ActionContext, actor: Actor) -> list[str]:
        if not self.name:
            return []
        name = roster.read_new_name(self.name)
        for other in ctx.viewer.actors(ctx.encounter):
            if other.id != actor.id and fold(other.name) == fold(name):
                raise Refusal(f"The name {other.name} is taken here. Choose another name.")
        roster.make_way(ctx, [name], besides=actor.id)
        ctx.update_actor(actor.id, name=name)
        return [f"now called {name}"]

    def _place(self, ctx: ActionContext, actor: Actor) -> list[str]:
        place, changes = self.placement, []
        side = roster.read_side(ctx, place.side) if place.side else ""
        if side == PARTY or place.player:
            note_captive(ctx, actor)
        if side:
            if ctx.encounter.mode == "side" and side != actor.side:
                # A turn that it has used ends now, and its new side gives it no second.
                turns.end_used_turns(ctx, [actor])
                initiative.note_turns_had(ctx, [actor])
            changes.append(f"side: {ctx.update_actor(actor.id, side=side).side}")
        if place.away is not None:
            ctx.update_actor(actor.id, away=place.away)
            if place.away and not actor.away:
                go_away(ctx, actor.id)
            place_newcomers(ctx, [actor.id] if actor.away and not place.away else [])
            changes.append("away" if place.away else "back")
        if place.player:
            seat = ctx.services.seat_of(place.player)
            ctx.actors[actor.id] = roster.given_to(ctx, ctx.actors[actor.id], seat)
            ctx.update_encounter(
                barred=tuple(each for each in ctx.encounter.barred if each != seat)
            )
            changes.append("has a new player")
        return changes

    def _renumber(self, ctx: ActionContext, was: Actor) -> list[str]:
        """Gives it the typed numbers, and says what has changed."""
        numbers, actor = self.numbers, ctx.actors[was.id]
        if numbers == Numbers() and not self.reset:
            return []
        if numbers.hp and clears(numbers.hp):
            rights.need_seated_referee(ctx, "hp: none")
        now = with_options(ctx, actor, numbers, self.is_maximum, self.reset)
        if self.is_maximum and numbers.hp and "/" not in numbers.hp:
            _confirm_lost_wounds(ctx, was, now)
        # For a player, raising them would be a way round whatever stops healing.
        heals = numbers.hp and was.hp is not None and (now.hp or 0) > was.hp
        if heals and not ctx.is_referee and not patients(ctx, [was]):
            now = with_options(ctx, actor, replace(numbers, hp=None), reset=self.reset)
        _regain_typed_weapons(ctx, now, numbers)
        store_edits(ctx, now)
        _explain_hit_points(ctx, was, now, numbers)
        return _hit_point_change(was, now, numbers) + _sheet_changes(ctx.book, was.sheet, now.sheet)

    def _move_in_order(self, ctx: ActionContext, was: Actor) -> None:
        actor, mode, slot = ctx.actors[was.id], ctx.encounter.mode, current_slot(ctx.encounter)
        fixed_anew = self.numbers.initiative and actor.sheet.initiative_fixed and ctx.is_referee
        if mode == "side" and actor.side != was.side:
            initiative.place_latecomers(ctx, [actor.id])
        elif mode == "individual" and fixed_anew and not (slot and slot.actor == actor.id):
            initiative.note_turns_had(ctx, [actor])
            initiative.drop_slots(ctx, {actor.id})
            initiative.place_latecomers(ctx, [actor.id])
