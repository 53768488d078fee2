"""/character save, list and delete: a person's characters, and the monsters that they keep."""

from contextlib import suppress
from textwrap import shorten

from msgspec.structs import replace

from bot.engine.actions.actors.carry_over import as_saved
from bot.engine.actions.actors.edit import EditActor
from bot.engine.actions.actors.hit_points import with_options
from bot.engine.actions.actors.roster import is_monster_called, read_new_name
from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.core import homes, lookup, rights
from bot.engine.actions.core.base import Action, ActionContext, Draft, Located, SaveRequest
from bot.engine.actions.gear.add import outfit
from bot.engine.books.loader import open_book
from bot.engine.mechanics.characters.levels import xp_of
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.homes.bench import game_of, terms
from bot.engine.model.book import Book
from bot.engine.model.state import PARTY, Actor, SavedActor, Sheet
from bot.engine.parsing.typed import suggestion
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, stem
from bot.engine.views.answers import Deleted, SavedEntry
from bot.engine.views.sheet_facts import sheet_facts

DESCRIPTION = 1000  # characters, so that a question which quotes one fits in a message
_NO_XP = "(It gives no XP. One from /actor paste does, or /xp gives some after the fight.)"


class SaveCharacter(SaveRequest, frozen=True, tag="character save"):
    """Makes or changes one of the caller's characters, or saves a monster's numbers."""

    name: str | None = None
    numbers: Numbers = Numbers()
    monster: bool | None = None
    gear: str | None = None

    @property
    def _has_numbers(self) -> bool:
        return self.numbers != Numbers() or bool(self.gear)

    def draft(self, ctx: ActionContext) -> Draft | Action:
        name = self.name and read_new_name(self.name)
        if own := self._own(ctx, name):
            name = own.actor.name
        if not name:
            raise Refusal("You have no character here. Give a name, and its numbers.")
        if own and not self.monster and self._has_numbers:
            return EditCharacter(own.actor.key, self.numbers, self.gear)
        if own and not self.monster:
            entry = character_entry(ctx, own)
            note = "(It keeps whatever happens to it, with no need to save.)"
            return Draft(None, replace(entry, facts=[*entry.facts, note]))
        kept = next(iter(ctx.services.saved(name)), None)
        model = self._model(ctx, name, kept)
        if model.monster if self.monster is None else self.monster:
            return self._monster(ctx, model, kept)
        return self._character(ctx, model)

    def _own(self, ctx: ActionContext, name: str | None) -> Located | None:
        """The caller's character of that name, or their usual one, unless they want another."""
        found = _playing_here(ctx, name) or homes.own(ctx, name)
        if not found:
            return None
        own = homes.choose(ctx, homes.likeliest(ctx, found))
        if name and self._has_numbers and not homes.is_of_this_game(ctx, own):
            question = f"Your {own.actor.name} was made for another game than this one."
            choices = {"": "Make a new one for this game", "own": "Change the one that I have"}
            return own if ctx.ask(question, choices) else None
        return own

    def _model(self, ctx: ActionContext, name: str, kept: SavedActor | None) -> SavedActor:
        """What the typed numbers are laid over. With none, the table's come before the save's."""
        typed, actor = self._has_numbers, _at_the_table(ctx, name)
        if kept and (kept.game == game_of(ctx.book) if typed else not actor):
            return kept
        if actor:
            shown = actor.name if fold(actor.name) == fold(name) else stem(actor.name)
            return replace(as_saved(open_book(ctx.encounter.book), actor), name=shown)
        if not typed:
            raise Refusal(
                f"You have no {name} in this encounter. Give its numbers, such as hp and ac."
            )
        return SavedActor(name, monster=kept is not None, game=game_of(ctx.book))

    def _with_typed(self, ctx: ActionContext, model: SavedActor, character: bool) -> Actor:
        actor = replace(model.as_actor(), character=character)
        return with_options(ctx, actor, self.numbers, is_maximum=True)

    def _monster(self, ctx: ActionContext, model: SavedActor, kept: SavedActor | None) -> Draft:
        if self.gear:
            raise Refusal("A saved monster keeps only numbers. /gear add equips one that is here.")
        actor, typed = self._with_typed(ctx, model, character=False), fold(self.numbers.hp or "")
        sheet = actor.sheet
        if typed:
            sheet = replace(sheet, hit_dice=typed if "d" in typed else "", fixed_hp=False)
        saved = SavedActor(model.name, actor.max_hp, sheet, True, model.game)
        entry = saved_entry(ctx, saved)
        if not sheet.xp and (sheet.hit_dice or sheet.level) and _foes_give_xp(ctx.book):
            entry = replace(entry, facts=[*entry.facts, _NO_XP])
        if kept and kept != saved:
            old = _described(ctx, kept)
            if kept.game != saved.game:
                question = f"Your saved {kept.name} has numbers of another game: {old}."
                ctx.ask(question, {"replace": "Replace it"})
            entry = replace(entry, facts=[*entry.facts, in_place_of(old)])
        return Draft(saved, entry)

    def _character(self, ctx: ActionContext, model: SavedActor) -> Draft:
        """A new character has no home until it first plays or is changed."""
        homes.need_room_for_another(ctx)
        actor = self._with_typed(ctx, model, character=True)
        if self.gear:
            ctx.actors[actor.id] = actor  # in a working copy that is never stored
            outfit(ctx, actor.id, self.gear)
            actor = ctx.actors[actor.id]
        actor = replace(
            actor,
            side=PARTY,
            key=homes.new_key(ctx.facts.channel, ctx.seq, ctx.caller.seat, model.name),
            benched=replace(bench.terms_of(ctx.book), game=model.game),
        )
        return Draft(actor, character_entry(ctx, Located(actor)))


