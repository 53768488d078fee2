"""Format 2's saved characters, as characters with no home."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.books.loader import DEFAULT_BOOK, shipped_book
from bot.engine.mechanics.core.class_sheets import is_score
from bot.engine.mechanics.homes.bench import terms_of
from bot.engine.model.book import Book
from bot.engine.model.state import PARTY, Actor, SavedActor, Sheet
from bot.upgrade.format_2.books import editions_of_game
from bot.upgrade.format_2.sheets import renewed_sheet

_FORMAT_1_GAMES = ("ose", "striker")


class OldSave(SavedActor, frozen=True):
    """A saved character or monster. One of format 1 names no game."""

    at_table: "tuple[int, SavedActor] | None" = None  # its actor, when it was saved from one

    def in_todays_format(self, game: str, sheet: Sheet) -> SavedActor:
        sheet = renewed_sheet(editions_of_game(game), self.name, sheet)
        return SavedActor(self.name, self.hp, sheet, self.monster, game)


def _readable(book: Book, sheet: Sheet) -> Sheet:
    """A format 1 sheet, less any numbers that this book would misread.

    It held only numbers that are rolled against, as OSE's Death is and 5e's is not.
    """
    rolled = (key for key in sheet.scores if book.skill(key).rolled_as != "never")
    scores = {key: sheet.scores[key] for key in rolled if is_score(book, key)}
    bonuses = {key: n for key, n in sheet.bonuses.items() if not is_score(book, key)}
    return replace(sheet, scores=scores, bonuses=bonuses)


def by_game(old: OldSave, likeliest: Sequence[str]) -> list[SavedActor]:
    """The save with its game. One of format 1 is of the likeliest game that reads all of it.

    If none does, a character becomes one for each game, with the numbers that are that game's.
    """
    if old.game:
        return [old.in_todays_format(old.game, old.sheet)]
    games = [game for game in (*likeliest, *_FORMAT_1_GAMES) if game in _FORMAT_1_GAMES]
    sheets = {game: _readable(shipped_book(game), old.sheet) for game in games}
    whole = [game for game, sheet in sheets.items() if sheet == old.sheet]
    if whole or old.monster:
        return [old.in_todays_format((whole or games)[0], old.sheet)]
    return [old.in_todays_format(game, sheet) for game, sheet in sheets.items()]


def as_character(saved: SavedActor, key: str) -> Actor:
    """It bears no conditions, so the length of its rounds does not matter."""
    own = replace(terms_of(shipped_book(DEFAULT_BOOK)), game=saved.game, rules=saved.game)
    return replace(saved.as_actor(), side=PARTY, character=True, key=key, benched=own)
