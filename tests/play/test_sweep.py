"""Every command, button, menu and autocomplete, as a bystander, a player and a referee.

The lists come from the command tree and the table of button verbs, so nothing new escapes.
"""

import json
import re

import pytest

from bot.engine import limits
from cogs.buttons import VERBS
from cogs.characters import sheet
from tests.support.server import controls
from tests.support.sweep import leaves, seen_in, trial, use_control
from tests.support.tapping import PANEL_VERBS, Thumb, verb_of

SECRETS = ("Zyxx", "shadows", "7919", "7918", "[41]", "913")
ANYONE, PLAYERS, REFEREE, NOBODY = {"cy", "ann", "ref"}, {"ann", "ref"}, {"ref"}, set()
EXPORT = json.dumps({"format": 1, "rules": "ose", "round": 1, "actors": []}).encode()

# Each command's cases: its options, and for whom it changes the table.
CASES = {
    "encounter start": [({}, NOBODY)],
    "encounter status": [({}, NOBODY)],
    "encounter log": [({}, NOBODY)],
    "encounter end": [({}, REFEREE)],
    "encounter export": [({}, NOBODY)],
    "encounter import": [({"file": ("e.json", EXPORT)}, NOBODY)],
    "encounter referee": [({"user": "cy"}, REFEREE)],
    "encounter timer": [({"every": "24h"}, REFEREE)],
    "join": [({"name": "Dee"}, ANYONE), ({"name": "Bo"}, NOBODY)],
    "party": [({}, NOBODY), ({"order": "Bo / Ann"}, PLAYERS)],
    "place": [({"target": "all", "at": "30"}, REFEREE), ({"width": "2"}, REFEREE)],
    "move": [({"feet": 5}, NOBODY), ({"to": "Zyx", "actor": "Ann"}, NOBODY)],
    "actor add": [({"name": "Orc", "hp": "7919", "ac": "41"}, REFEREE)],
    "sheet": [({}, NOBODY), ({"character": "Ann"}, NOBODY), ({"character": "Ogre"}, NOBODY)],
    "actor paste": [({}, NOBODY)],
    "actor edit": [
        ({"target": "Ann", "ac": "11"}, PLAYERS),
        ({"target": "Bo", "ac": "11"}, REFEREE),
        ({"target": "Ogre", "hp": "7918"}, REFEREE),
        ({"target": "Ann", "side": "others"}, REFEREE),
        ({"target": "Ann", "player": "cy"}, REFEREE),
    ],
    "actor show": [({"target": "all"}, NOBODY)],
    "actor remove": [
        ({"target": "Ann"}, PLAYERS),
        ({"target": "foes"}, REFEREE),
        ({"target": "Ann", "bar": True}, REFEREE),
    ],
    "damage": [({"target": "all", "amount": "1"}, PLAYERS)],
    "heal": [({"target": "all", "amount": "1", "temp": True}, PLAYERS)],
    "condition add": [({"target": "all", "condition": "Dulled"}, PLAYERS)],
    "condition remove": [({"target": "Ann", "condition": "Frightened"}, REFEREE)],
    "condition edit": [({"target": "Ann", "condition": "Frightened", "duration": "9"}, REFEREE)],
    "condition toggle": [({"target": "Ann", "condition": "Frightened"}, PLAYERS)],
    "condition custom": [({"target": "Ogre", "name": "Marked"}, PLAYERS)],
    "condition info": [({"condition": "Prone"}, NOBODY), ({"condition": "Zyx"}, NOBODY)],
    "condition list": [({}, NOBODY)],
    "fire ignite": [({"target": "Bo"}, REFEREE)],
    "fire smother": [
        ({"target": "Ogre", "actor": "Ann"}, PLAYERS),
        ({"target": "Ogre", "actor": "Bo"}, REFEREE),
    ],
    "fire douse": [({"target": "Ann"}, PLAYERS), ({"target": "Ogre"}, REFEREE)],
    "fire roll": [({"target": "all"}, REFEREE)],
    "fire forecast": [({"target": "Ogre"}, NOBODY)],
    "attack": [
        ({"target": "all except Ann", "actor": "Ann"}, PLAYERS),
        ({"target": "Ann", "actor": "Ogre"}, REFEREE),
        ({"target": "Ogre", "actor": "Ann", "force": True}, REFEREE),
        ({"target": "Ogre", "actor": "Ann", "rolled": 20}, REFEREE),
    ],
    "save": [({"skill": "Breath", "actor": "Ogre", "damage": "1"}, PLAYERS)],
    "check": [({"skill": "morale", "actor": "Ogre", "rolled": 2}, REFEREE)],  # a pass is counted
    "act": [
        ({"action": "stand", "actor": "Ann"}, PLAYERS),
        ({"action": "speak", "actor": "Bo"}, REFEREE),
    ],
    "cast": [({"spell": "Zap", "actor": "Ann", "target": "Ogre"}, PLAYERS)],
    "use": [
        ({"ability": "Zap", "actor": "Ann", "target": "Ogre"}, PLAYERS),
        ({"ability": "Zap", "actor": "Ogre", "target": "Ann"}, REFEREE),
    ],
    "counter": [
        ({"name": "arrows", "target": "Ann", "set": "3"}, PLAYERS),
        ({"name": "charges", "target": "Ogre", "set": "7918"}, REFEREE),
    ],
    "gear add": [
        ({"items": "rope", "actor": "Ann"}, PLAYERS),
        ({"items": "7918 gp", "actor": "Ogre"}, REFEREE),
    ],
    "gear buy": [({"items": "rope", "actor": "Ann"}, PLAYERS)],
    "gear sell": [({"items": "pearl", "actor": "Ann"}, PLAYERS)],
    "gear give": [
        ({"items": "pearl", "to": "Bo", "actor": "Ann"}, PLAYERS),
        ({"items": "1 gp", "to": "Ann", "actor": "Ogre"}, REFEREE),
    ],
    "gear drop": [({"items": "pearl", "actor": "Ann"}, PLAYERS)],
    "gear take": [({"items": "1 gp", "actor": "Ann"}, PLAYERS)],
    "gear ready": [({"items": "none", "actor": "Ann"}, PLAYERS)],
    "ability save": [({"name": "Glare", "on_fail": "Prone"}, NOBODY)],
    "ability delete": [({"name": "Glare"}, NOBODY)],
    "roll": [({"dice": "1d6"}, NOBODY)],
    "tick": [({}, REFEREE), ({"span": "1 minute"}, REFEREE)],
    "explore": [({}, REFEREE), ({"level": 3, "chance": "off"}, REFEREE)],
    "travel": [({"terrain": "forest"}, REFEREE), ({"terrain": "swamp", "days": 3}, REFEREE)],
    "rest": [({}, REFEREE), ({"span": "2 days"}, REFEREE)],
    "loot": [({"treasure": "5 gp, potion of Zyxx"}, REFEREE), ({"treasure": "type S"}, REFEREE)],
    "xp": [({"amount": "10", "target": "Ann"}, REFEREE), ({"amount": "10"}, REFEREE)],
    "room save": [({"name": "Cellar"}, NOBODY)],
    "room upload": [({"file": ("key.md", b"## 1. Cellar\nMonsters: Ogre")}, NOBODY)],
    "room open": [({"name": "1"}, REFEREE)],
    "room list": [({}, NOBODY)],
    "room delete": [({"name": "Cellar"}, NOBODY)],
    "trap": [({"damage": "2", "chance": "913-in-914", "save": "Breath 1", "half": True}, REFEREE)],
    "initiative": [({"mode": "side"}, REFEREE)],
    "next": [({}, REFEREE)],
    "undo": [({}, REFEREE)],
    "redo": [({}, REFEREE)],
    "character save": [({"name": "Ogre"}, NOBODY)],
    "character roll": [({"class": "fighter"}, ANYONE)],
    "character hire": [({"class": "bard"}, NOBODY)],
    "character list": [({}, NOBODY)],
    "character delete": [({"name": "Ogr"}, NOBODY)],
    "rules upload": [({"file": ("r.toml", b'name = "x"\nextends = "ose"')}, NOBODY)],
    "rules download": [({}, NOBODY)],
    "settings": [({"rerolls": 5}, NOBODY)],
    "help": [({}, NOBODY), ({"topic": "commands"}, NOBODY)],
    "privacy": [({}, NOBODY)],
}
# For whom each public button or menu changes the table.
CLICKS = {
    "next": REFEREE,
    "undo": REFEREE,
    "redo": REFEREE,
    "reroll": REFEREE,
    "react": PLAYERS,
    "offer": REFEREE,
    "offers": REFEREE,
    "decide": REFEREE,
    "smother": PLAYERS,
    "odds": NOBODY,
    "burn": REFEREE,
    "stand": PLAYERS,
    "give": PLAYERS,
    "end": REFEREE,
    "status": NOBODY,
    "rooms": NOBODY,
    "act": NOBODY,
    "all": REFEREE,
}
# Only between fights or in a pursuit, so test_exploring.py sweeps these.
EXPLORING_VERBS = {"rest", "onward", "lure", "shake", "fight", "task", "explore"}
# Only their asker can reach these.
PRIVATE_VERBS = {
    "paste",
    "join",
    "agree",
    "answer",
    "more",
    "erase",
    "room",
    "enter",
    "spring",
    "release",
    "wanderers",
    "reveal",
    "help",
    "restore",
    "reopen",
    "upload",
    "douse",
    *("loot", "divide", "identify"),  # tests/play/test_treasure.py tries these
    *("class", "kit", "dead", "replace"),  # tests/engine/characters/test_roll.py tries these
    *sheet.VERBS,  # tests/play/test_sheet.py tries these
}


