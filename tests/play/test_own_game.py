"""The manual's invented game, which extends nothing, through the real commands."""

import pytest

from tests.play.test_sweep import CASES
from tests.support.examples import GASLIGHT
from tests.support.sweep import leaves

# What it lacks, and the words with which each command says so.
LACKING = {
    "fire ignite": "no rules for fire",
    "fire smother": "fire",
    "fire douse": "fire",
    "fire roll": "fire",
    "fire forecast": "fire",
    "rest": "no rests",
    "explore": "Gaslight has no",
    "cast": "no spell",
}


@pytest.fixture
async def street(server):
    await server.type(server.admin, "rules upload", file=("gaslight.toml", GASLIGHT.encode()))
    await server.type(server.ref, "encounter start", rules="Gaslight")
    await server.type(
        server.ann, "join", hp="6", ac="25", bonus=20, weapon="cane", numbers="Nerve +1, Guile +2"
    )
    return server


async def states(server):
    actors = (await server.actors()).items()
    return {name: (a["hp"], [c["name"] for c in a["conditions"]]) for name, a in actors}


async def test_a_fight_by_its_own_dice_acts_and_states(street):
    ref, ann = street.ref, street.ann
    await street.type(ref, "actor add", name="Footpad", roll=[4, 4])
    await street.type(ref, "initiative", roll=[9, 2])
    await street.type(ann, "attack", target="Footpad", roll=[51])
    assert "Opening" in (await street.type(ref, "actor show", target="Footpad")).all
    assert "= 30" in await street.type(ann, "attack", target="Footpad", roll=[50, 2])
    await street.type(ann, "act", action="taunt", target="Footpad", roll=[4, 4])
    await street.type(ann, "next")
    await street.type(ref, "attack", target="Ann", roll=[21])
    assert await states(street) == {"Ann": (6, []), "Footpad": (6, ["rattled"])}

    await street.type(ref, "attack", target="Ann", roll=[5])
    assert (await states(street))["Ann"] == (0, ["reeling"])
    assert "Ann is Reeling" in await street.type(ann, "act", action="run")

    await street.restart()

    await street.type(ref, "next", roll=[4, 4, 3])
    assert "wins" in await street.type(ann, "check", skill="Guile", against="Footpad", roll=[3] * 4)
    await street.type(ann, "attack", target="Footpad", roll=[1])
    assert await states(street) == {"Ann": (3, []), "Footpad": (0, ["rattled", "fled"])}
    await street.type(ref, "undo")
    assert (await states(street))["Footpad"] == (6, ["rattled"])


async def test_the_button_for_one_who_drops_has_the_games_own_word(street):
    fall = await street.type(street.ref, "damage", target="Ann", amount="6")
    await street.click(street.ref, fall, "Fled")
    assert "fled" in (await states(street))["Ann"][1]


@pytest.mark.soak
async def test_every_command_and_suggestion_has_an_answer(street):
    ref = street.ref
    await street.type(street.bo, "join", hp="9")
    await street.type(ref, "actor add", name="Ogre", hp="50", ac="40")
    await street.paste(
        ref, "Wight: AC 5 [14], HD 3, Att 1 × touch (1d4 + poison), SV D12 W13, ML 9"
    )
    last = {"actor remove": 1, "encounter end": 2}
    for command in sorted(leaves(street), key=lambda each: last.get(each.qualified_name, 0)):
        name = command.qualified_name
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            await street.offered(ref, name, option)
        for options, _ in CASES[name] if name not in ("actor paste", "room save") else ():
            people = {key: getattr(street, options[key]) for key in {"user", "player"} & {*options}}
            answer = await street.type(ref, name, **options | people)
            assert answer.all and LACKING.get(name, "") in answer.all, (name, answer)
            assert "went wrong" not in answer.all, (name, answer)


async def test_help_speaks_of_its_own_rules(street):
    dying = await street.type(street.ann, "help", topic="dying")
    assert "a player's character is Reeling" in dying
    assert "no rules for that" in await street.type(street.ann, "help", topic="fire")
