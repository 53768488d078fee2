"""Nothing that a player can type or press gets past Helpless.

The cases are the sweep's, which must list every command and verb. So a new one that lets a
player change the encounter fails here, until it checks conditions or is listed as bookkeeping.
"""

import pytest

from tests.play.test_sweep import CASES, CLICKS, ambush  # noqa: F401
from tests.support.server import controls
from tests.support.sweep import trial, use_control
from tests.support.tapping import verb_of

# These are the player's doing and not the character's, so no condition stops them.
BOOKKEEPING = {"join", "actor edit", "actor remove", "condition toggle", "counter"}
BOOKKEEPING |= {"gear add", "party", "character roll"}


@pytest.fixture
async def helpless(ambush):  # noqa: F811
    await ambush.type(ambush.ref, "condition add", target="Ann", condition="Helpless")
    return ambush


async def test_commands(helpless):
    for command, cases in CASES.items():
        for options in (options for options, allowed in cases if "ann" in allowed):
            async with trial(helpless) as changed:
                answer = await helpless.type(helpless.ann, command, **options)
                assert changed() == (command in BOOKKEEPING), (command, options)
                assert changed() or "Helpless" in answer, (command, answer)


async def test_a_hit_offers_no_reaction(helpless):
    for target, offered in (("Ann", False), ("Bo", True)):
        hit = await helpless.type(helpless.ref, "attack", actor="Ogre", target=target, rolled=20)
        assert ("react" in map(verb_of, controls(hit.message))) == offered


@pytest.mark.parametrize("verb", [v for v, who in CLICKS.items() if "ann" in who and v != "react"])
async def test_buttons_and_menus(helpless, verb):
    async with trial(helpless) as changed:
        answer = await use_control(helpless, helpless.ann, verb)
        assert not changed() and "Helpless" in answer, answer