class EditCharacter(Action, frozen=True, tag="character edit"):
    """Changes one of the caller's characters, as /actor edit does, wherever it is."""

    key: str
    numbers: Numbers
    gear: str | None = None

    def run(self, ctx: ActionContext) -> None:
        found = [e for e in (*_playing_here(ctx), *homes.own(ctx)) if e.actor.key == self.key]
        if not found:
            raise Refusal("That character is no longer yours. /character list shows who is.")
        actor = found[0].actor
        is_playing = ctx.encounter.open and found[0].here and actor.id in ctx.actors
        actor = ctx.actors[actor.id] if is_playing else lookup.lent(ctx, found[0])
        # A channel where it has never played is not told of it.
        is_stranger = not (is_playing or terms(ctx.encounter.bench[actor.id]).encounter)
        ctx.named.append(ctx.update_actor(actor.id, hidden=actor.hidden or is_stranger))
        if self.numbers != Numbers():
            EditActor((actor.id,), numbers=self.numbers, is_maximum=True).run(ctx)
        if self.gear:
            outfit(ctx, actor.id, self.gear)
        ctx.update_actor(actor.id, hidden=actor.hidden)


class DeleteCharacter(SaveRequest, frozen=True, tag="character delete"):
    """Deletes one of the caller's characters or saved monsters. It can be restored."""

    name: str

    def draft(self, ctx: ActionContext) -> Draft:
        playing, monsters = _playing_here(ctx, self.name), ctx.services.saved(self.name)
        found = {each.actor.key: each for each in (*playing, *homes.own(ctx, self.name))}
        if not (found or monsters):
            known = [entry.name for entry in own_entries(ctx)]
            hint = suggestion(self.name, known, "Pick one from the list.")
            raise Refusal(f"You have saved nothing called {quoted(self.name)}. {hint}")
        others = {"": f"{monsters[0].name}, the monster"} if monsters else {}
        own = found.get(homes.choose_key(ctx, "Delete which?", [*found.values()], others))
        if own is None:
            return Draft(monsters[0], Deleted(saved_entry(ctx, monsters[0]), monsters[0]), True)
        if own.playing or own in playing:
            raise Refusal(
                f"{own.actor.name} is in a running encounter. Take it out with /actor remove first."
            )
        former = SavedActor(own.actor.name, character=replace(own.actor, seat=0))
        return Draft(former, Deleted(character_entry(ctx, own), former), deletes=True)


