"""What /character save keeps: an actor as it stands, or numbers as typed."""

from msgspec.structs import replace

from bot.engine.parsing.names import choose
from bot.engine.parsing.sheets import Numbers, amended, read_hit_points
from bot.engine.parsing.typed import fold
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import characters
from bot.engine.stored.state import Actor, Saved
from bot.engine.table.roster import read_actor_name, stem


def to_save(
    play: Play, typed: str | None, numbers: Numbers, monster: bool | None, saved: list[Saved]
) -> Saved:
    """Starts from the actor of that name, or else from what was kept before."""
    if not typed and not characters(play):
        raise Refusal("You have no character here. Give a name, and its numbers.")
    name = read_actor_name(typed or choose(play, characters(play), "Save which?").name)
    kept = next((each for each in saved if fold(each.name) == fold(name)), None)
    actor = _at_the_table(play, name)
    if actor:
        name = actor.name if fold(actor.name) == fold(name) else stem(actor.name)
        kept = Saved(name, actor.max_hp, actor.sheet, not actor.character)
    elif kept is None and numbers == Numbers():
        raise Refusal(f"You have no {name} in this encounter. Give its numbers, such as hp and ac.")
    kept = kept or Saved(name)
    kept = replace(
        kept,
        sheet=amended(play, kept.sheet, numbers),
        monster=kept.monster if monster is None else monster,
    )
    if not numbers.hp:
        return kept
    hp, most = read_hit_points(play, numbers.hp)
    hit_dice = fold(numbers.hp) if kept.monster and "d" in fold(numbers.hp) else ""
    return replace(kept, hp=most or hp, sheet=replace(kept.sheet, hit_dice=hit_dice))


def _at_the_table(play: Play, name: str) -> Actor | None:
    # An encounter that has just ended still counts: that is when people think of saving.
    seen = play.viewer.actors(play.table)
    own = [actor for actor in seen if play.is_referee or actor.seat == play.caller.seat]
    exact = [actor for actor in own if fold(actor.name) == fold(name)]
    kin = [actor for actor in own if not actor.character and fold(stem(actor.name)) == fold(name)]
    return next(iter(exact or kin), None)
