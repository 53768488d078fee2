"""Nothing that a player can type or press gets past Helpless.

The cases are the sweep's, which must list every command and verb. So a new one that lets a
player change the encounter fails here, until it checks conditions or is listed as bookkeeping.
"""

import pytest

from tests.play.test_sweep import CASES, CLICKS, ambush, trial, use_control  # noqa: F401

# These are the player's doing and not the character's, so no condition stops them.
BOOKKEEPING = {"join", "actor edit", "actor remove", "condition toggle", "counter"}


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


@pytest.mark.parametrize("verb", [verb for verb, allowed in CLICKS.items() if "ann" in allowed])
async def test_buttons_and_menus(helpless, verb):
    async with trial(helpless) as changed:
        answer = await use_control(helpless, helpless.ann, verb)
        assert not changed() and "Helpless" in answer, answer
