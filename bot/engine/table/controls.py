"""The table's buttons and menus: each checks that it is not stale, then is its command."""

from bot.engine.parsing import names
from bot.engine.parsing.terms import Terms
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import need_current, need_player, need_referee
from bot.engine.rules import acts, fire
from bot.engine.rules.effects import in_play, rule_of
from bot.engine.stored.state import Actor
from bot.engine.table import condition_actions, rounds


def next_turn(play: Play, encounter: int, passes: int) -> None:
    """Counts once, however often it is clicked."""
    need_current(play, encounter)
    if play.table.passes != passes:
        raise Refusal(
            f"Play has moved on since that button, and this is round {play.table.round}. "
            "Use the newest Next button, or /next."
        )
    rounds.next_turn(play)


def _burning(play: Play, id: int) -> str:
    alight = [a for a in play.viewer.actors(play.table) if a.fire and id in (0, a.id)]
    if not alight:
        raise Refusal("That fire is out.")
    return names.choose(play, alight, "Whose fire?").name


def smother(play: Play, encounter: int, id: int) -> None:
    need_current(play, encounter)
    fire.smother(play, _burning(play, id) if id else None)


def douse(play: Play, encounter: int, id: int) -> None:
    need_current(play, encounter)
    need_player(play)
    fire.douse(play, _burning(play, id))


def burn_now(play: Play, encounter: int, id: int) -> None:
    need_current(play, encounter)
    need_referee(play, "roll a burn")
    fire.burn_now(play, _burning(play, id))


def stand(play: Play, encounter: int, _: int) -> None:
    need_current(play, encounter)
    acts.act(play, "stand")


def _whom(play: Play, actors: list[Actor], question: str) -> str:
    need_player(play)
    if not actors:
        raise Refusal("That no longer fits anyone here.")
    return names.choose(play, actors, question).name


def give(play: Play, encounter: int, condition: str) -> None:
    need_current(play, encounter)
    actors = [actor for actor in play.viewer.actors(play.table) if in_play(play.book, actor)]
    condition_actions.add(play, _whom(play, actors, f"Who is {condition}?"), condition, Terms())


def end(play: Play, encounter: int, condition: str) -> None:
    need_current(play, encounter)
    book, is_fire = play.book, play.book.fire.is_named(condition)
    bearers = [
        actor
        for actor in play.viewer.actors(play.table)
        if (is_fire and actor.fire)
        or any(rule_of(book, e).label == condition for e in actor.conditions)
    ]
    condition_actions.remove(
        play, _whom(play, bearers, f"Who is no longer {condition}?"), condition
    )
