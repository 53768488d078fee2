"""The foot of the post that begins a turn: who is left and how they are, and what to press."""

from bot.engine.model.state import Encounter
from bot.engine.views.turn import TurnCard
from bot.render.phrases import run_together
from bot.render.post import Button, custom_id
from bot.render.roster import out_mark, rows
from bot.render.text import safe

_MOST_FALLEN_NAMED = 12


def card_lines(card: TurnCard) -> list[str]:
    lines = rows(card.standing, card.up, merged=True, brief=False)
    if card.left_out:
        lines.append(f"-# … and {card.left_out} more, on the pinned tracker")
    for icon, names in card.fallen.items():
        few = len(names) <= _MOST_FALLEN_NAMED
        lines.append(f"{out_mark(icon)} {run_together(names) if few else f'{len(names)} fallen'}")
    if card.won:
        onward = "`/explore` goes on, and " * card.can_explore
        lines.append(f"🏁 **No foe is left.** {onward}`/encounter end` closes with a recap.")
    return ["", *lines] if lines else []


def turn_line(round: int, whose: str) -> str:
    """Where play stands after an undo or a redo."""
    return f"▶️ It is now round {round}" + (f", and the turn of **{safe(whose)}**" if whose else "")


def turn_buttons(encounter: Encounter, turn_id: int, card: TurnCard | None) -> list[Button]:
    act, next = act_and_next(encounter.number, turn_id, encounter.goes_by_turns)
    if not (card and card.attacking_side):
        return [act, next]
    return [act, all_attack(custom_id("all", encounter.number, turn_id, card.attacking_side)), next]


def act_and_next(encounter: int, turn_id: int, turns: bool) -> tuple[Button, Button]:
    act = Button("Act", custom_id("act", encounter), style="success")
    return act, next_button(custom_id("next", encounter, turn_id), turns)


def next_button(id: str, turns: bool) -> Button:
    return Button("Next turn" if turns else "Next round", id, style="primary")


def all_attack(id: str) -> Button:
    return Button("All attack", id, style="danger")