def _foes_give_xp(book: Book) -> bool:
    return any(row.xp for row in book.hit_dice.values())


def _playing_here(ctx: ActionContext, name: str | None = None) -> list[Located]:
    """The caller's characters in the running encounter, in the form that the others have."""
    own = rights.characters(ctx) if ctx.encounter.open else []
    named = (actor for actor in own if name is None or fold(actor.name) == fold(name))
    return [Located(bench.benched(ctx.book, ctx.encounter, actor), here=True) for actor in named]


def own_entries(ctx: ActionContext) -> list[SavedEntry]:
    """All the caller's characters on this server, and then their saved monsters."""
    own = sorted((*_playing_here(ctx), *homes.own(ctx)), key=lambda each: fold(each.actor.name))
    at = homes.homes_of_namesakes(ctx, own)
    characters = (
        replace(character_entry(ctx, e, brief=True), home=at.get(e.actor.key, 0)) for e in own
    )
    return [*characters, *(saved_entry(ctx, each) for each in ctx.services.saved(None))]


def character_entry(ctx: ActionContext, own: Located, brief: bool = False) -> SavedEntry:
    """With `brief`, it leaves the scores, skills and spells to /sheet."""
    actor = own.actor
    book, sheet = _as_printed(ctx, terms(actor).game, actor.sheet)
    is_hurt = actor.hp != actor.max_hp
    sheet = replace(sheet, scores={}, bonuses={}, spells=()) if brief else sheet
    xp = xp_of(book, actor)
    numbers = sheet_facts(book, sheet) + [f"{xp:,} XP"] * bool(xp)
    facts = [f"{actor.hp}/{actor.max_hp} HP"] * is_hurt + numbers + homes.standing(ctx, own)
    return SavedEntry(actor.name, False, None if is_hurt else actor.max_hp, facts)


def _as_printed(ctx: ActionContext, game: str, sheet: Sheet) -> tuple[Book, Sheet]:
    """The book in whose terms a game's sheet is printed, and the sheet to print.

    If that book is gone, the channel's is used, without the armour class that it would misread.
    """
    if game == game_of(ctx.book):
        return ctx.book, sheet
    with suppress(Refusal):
        return open_book(ctx.services.book(game)), sheet
    return ctx.book, replace(sheet, ac=None)


def saved_entry(ctx: ActionContext, saved: SavedActor) -> SavedEntry:
    book, sheet = _as_printed(ctx, saved.game, saved.sheet)
    game = [f"for {saved.game}"] if saved.game != game_of(ctx.book) else []
    is_rolled = "d" in saved.sheet.hit_dice and not saved.sheet.fixed_hp
    hp = None if is_rolled else saved.hp
    return SavedEntry(saved.name, True, hp, sheet_facts(book, sheet) + game)


def _described(ctx: ActionContext, saved: SavedActor) -> str:
    entry = saved_entry(ctx, saved)
    facts = [f"{entry.hp} HP"] * bool(entry.hp) + entry.facts
    return shorten("; ".join(facts), DESCRIPTION) or "no numbers"


def in_place_of(old: str) -> str:
    return f"(This replaces: {old}. /character list can restore that, and /undo cannot.)"


def _at_the_table(ctx: ActionContext, name: str) -> Actor | None:
    # An encounter that has just ended still counts: that is when people think of saving.
    seen = ctx.viewer.actors(ctx.encounter)
    own = [actor for actor in seen if ctx.is_referee or actor.seat == ctx.caller.seat]
    exact = [actor for actor in own if fold(actor.name) == fold(name)]
    kin = [actor for actor in own if is_monster_called(actor, name)]
    return next(iter(exact or kin), None)
