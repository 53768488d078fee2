"""Private look-ups: the status, who has what, and an actor in full."""

from collections.abc import Iterable

from bot.engine.books.rulebook import Book
from bot.engine.parsing.sheets import sheet_facts
from bot.engine.refusal import listed
from bot.engine.stored.state import Actor, Saved
from bot.render.phrases import dotted, ending, fuel, labelled, particulars, wounds
from bot.render.post import Post
from bot.render.scene import Scene
from bot.render.text import safe


def status(scene: Scene, due: int, secrets: list[str]) -> Post:
    lately = ["", "__Lately, for your eyes only__", *secrets] if secrets else []
    return Post(scene.heading(due) + scene.roster() + lately)


def monsters_now(scene: Scene, ids: set[int]) -> Post | None:
    """The hit points of those monsters that still have any."""
    actors = (actor for actor in scene.table.actors.values() if actor.id in ids)
    standing = (actor for actor in actors if actor.hp and not actor.character)
    parts = [f"{safe(actor.name)}: {wounds(scene.viewer.wounds(actor))}" for actor in standing]
    return Post([f"🔒 {listed(parts, most=40)}"]) if parts else None


def _afflictions(scene: Scene, actor: Actor) -> list[str]:
    fire, label = actor.fire, safe(scene.book.fire.label)
    burning = [dotted(f"🔥 **{label}**, d{fire.die}", fuel(fire))] if fire else []
    return burning + [
        dotted(
            f"🔸 **{labelled(bearing)}**{particulars(bearing)}{ending(bearing)}",
            bearing.implies and f"so also {', '.join(map(safe, bearing.implies))}",
        )
        for bearing in scene.bearings(actor)
    ]


def condition_list(scene: Scene, actors: Iterable[Actor]) -> Post:
    lines = []
    for actor in actors:
        if afflictions := _afflictions(scene, actor):
            lines += [f"__{safe(actor.name)}__", *afflictions]
    return Post(lines or ["No conditions."])


def saved_line(book: Book, saved: Saved) -> str:
    facts = map(safe, sheet_facts(book, saved.sheet))
    return dotted(
        f"**{safe(saved.name)}**",
        saved.monster and "monster",
        saved.hp and f"{saved.hp} HP",
        *facts,
    )


def actor_cards(scene: Scene, actors: Iterable[Actor]) -> Post:
    lines = []
    for actor in actors:
        standing = (safe(actor.side), actor.away and "away", actor.hidden and "hidden")
        lines.append(
            dotted(f"**{safe(actor.name)}**", wounds(scene.viewer.wounds(actor)), *standing)
        )
        if scene.viewer.knows(actor) and (facts := sheet_facts(scene.book, actor.sheet)):
            lines.append(dotted(*map(safe, facts)))
        lines += [*_afflictions(scene, actor), ""]
    return Post(lines)
