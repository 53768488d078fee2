"""/ability save"""

from textwrap import shorten

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.characters.save_character import DESCRIPTION, in_place_of
from bot.engine.actions.core.base import ActionContext, Draft, SaveRequest
from bot.engine.actions.core.skills import skill_named
from bot.engine.actions.rolls.stakes import Stakes, condition_steps, save_with_stakes
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Steps
from bot.engine.model.data import AttackKind, Scaled
from bot.engine.parsing.amounts import read_at_once, read_damage
from bot.engine.parsing.typed import read_name, tidy
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.engine.views.answers import SavedAbility
from bot.engine.views.sheet_facts import ability_text


class SaveAbility(SaveRequest, frozen=True, tag="ability save"):
    """Saves an ability of the caller's own, from options like those of /save and /attack."""

    name: str
    skill: str | None = None
    vs: int | None = None
    stakes: Stakes = Stakes()
    kind: AttackKind | None = None
    bonus: int | None = None
    heal: str | None = None
    note: str | None = None
    uses: int | None = None
    spell: bool = False

    def draft(self, ctx: ActionContext) -> Draft:
        hostile = self._hostile_steps(ctx)
        healing = (steps.HealStep(amount=read_at_once(self.heal).text),) if self.heal else ()
        note = (steps.Remind(text=tidy(self.note)),) if self.note and tidy(self.note) else ()
        if not (hostile or healing or note):
            raise Refusal("Say what it does: give damage, on_fail, heal, kind or note.")
        harms = self.skill or self.kind or self.stakes.damage
        acts = {"main-act": True, "cast": self.spell, "heal": bool(healing)}
        ability = Ability(
            name=read_name(self.name),
            tags=("magic",) if self.spell else (),
            acts=tuple(act for act, is_one in acts.items() if is_one),
            target="enemy" if harms else "any",
            most_targets=limits.ACTORS,
            uses=self.uses or 0,
            steps=(*hostile, *healing, *note),
        )
        text = ability_text(ctx.book, ability)
        for kept in ctx.services.own_abilities():
            if fold(kept.name) == fold(ability.name) and kept != ability:
                old = shorten(ability_text(ctx.book, kept), DESCRIPTION)
                ctx.ask(f"You have this saved already. {old}", {"replace": "Replace it"})
                text = f"{text} {in_place_of(old)}"
        return Draft(ability, SavedAbility(text, self.spell))

    def _hostile_steps(self, ctx: ActionContext) -> Steps:
        """With `kind`, the damage is the attack's and the rest follows a hit."""
        stakes = replace(self.stakes, damage=None) if self.kind else self.stakes
        if not self.skill and (self.vs is not None or self.stakes.half):
            raise Refusal("vs and half belong to a save. Name it as skill.")
        if self.kind and self.stakes.half:
            raise Refusal(
                "With kind, the damage is the attack's, and no save halves it. "
                "Leave out kind for a blast, or half for an attack."
            )
        if not self.kind and self.bonus is not None:
            raise Refusal("bonus belongs to an attack. Give its kind, such as melee.")
        following: Steps
        if self.skill:
            skill = skill_named(ctx, self.skill, "save")
            save = save_with_stakes(ctx, skill, self.vs, stakes, set())
            vs = self._casters(ctx, "spell dc") if self.vs is None else self.vs
            following = (replace(save, vs=vs),)
        else:
            hurt = (
                [steps.DamageStep(amount=read_damage(stakes.damage).text)] if stakes.damage else []
            )
            following = (*hurt, *condition_steps(ctx, stakes))
        if not self.kind:
            return following
        damage = read_damage(self.stakes.damage).text if self.stakes.damage else ""
        attack = steps.AttackStep(kind=self.kind, damage=damage, bonus=self.bonus or 0)
        whole_bonus = self._casters(ctx, "spell attack") if self.bonus is None else None
        return (replace(attack, whole_bonus=whole_bonus, hit=following),)

    def _casters(self, ctx: ActionContext, skill: str) -> Scaled | None:
        """The caster's number for this skill, if a spell is being saved and the book has it."""
        return Scaled(of=skill) if self.spell and skill in ctx.book.skills else None
