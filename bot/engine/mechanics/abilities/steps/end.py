"""The step that ends conditions: all of a kind, one of them, or those that can be dispelled."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.abilities.context import StepContext
from bot.engine.mechanics.abilities.steps.base import describe, run
from bot.engine.mechanics.abilities.steps.referee import offer, remind
from bot.engine.mechanics.conditions import lifecycle
from bot.engine.mechanics.conditions.condition_views import condition_view
from bot.engine.mechanics.core.gear_effects import is_stuck
from bot.engine.mechanics.core.sides import in_play
from bot.engine.mechanics.fire import burns
from bot.engine.mechanics.gear.hand_changes import free_from_curse
from bot.engine.model.abilities import End, Offer, Remind
from bot.engine.model.book import Book
from bot.engine.model.events import REFEREE_ONLY, ActorRef, Gained, TableRolled, ref
from bot.engine.model.holdings import Stack
from bot.engine.model.state import ActiveCondition
from bot.engine.parsing.gear.wording import label_of
from bot.engine.refusal import listed
from bot.engine.text import fold


@run.register
def end(step: End, ctx: StepContext) -> None:
    holder = ctx.target.id
    if step.from_target and ctx.user:
        ctx = ctx.changed(target=ctx.user.id)
    tx, book, target = ctx.tx, ctx.book, ctx.target
    names = {book.spellings.get(name, name) for name in map(fold, step.conditions)}
    if "concentration" in names:
        lifecycle.end_concentration(tx, target.id)
    if target.fire and any(map(book.is_fire, names)):
        burns.douse(tx, target.id, ctx.scope.name)
    named = [a for a in target.conditions if names & {a.name, *book.rule_of(a).tags}]
    named = [a for a in named if not step.from_target or a.source_id in (0, holder)]
    _end_or_offer(ctx, step, named, names)


def _end_or_offer(
    ctx: StepContext, step: End, named: list[ActiveCondition], names: set[str]
) -> None:
    """Ends those of the named conditions that are surely meant, and offers buttons for the rest."""
    tx, target = ctx.tx, ctx.target
    meant = _narrowed(ctx, step, named)
    stuck = _cursed_things(ctx, step)
    is_a_choice = step.which == "one" and len(meant) + len(stuck) > 1
    doubtful = meant if is_a_choice else _left_to_the_referee(ctx, step, meant)
    doomed = [a for a in meant if a not in doubtful and not _withstands(ctx, step, a)]
    if stuck and not (meant or is_a_choice):
        free_from_curse(tx, target.id, stuck[0])
    if step.levels:
        _lower(ctx, doomed, step.levels)
    else:
        lifecycle.end(tx, target.id, doomed)
    if "spell" in ctx.scope.tags and not step.detail and (step.which != "one" or not doomed):
        doubtful = doubtful + [a for a in _made_up_like(ctx, names) if a not in named]
    _offer_choices(ctx, step, doubtful, stuck if is_a_choice else [])


def _offer_choices(
    ctx: StepContext, step: End, doubtful: list[ActiveCondition], things: list[Stack]
) -> None:
    """Gives the referee a button for each condition and cursed thing that the step might end."""
    book = ctx.book
    if in_play(book, ctx.target) and (things or any(not book.rule_of(a).secret for a in doubtful)):
        text = "The referee's buttons choose what it ends. Any secret ones are in Status."
        remind(Remind(text=text), ctx.changed(sustained=False))
    for active in doubtful:
        _offer_to_end(ctx, active, choice="one" if step.which == "one" else "")
    for stack in things:
        _offer_to_free(ctx, step, stack)


@describe.register
def _describe_end(step: End, book: Book) -> str:
    found = ((name, book.find_condition(name)) for name in step.conditions)
    rules = ((name, book.rule_of(active) if active else None) for name, active in found)
    names = [rule.label if rule else name for name, rule in rules if not (rule and rule.secret)]
    return f"{'lessens' if step.levels else 'ends'} {listed(names)}" if names else ""


def _made_up_like(ctx: StepContext, names: set[str]) -> list[ActiveCondition]:
    """The made-up conditions whose names suggest one of these, as Cursed does a curse."""
    made_up = (a for a in ctx.target.conditions if a.custom and not a.custom.tags)
    return [
        active
        for active in made_up
        if not active.cast_at and any(word.startswith(tuple(names)) for word in active.name.split())
    ]


def _narrowed(ctx: StepContext, step: End, named: list[ActiveCondition]) -> list[ActiveCondition]:
    """Those of the named conditions that have the source and detail that the step asks for."""
    if step.which == "exactly":
        return [a for a in named if (a.source, a.detail) == (step.source, step.detail)]
    if step.which == "own":
        # What an actor gives itself has no source.
        source = 0 if ctx.scope.user == ctx.scope.target else ctx.scope.user
        named = [active for active in named if active.source_id == source]
    detail = ctx.scope.detail if step.same_detail else step.detail
    named = [active for active in named if detail in ("", active.detail)]
    from_source = [active for active in named if active.source in (step.source, "")]
    return from_source if step.source and from_source else named


def _cursed_things(ctx: StepContext, step: End) -> list[Stack]:
    """The cursed things that the step could free its target from."""
    stuck = [stack for stack in ctx.target.gear if step.frees and is_stuck(ctx.book, stack)]
    return [stack for stack in stuck if step.which != "exactly" or step.detail == label_of(stack)]


def _left_to_the_referee(
    ctx: StepContext, step: End, meant: list[ActiveCondition]
) -> list[ActiveCondition]:
    if step.which == "spells":
        # A detail tells of some other origin, such as a potion.
        uncast = (active for active in meant if not active.cast_at)
        return [a for a in uncast if a.detail or "magic" not in ctx.book.rule_of(a).tags]
    return meant if step.which == "offered" else []


def _withstands(ctx: StepContext, step: End, active: ActiveCondition) -> bool:
    """Rolls for whether a spell that was cast at a higher level withstands this one."""
    chance = step.holds * (active.cast_at - ctx.scope.level)
    if chance <= 0:
        return False
    face, rule = ctx.tx.roll(100), ctx.book.rule_of(active)
    ctx.tx.emit(
        TableRolled(
            who=ref(ctx.target),
            name=rule.label,
            total=face,
            working=(f"1d100 ({face})",),
            text="It holds" if face <= chance else "It gives way",
            secret=REFEREE_ONLY if rule.secret else ctx.scope.overrides.secret,
        )
    )
    return face <= chance


def _offer_to_end(ctx: StepContext, active: ActiveCondition, choice: str) -> None:
    view = condition_view(ctx.book, ctx.tx.encounter, ctx.target, active)
    from_hidden = isinstance(view.source, ActorRef) and view.source.hidden
    particulars = "" if from_hidden or view.mentions_hidden else active.detail or active.source
    label = f"End {view.label} ({particulars}) on" if particulars else f"End {view.label} on"
    step = End(
        conditions=(active.name,), source=active.source, detail=active.detail, which="exactly"
    )
    offer(Offer(label=label[: limits.NOTE], steps=(step,), secret=view.secret, choice=choice), ctx)


def _offer_to_free(ctx: StepContext, step: End, stack: Stack) -> None:
    """Offers to end a thing's curse, in secret if the thing is unrevealed."""
    thing = label_of(stack)
    free = replace(step, which="exactly", detail=thing, to="target")
    label = f"End the curse ({thing}) on"[: limits.NOTE]
    offer(Offer(label=label, steps=(free,), secret=bool(stack.look), choice="one"), ctx)


def _lower(ctx: StepContext, actives: list[ActiveCondition], levels: int) -> None:
    """Takes so many levels off each condition, however many sources they are from."""
    tx, target = ctx.tx, ctx.target
    owed = {active.name: levels for active in actives}
    for active in actives:
        lower = replace(active, level=active.level - owed[active.name])
        owed[active.name] = max(0, -lower.level)
        if lower.level <= 0:
            lifecycle.end(tx, target.id, [active])
        elif lower != active:
            lifecycle.swap(tx, target.id, active, lower)
            view = condition_view(ctx.book, tx.encounter, tx.actors[target.id], lower)
            tx.emit(Gained(ref(target), view, how="is now"))
