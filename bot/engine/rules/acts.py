"""What /act does: tries a deed against the actor's conditions."""

from bot.engine.parsing import names
from bot.engine.parsing.typed import fold, suggestion
from bot.engine.parsing.weapons import weapon_named, weapon_tags
from bot.engine.play import Play
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.rights import need_control, need_player, need_seated_referee
from bot.engine.rules import conditions
from bot.engine.rules.attempts import Reasons, aim, gets_to_act, note_acted
from bot.engine.rules.effects import reasons_for, refuse_if_forbidden, that
from bot.engine.stored.events import Acted, Offered, who
from bot.engine.stored.state import Actor

# Each deed's tags. Which of them count as a main-act or a bonus-act is our ruling.
ACTS = {
    "main-act": {"main-act"},
    "bonus-act": {"bonus-act"},
    "re-act": {"re-act"},
    "move": {"move"},
    "stand": {"stand"},
    "speak": {"speak"},
    "cast": {"cast", "main-act"},
    "concentrate": {"concentrate"},
    "draw": {"draw", "bonus-act"},
    "hand over": {"hand-over", "bonus-act", "other"},
    "coup de grace": {"coup-de-grace", "main-act"},
}
_Try = tuple[Actor | None, Reasons]  # a target, and the conditions that meet the deed


def act(
    play: Play,
    action: str,
    actor: str | None = None,
    target: str | None = None,
    weapon: str | None = None,
    force: bool = False,
) -> None:
    need_player(play)
    if force:
        need_seated_referee(play, "force")
    deed = _deed(action)
    targets = names.several(play, target) if target else []
    doer = _doer(play, deed, actor, targets)
    need_control(play, doer, "act for it")
    tries = _tries(play, doer, deed, targets, weapon, force)
    reasons = tuple(reason for _, each in tries for reason in each)
    refuse_if_forbidden(reasons, f"{doer.name} cannot do that ({deed})")
    if deed == "coup de grace":
        _need_defenceless(tries, force)
    play.undoable = True
    note_acted(play, doer.id)
    if gets_to_act(play, doer, reasons):
        for other, each in tries:
            _carry_out(play, doer, deed, other, that(each, "remind", "hit"), force)


def _tries(
    play: Play, doer: Actor, deed: str, targets: list[Actor], weapon: str | None, force: bool
) -> list[_Try]:
    tags = set(ACTS[deed])
    if weapon:
        tags |= weapon_tags(weapon_named(play.book, doer.sheet, weapon))
    aimed: list[Actor | None] = [*targets] or [None]
    if force:
        return [(target, ()) for target in aimed]
    return [(each, reasons_for(play.book, doer, tags | aim(doer, each), each)) for each in aimed]


def _carry_out(
    play: Play, doer: Actor, deed: str, target: Actor | None, reasons: Reasons, force: bool
) -> None:
    play.tell(Acted(who(doer), deed, who(target) if target else None, reasons, force))
    if target and deed == "coup de grace":
        play.tell(Offered(who(target), "kill", "Kill", by=who(doer)))
    if deed == "stand":
        conditions.mark(play, doer.id, "stood")


def _deed(typed: str) -> str:
    for deed in ACTS:
        if _letters(deed) == _letters(typed):
            return deed
    hint = suggestion(typed, ACTS, f"Type {listed(ACTS, 'or')}.")
    raise Refusal(f"There is no act called {quoted(typed)}. {hint}")


def _letters(text: str) -> str:
    return fold(text).replace("-", "").replace(" ", "")


def _doer(play: Play, deed: str, typed: str | None, targets: list[Actor]) -> Actor:
    if deed != "stand":
        return names.acting(play, typed, besides=targets)
    likely = [names.one(play, typed)] if typed else names.likely_actors(play)
    if not typed and play.is_referee and not _down(play, likely):
        likely = list(play.actors.values())
    if down := _down(play, likely):
        return names.choose(play, down, "Who stands up?")
    raise Refusal(
        f"{likely[0].name} is standing." if len(likely) == 1 else "Nobody needs to stand."
    )


def _down(play: Play, actors: list[Actor]) -> list[Actor]:
    return [actor for actor in actors if conditions.ended_by(play.book, actor, "stood")]


def _need_defenceless(tries: list[_Try], force: bool) -> None:
    for target, reasons in tries:
        if target is None:
            raise Refusal("A coup de grace needs a target.")
        if not (force or that(reasons, "hit")):
            raise Refusal(f"{target.name} can still resist a coup de grace. Use /attack.")
