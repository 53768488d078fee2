"""A panel's buttons and menus. Each checks that it is not stale, then runs the command's action."""

from bot.engine.actions.combat.armoury import arms_of, arms_with_key
from bot.engine.actions.combat.attack import Attack
from bot.engine.actions.controls.deeds import Deed, deed_with_key
from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.candidates import candidates, whole_sides
from bot.engine.actions.core.rights import need_control, need_player
from bot.engine.actions.core.stale import need_current
from bot.engine.actions.places.move import Move
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.panels import PanelId


def actor_at(ctx: ActionContext, place: PanelId) -> Actor:
    """The panel's actor, if the panel is of this turn and the caller may still act for it."""
    need_current(ctx, place.encounter, place.turn_id)
    need_player(ctx)
    actor = names.one(ctx, (place.actor,))
    need_control(ctx, actor, "act for it")
    return actor


class TapFoe(Action, frozen=True, tag="tap foe"):
    """Attacks a foe with the weapon that the panel showed."""

    place: PanelId
    foe: int
    closes: bool = False  # it keeps in hand a weapon that it could throw

    def run(self, ctx: ActionContext) -> None:
        actor = actor_at(ctx, self.place)
        arms = arms_with_key(arms_of(ctx, actor), self.place.weapon)
        if arms is None:
            raise Refusal(f"{actor.name} no longer has that weapon.")
        Attack((self.foe,), (actor.id,), arms.typed, "melee" if self.closes else None).run(ctx)


class TapMove(Action, frozen=True, tag="tap move"):
    """Close in, or Fall back."""

    place: PanelId
    back: bool

    def run(self, ctx: ActionContext) -> None:
        Move(actor=(actor_at(ctx, self.place).id,), back=self.back).run(ctx)


class TapDeed(Action, frozen=True, tag="tap deed"):
    """Does one of a panel's deeds, to the chosen actors and to all those of the chosen groups."""

    place: PanelId
    deed: int
    targets: tuple[int, ...] = ()
    groups: tuple[str, ...] = ()
    area: int = 0  # the key of where its area falls, in place of any targets

    def run(self, ctx: ActionContext) -> None:
        actor = actor_at(ctx, self.place)
        deed = deed_with_key(ctx, actor, self.deed, self.place.weapon)
        if self.area and deed.aim.ability:
            deed.command(actor=(actor.id,), area=self.area).run(ctx)
        else:
            targets = (*self._members(ctx, deed), *self.targets)
            deed.command(actor=(actor.id,), target=targets or None).run(ctx)

    def _members(self, ctx: ActionContext, deed: Deed) -> list[int]:
        among = candidates(ctx, deed.aim) if self.groups else []
        members = {g.key: g.ids for g in whole_sides(ctx.book, deed.aim, among, deed.most)}
        if not members.keys() >= set(self.groups):
            raise Refusal("That menu is old, and its group is no longer the same. Choose again.")
        return [id for key in self.groups for id in members[key]]