@pytest.fixture
async def ambush(server):
    """Bo's turn, with secrets wherever the table can hold one."""
    for who, command, options in [
        ("ref", "encounter start", {"name": "Ambush"}),
        ("ann", "join", {"hp": "99", "ac": "12"}),
        ("bo", "join", {"hp": "99", "ac": "12", "initiative": "30"}),
        (
            "ref",
            "actor add",
            {"name": "Ogre", "hp": "7919", "ac": "41", "numbers": "B913, morale 9"},
        ),
        ("ref", "actor add", {"name": "Rat", "count": 6, "hp": "20"}),
        ("ref", "actor add", {"name": "Zyxx", "hp": "7919", "side": "shadows", "hidden": True}),
        ("ref", "character save", {"name": "Zyxx"}),
        *((who, "ability save", {"name": "Zap", "damage": "1"}) for who in ANYONE),
        ("ann", "gear add", {"items": "Frostbrand 1d6, pearl 5 gp, 9 gp"}),
        ("ann", "gear drop", {"items": "1 gp"}),
        ("ref", "gear add", {"items": "913 gp", "actor": "Ogre"}),
        ("ref", "initiative", {"mode": "individual"}),
        ("ref", "condition custom", {"target": "Zyxx", "name": "Zyxx's gloom"}),
        (
            "ref",
            "condition add",
            {"target": "Ann", "condition": "Frightened", "source": "Zyxx", "until": "end of Bo"},
        ),
        ("ref", "condition add", {"target": "Ann, Bo", "condition": "Prone"}),
        (
            "ref",
            "condition add",
            {"target": "Rat 1-6", "condition": "Sleeping", "sustained_by": "Zyxx"},
        ),
        ("ref", "damage", {"target": "Rat 1-6", "amount": "1"}),
        ("ref", "fire ignite", {"target": "Zyxx, Ann"}),
        ("ref", "fire ignite", {"target": "Ogre"}),
        (
            "ref",
            "attack",
            {
                "actor": "Zyxx",
                "target": "Rat 1",
                "kind": "bow",
                "vs": "10",
                "bonus": 30,
                "damage": "1d10",
            },
        ),
        ("ref", "damage", {"target": "Bo", "amount": "1d50"}),
        ("ref", "heal", {"target": "Bo", "amount": "1", "temp": True}),
        ("ref", "undo", {}),
    ]:
        await server.type(getattr(server, who), command, **options)
    return server


