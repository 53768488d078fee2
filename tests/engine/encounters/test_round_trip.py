"""Seeded campaigns with every feature. Undo, redo and an imported export give the same state."""

import pytest
from msgspec.structs import asdict, replace

from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.imported_treasure import owed_among
from bot.engine.books.loader import open_book
from bot.engine.mechanics.characters.levels import xp_of
from bot.engine.mechanics.encounters.casualties import earns_xp
from bot.engine.model.state import Actor, Encounter
from tests.support.campaign import Campaign
from tests.support.fight import Fight
from tests.support.files import importing

# What belongs to a channel or a server, and so stays behind.
OF_THE_CHANNEL = {
    *("number", "book_chosen", "last_id", "referees", "barred", "turn_id"),
    *("bench", "vacated", "outing", "opened_rooms", "former_foes", "former_referees"),
    *("sealed", "trusted"),
}
OF_THE_SERVER = {"seat", "key", "joined", "benched", "sealed", "brings"}


def kept(encounter):
    """All that an export must hold, by the name of its field."""
    fields = {k: v for k, v in asdict(encounter).items() if k not in OF_THE_CHANNEL}
    book = open_book(encounter.book)
    fields["expedition"] = replace(
        encounter.expedition, counted_from=min(1, encounter.expedition.counted_from)
    )
    fields["party"] = encounter.party.treasure, encounter.party.found
    fields["ground"] = {pile.spot: pile.things for pile in encounter.ground}
    # Experience that is owed to someone on the bench stays behind with them.
    fields["casualties"] = [owed_among(each, encounter.actors) for each in encounter.casualties]
    for id, actor in fields.pop("actors").items():
        actives = tuple(replace(active, giver=0, given_by=0) for active in actor.conditions)
        xp = xp_of(book, actor) if earns_xp(book, actor) else actor.xp
        own = asdict(owed_among(replace(actor, conditions=actives, xp=xp), encounter.actors))
        fields |= {(id, name): value for name, value in own.items() if name not in OF_THE_SERVER}
    return fields


def play_and_import(seeds, moves, every):
    """Gives the moves that never went ahead, and the fields that no export gave a value."""
    unused = set(Actor.__struct_fields__ + Encounter.__struct_fields__)
    unused -= OF_THE_CHANNEL | OF_THE_SERVER
    blanks, made = {Actor: asdict(Actor("")), Encounter: asdict(Encounter())}, set()
    for seed in seeds:
        campaign = Campaign(seed)
        for number in range(1, moves + 1):
            was, top = campaign.encounter, campaign.cursor.undo
            campaign.play()
            now, latest = campaign.encounter, campaign.records[campaign.cursor.undo or 1]
            if latest.previous == top != 0:
                campaign.undo()
                assert campaign.encounter == replace(was, last_id=now.last_id), (seed, number)
                campaign.redo()
                assert campaign.encounter == now, (seed, number)
            if not (now.open and now.actors):
                break
            if number % every == 0:
                again = Fight(start=False)
                again.do(importing(export(now, [])))
                assert kept(again.encounter) == kept(now), f"seed {seed}, move {number}"
                for each in (now, *now.actors.values()):
                    unused -= {k for k, v in asdict(each).items() if v != blanks[type(each)][k]}
        made |= campaign.made
    return set(Campaign(0).moves()) - made, unused


def test_each_export_of_a_campaign_imports_to_the_same_state():
    _, unused = play_and_import(range(8), moves=80, every=4)
    assert unused.isdisjoint({"memory", "gear", "ground", "party", "rank", "place", "conditions"})


@pytest.mark.soak
def test_so_does_each_of_enough_to_make_every_move_and_fill_every_field():
    assert play_and_import(range(8, 58), moves=150, every=5) == (set(), set())
