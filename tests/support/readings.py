"""What tests read off a roll, a record or a fight."""

from bot.engine.mechanics.core.turn_order import whose_turn
from bot.engine.model import events as ev
from bot.engine.model.viewer import Viewer
from bot.engine.views.encounter import encounter_view
from bot.engine.views.events import visible_events
from bot.render.history.logs import exported_entries
from bot.render.posts.records import RecordRenderer


def edge(roll, *args, **options):
    """What a roll is made with, when a 15 and then a 3 are on offer. It is then undone."""

    class Dice:
        def __init__(self):
            self.d20s = [15, 3]

        def roll(self, sides):
            return self.d20s.pop(0) if sides == 20 else 1

    said = roll(*args, dice=Dice(), **options)
    event = said.events(ev.Attacked | ev.Tested)[0]
    if said.record.redo_patch:
        roll.__self__.undo()
    if event.roll is None:
        return "fails"
    return {(1, 15): "plain", (2, 15): "advantage", (2, 3): "disadvantage"}[
        len(event.roll.faces), event.roll.kept
    ]


def health(fight, name="Ann"):
    return fight[name].hp, fight[name].max_hp


def bonus(said):
    return said.events(ev.Tested | ev.Attacked)[0].roll.bonus


def captions(said):
    return [offer.caption for offer in said.events(ev.Offered)]


def acting(fight):
    return [actor.name for actor in whose_turn(fight.book, fight.encounter)]


def seen_by_ann(fight, said):
    viewer = Viewer(seat=fight.seats["Ann"])
    post = RecordRenderer(viewer, {}, encounter=fight.encounter).post(said.record)
    log = [
        entry.text if entry.public is True else entry.public
        for entry in exported_entries(said.record, False)
    ]
    view = encounter_view(viewer, fight.encounter)
    return post, log, view, fight.private, visible_events(viewer, said.record.events())