async def assert_no_leak(server, who):
    for message in server.channel.history(viewer=getattr(server, "cy" if who == "ref" else who)):
        shown = re.sub(r"<(@|t:)\d+", "", await seen_in(message))
        assert not [secret for secret in SECRETS if secret in shown], shown


async def test_the_sweep_has_every_command_and_verb(server):
    assert CASES.keys() == {command.qualified_name for command in leaves(server)}
    assert CLICKS.keys() | EXPLORING_VERBS | PRIVATE_VERBS | PANEL_VERBS == VERBS.keys()


@pytest.mark.parametrize("who", sorted(ANYONE))
async def test_commands(ambush, who):
    person = getattr(ambush, who)
    for command, cases in CASES.items():
        for options, allowed in cases:
            options = {key: ambush.cy if value == "cy" else value for key, value in options.items()}
            async with trial(ambush) as changed:
                answer = await person.slash(ambush.channel, command, **options)
                if command in ("travel", "room open") and who in allowed:
                    await ambush.pick(person, answer.response.message, "Leave them behind")
                await ambush.env.advance_time(2)
                assert changed() == (who in allowed), (command, options)
    await assert_no_leak(ambush, who)
    assert (await ambush.bot.servers.settings.get(ambush.guild.id)).rerolls == 1
    assert await ambush.bot.servers.books.names(ambush.guild.id) == []


