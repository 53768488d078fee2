"""Skills and saves by name, and an actor's numbers for them."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

from bot.engine.books.rulebook import Book
from bot.engine.parsing.typed import fold, read_name, suggestion
from bot.engine.play import Play
from bot.engine.refusal import Question, Refusal, listed, quoted
from bot.engine.stored.state import Actor

RolledAs = Literal["save", "check", "both"]


def skills_for(book: Book, rolled_as: RolledAs) -> list[str]:
    return [
        key
        for key, skill in book.skills.items()
        if "both" in (rolled_as, skill.rolled_as) or skill.rolled_as == rolled_as
    ]


def read_skill(play: Play, typed: str, rolled_as: RolledAs) -> str:
    book, wanted = play.book, fold(read_name(typed))
    known = skills_for(book, rolled_as)
    for key in known:
        if wanted == key or wanted in book.skills[key].aliases:
            return key
    if book.system.open_skills:
        return _open_skill(play, typed, known)
    labels = [book.skill_label(key) for key in known]
    what = "save or ability" if rolled_as == "both" else rolled_as
    hint = suggestion(typed, labels, f"Type {listed(labels, 'or')}.")
    raise Refusal(f"{book.system.title} has no {what} called {quoted(typed)}. {hint}")


def _open_skill(play: Play, typed: str, known: Iterable[str]) -> str:
    """Any skill may be rolled, but a slip of a known one would dodge its conditions."""
    wanted = fold(typed)
    near = [key for key in known if key.startswith(wanted)]
    near = near or get_close_matches(wanted, known, cutoff=0.8)
    actors = play.viewer.actors(play.table)
    if not near or any(wanted in a.sheet.bonuses for a in actors if play.viewer.knows(a)):
        return wanted
    for key in (*near, wanted):
        if f"skill {wanted}={key}" in play.caller.answers:
            return key
    labels = [play.book.skill_label(key) for key in near]
    choices = zip((*near, wanted), (*labels, f"No, a new skill: {typed.strip()}"), strict=True)
    raise Question(
        f"{quoted(typed)} is not a known skill. Did you mean {listed(labels, 'or')}?",
        [(f"skill {wanted}={key}", label) for key, label in choices],
    )


def own_number(book: Book, actor: Actor | None, skill: str) -> int | None:
    """The number that the actor must beat, in a book where that is on its sheet."""
    return actor.sheet.scores.get(skill) if actor and book.system.numbers == "scores" else None


def own_bonus(book: Book, actor: Actor | None, skill: str) -> int:
    return actor.sheet.bonuses.get(skill, 0) if actor and book.system.numbers == "bonuses" else 0
