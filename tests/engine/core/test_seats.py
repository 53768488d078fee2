"""The referee's seat never hands one person's secrets to another."""

from contextlib import suppress
from random import Random

import pytest

from bot.engine.actions.actors.show import ShowActors
from bot.engine.actions.conditions.fire import PressFire
from bot.engine.actions.controls.post_buttons import PressNext
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.start_and_end import TakeSeat
from bot.engine.actions.treasure.divide import Divide
from bot.engine.model import events as ev
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import Question, Refusal
from tests.support.fight import REF, Fight, Said, Seeded
from tests.support.files import importing
from tests.support.refusals import refused

ANN, EMPTY_FILE = 2, export(Fight().encounter, [])


@pytest.fixture
def ambush():
    """Ann opened the encounter, and the referee took the seat by adding a hidden Assassin."""
    fight = Fight(start=False)
    fight.join("Ann", hp=9)
    fight.add("Assassin", hp=7777, ac=12, hidden=True)
    return fight


def test_undo_never_empties_the_seat(ambush):
    ambush.undo()
    assert ambush.encounter.referees == (REF,)
    with refused("Only the referee"):
        ambush.do(TakeSeat("export"), by="Ann")


@pytest.mark.parametrize("undone", [False, True])
def test_an_erased_referees_secrets_need_manage_server(ambush, undone):
    if undone:
        ambush.undo()
    ambush.erased = frozenset({REF})
    for taking in (
        lambda: ambush.tick(by="Ann"),
        lambda: ambush.start(by="Ann"),
        lambda: ambush.referee("Ann", by="Ann"),
        lambda: ambush.add("Orc", hp=4, by="Ann"),
    ):
        with refused("Manage Server"):
            taking()
    assert ambush.encounter.referees == (REF,)
    ambush.referee("Ann", by="Ann", manager=True)
    assert ambush.encounter.referees == (ANN,)


def erase_referee(fight):
    fight.erased = frozenset({REF})


REFEREES_MOVES = [
    lambda fight: fight.add("Assassin", hp=7777, ac=12, hidden=True),
    lambda fight: fight.add("Ogre", hp=7777, ac=12),
    lambda fight: fight.start(party=True),
    Fight.start,
    Fight.end,
    Fight.undo,
    Fight.undo,
    Fight.redo,
    erase_referee,
]
PLAYERS_MOVES = [
    lambda fight: fight.join("Ann", by=ANN, hp=9),
    lambda fight: fight.start(by=ANN),
    lambda fight: fight.start(by=ANN, party=True),
    lambda fight: fight.tick(by=ANN, dice=Seeded(0)),
    lambda fight: fight.end(by=ANN),
    lambda fight: fight.undo(by=ANN),
    lambda fight: fight.undo(by=ANN),
    lambda fight: fight.redo(by=ANN),
    lambda fight: fight.referee(ANN, by=ANN),
    lambda fight: fight.add("Ogre", by=ANN, dice=Seeded(0)),
    lambda fight: fight.do(TakeSeat("export"), by=ANN),
    lambda fight: fight.do(importing(EMPTY_FILE), by=ANN),
]


def all_that_ann_can_see(fight):
    """The cards, and the log of the channel's encounter, as far as her seat allows."""
    encounter = fight.encounter
    viewer = Viewer(ANN in encounter.referees, ANN)
    records = (r for r in fight.records.values() if r.encounter == encounter.number)
    seen = [Said(record).told(viewer) for record in records]
    with suppress(Refusal):
        seen.append(fight.look(ShowActors("all"), by=ANN))
    return "\n".join(seen) + (export(encounter, []).decode() if viewer.referee else "")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.soak
def test_no_run_of_undo_erasure_import_and_seat_taking_shows_a_player_a_secret(seed):
    random = Random(seed)
    for _ in range(60):
        fight, played = Fight(start=False), []
        for _ in range(25):
            moves = PLAYERS_MOVES if fight.erased or random.random() < 0.55 else REFEREES_MOVES
            played.append((moves is PLAYERS_MOVES, random.randrange(len(moves))))
            seen = ""
            try:
                moves[played[-1][1]](fight)
            except Refusal as refusal:
                seen = str(refusal) if moves is PLAYERS_MOVES else ""
            seen += all_that_ann_can_see(fight)
            assert "Assassin" not in seen and "7777" not in seen, played


def test_a_player_is_asked_before_a_button_makes_them_the_referee():
    fight = Fight(start=False)
    fight.join("Ann", hp=8)
    now = fight.encounter
    press = PressNext(now.number, now.turn_id)
    for button in (press, PressFire(now.number, "burn"), Divide()):
        with pytest.raises(Question, match="no referee yet"):
            fight.do(button, by="Ann")
    fight.do(press, by="Ann", pick="Become the referee")
    assert (fight.encounter.referees, fight.encounter.round) == ((fight.seats["Ann"],), 2)


def test_a_command_or_a_button_of_one_with_no_character_takes_the_seat_unasked():
    typed, pressed = Fight(start=False), Fight(start=False)
    for fight in (typed, pressed):
        fight.join("Ann", hp=8)
    assert typed.next(by="Ann").events(ev.Seated)
    now = pressed.encounter
    assert pressed.do(PressNext(now.number, now.turn_id)).events(ev.Seated)