@pytest.mark.parametrize("who", sorted(ANYONE))
@pytest.mark.parametrize("verb", CLICKS)
async def test_buttons_and_menus(ambush, who, verb):
    if verb == "all":
        await ambush.type(ambush.ref, "initiative", mode="off")
        await ambush.type(ambush.ref, "tick")
    if verb == "rooms":
        await ambush.type(ambush.ref, "room upload", file=("Zyxx.md", b"## 1. Zyxx\n7919"))
        asked = await ambush.type(ambush.ref, "room open", name="1")
        await ambush.pick(ambush.ref, asked, "Leave them behind")
    if verb == "decide":
        await ambush.type(ambush.ref, "actor add", name="Blob", count=110, hp="9")
        spell = {"spell": "fire ball", "actor": "Ogre", "target": "Blobs", "level": 3}
        await ambush.type(ambush.ref, "cast", **spell)
    if verb == "react":
        await ambush.type(ambush.ref, "attack", actor="Zyxx", target="Ann", damage="3", rolled=20)
    async with trial(ambush) as changed:
        await use_control(ambush, getattr(ambush, who), verb)
        assert changed() == (who in CLICKS[verb])
    await assert_no_leak(ambush, who)


@pytest.mark.parametrize("who", ["cy", "ann"])
@pytest.mark.soak
async def test_autocomplete_offers_no_secret(ambush, who):
    offered = set()
    for command in leaves(ambush):
        names = {option.name for option in command.parameters}
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            for filled in ({}, dict.fromkeys({"target", "actor"} & names - {option}, "Zyxx")):
                offered.update(
                    await ambush.offered(
                        getattr(ambush, who), command.qualified_name, option, **filled
                    )
                )
    assert "Ogre" in offered and not [s for s in SECRETS for choice in offered if s in choice]
    assert "Zyxx" in await ambush.offered(ambush.ref, "damage", "target")


@pytest.mark.parametrize("who", sorted(ANYONE))
async def test_naming_a_hidden_actor_is_never_answered_in_public(ambush, who):
    for command, cases in CASES.items():
        for option in {"target", "actor"} & cases[0][0].keys():
            options = cases[0][0] | {option: "Zyxx"}
            async with trial(ambush) as changed:
                answer = await ambush.type(getattr(ambush, who), command, **options)
                assert answer.private and (who == "ref" or not changed()), command


