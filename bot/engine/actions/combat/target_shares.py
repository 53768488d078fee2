"""How several attackers share their targets out."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.targets import Aim, bans_at, with_leeway
from bot.engine.mechanics.combat.weapons import spares
from bot.engine.mechanics.core.defences import Defences
from bot.engine.mechanics.places.distance import distance
from bot.engine.model.book import Book
from bot.engine.model.events import Reason, Reasons, ref
from bot.engine.model.rules import Routine
from bot.engine.model.state import Actor


class TargetShares:
    """Gives each attacker the target that it attacked last, or else the one with fewest attackers.

    One who is held goes for its holder instead.
    Where there are places, the nearest come before either. With `evenly`, a target that has
    its share of the attackers comes after those that lack theirs, however near it is.
    """

    def __init__(
        self, book: Book, attackers: Sequence[Actor], targets: Sequence[Actor], evenly: bool
    ) -> None:
        # Those at 0 hit points are attacked only if all were so from the start.
        self._all_down = all(target.hp == 0 for target in targets)
        self._ids = [target.id for target in targets if self._all_down or target.hp != 0]
        self._attackers = Counter[int]()  # by target
        self._kept: dict[int, int] = {}  # the target that an attacker stays with
        self._picked: set[int] = set()
        self._passed_over: dict[int, Reasons] = {}  # why a target was first passed over
        self._share = max(1, len(attackers) // len(self._ids)) if evenly else len(attackers)
        for attacker in attackers:
            holders = (id for id in _holders_of(book, attacker) if id in self._ids)
            last = next(holders, attacker.last_target)
            if last in self._ids and self._attackers[last] < self._share:
                self._kept[attacker.id] = last
                self._attackers[last] += 1

    def pick(self, ctx: ActionContext, aim: Aim, routine: Routine) -> tuple[Actor | None, Reasons]:
        """The attacker's target, or else why it has none.

        Those whom it would spare come last, with any character whom nothing can harm.
        """
        kept, last = self._kept.get(aim.user.id), aim.user.last_target
        aim, reach = with_leeway(ctx, aim), ctx.book.system.reach

        def unlikeliness(target: Actor) -> tuple[int, ...]:
            spared = spares(ctx.book, routine, target) or _is_past_harm(ctx, target)
            feet = max(distance(aim.user, target) or 0, reach)
            attackers, is_new = self._attackers[target.id], target.id != kept
            is_full = is_new and attackers >= self._share
            return spared, is_full, feet, is_new, attackers, target.id != last

        why: list[Reason] = []
        out_of_reach: list[int] = []  # the feet up or down the line to those it cannot get at
        others = (ctx.actors[id] for id in self._ids if id != aim.user.id)
        for target in sorted(others, key=unlikeliness):
            offset = None if target.place is None else target.place - (aim.user.place or 0)
            if target.hp == 0 and not self._all_down:
                why.append(Reason("forbid", ref(target), "down"))
            elif offset is not None and any(_lies_beyond(offset, at, reach) for at in out_of_reach):
                continue
            elif bans := bans_at(ctx, aim, target):
                self._passed_over.setdefault(target.id, bans)
                if offset is None or not any(ban.advice for ban in bans):
                    why += bans
                else:
                    why += () if out_of_reach else bans
                    out_of_reach.append(offset)
            else:
                self._attackers[target.id] += target.id != kept
                self._picked.add(target.id)
                return target, ()
        return None, tuple(dict.fromkeys(why))

    def left_alone(self) -> dict[int, Reasons]:
        """The targets that nobody could attack while others were, each with why."""
        passed_over = self._passed_over.items() if self._picked else ()
        return {id: why for id, why in passed_over if id not in self._picked}

    def placed(self, ctx: ActionContext, attacker: Actor) -> list[Actor]:
        """The targets that are worth going to."""
        targets = (ctx.actors[id] for id in self._ids if id != attacker.id)
        return [t for t in targets if t.place is not None and (self._all_down or t.hp != 0)]


def _holders_of(book: Book, actor: Actor) -> list[int]:
    """The ids of those who have hold of it, as its wrestler does."""
    rules = ((active.source_id, book.rule_of(active)) for active in actor.conditions)
    return [id for id, rule in rules if rule.linked or rule.dragged]


def _is_past_harm(ctx: ActionContext, target: Actor) -> bool:
    """Whether the target is a character immune to all. Skipping a monster would be a leak."""
    if not (target.character and target.conditions):
        return False
    return bool(Defences(ctx.book, target).immunity_to(["all"]))


def _lies_beyond(offset: int, failed: int, reach: int) -> bool:
    """Whether an offset is as far as one that was out of reach, or further the same way."""
    return offset == failed or offset > failed > reach or offset < failed < -reach