async def walk_panels(server, who, tap):
    """Calls `tap` on each control of a person's panel, and of each panel that one leads to."""
    thumb, seen, paths = Thumb(server, who), set(), [()]
    while paths:
        path = paths.pop()
        async with trial(server) as changed:
            await thumb.press("Act", server.tracker)
            for step in path:
                await tap(thumb.panel, *step)
            if changed() or not thumb.panels:
                continue
            for control in controls(thumb.panel):
                values = [option.value for option in getattr(control, "options", ())]
                every = verb_of(control) in ("deed", "spell") and values
                for value in every or values[:1] + values[-1:] or [None]:
                    kind = verb_of(control), value if every else bool(value)
                    if kind not in seen and not control.disabled:
                        seen.add(kind)
                        paths.append((*path, (control.custom_id, value)))
    return {verb for verb, _ in seen}


@pytest.fixture(params=["small", "crowded"])
async def armed_ambush(ambush, request):
    """Everyone has a second weapon, a second actor and many spells, and the Ogre a secret count."""
    await ambush.type(ambush.ref, "actor add", name="Pip", hp="9", player=ambush.bo)
    await ambush.type(ambush.ref, "actor edit", target="Bo, Ogre", weapon="sword, sling")
    caster = {"class": "cleric", "level": 9}
    await ambush.type(ambush.ref, "actor edit", target="Bo, Ogre", **caster)
    await ambush.type(ambush.ref, "counter", name="charges", target="Ogre", set="7918")
    await ambush.type(ambush.ref, "party", order="Ann, Bo")
    await ambush.type(ambush.ref, "place", target="Ogre", at="10")
    if request.param == "crowded":
        await ambush.type(ambush.cy, "join", hp="5")
        await ambush.type(ambush.ref, "actor add", name="Zyxx", count=100, hidden=True)
        room = limits.ACTORS - len(await ambush.actors())
        await ambush.type(ambush.ref, "actor add", name="Ogre", count=room, initiative="-5")
    return ambush


@pytest.mark.soak
async def test_no_panel_of_a_players_shows_a_secret(armed_ambush):
    server, bo = armed_ambush, armed_ambush.bo

    async def tap(panel, id, value):
        await (bo.select(panel, [value], custom_id=id) if value else bo.click(panel, custom_id=id))
        await server.env.advance_time(2)
        for shown in Thumb(server, bo).panels:
            words = await seen_in(shown)
            assert not [secret for secret in SECRETS if secret in words]

    assert await walk_panels(server, bo, tap) == PANEL_VERBS - EXPLORING_VERBS - {
        "side",
        "revert",
        "flee",
    }
    await assert_no_leak(server, "bo")


async def test_a_bystander_gets_no_panel(ambush):
    answer = await ambush.click(ambush.cy, ambush.tracker, "Act")
    assert answer.private and not controls(answer) and "/join" in answer


async def test_what_a_referee_taps_for_a_hidden_actor_stays_secret(armed_ambush):
    ref = Thumb(armed_ambush, armed_ambush.ref)
    await ref.act()
    await ref.choose("actor", "Zyxx")
    assert "7919" in ref.reads
    await ref.tap("Ann")
    await assert_no_leak(armed_ambush, "ref")


@pytest.mark.parametrize("verb", sorted(PANEL_VERBS - EXPLORING_VERBS))
@pytest.mark.soak
async def test_a_panel_gives_nothing_to_someone_who_is_no_longer_the_referee(armed_ambush, verb):
    server, cy = armed_ambush, Thumb(armed_ambush, armed_ambush.cy)
    await server.type(server.cy, "join", hp="5")
    await server.type(server.ref, "encounter referee", user=server.cy)
    await cy.act()
    await cy.choose("actor", "Ogre")
    if verb in ("aim", "panel"):
        await cy.choose("deed", "Zap")
    await server.type(server.ref, "encounter referee", user=server.cy)
    control = next(each for each in controls(cy.panel) if verb_of(each) == verb)
    async with trial(server) as changed:
        if options := getattr(control, "options", None):
            await server.cy.select(cy.panel, [options[0].value], custom_id=control.custom_id)
        else:
            await server.cy.click(cy.panel, custom_id=control.custom_id)
        assert not changed()
    shown = await seen_in(cy.panel)
    assert "### Cy" in shown and not [secret for secret in SECRETS if secret in shown]
