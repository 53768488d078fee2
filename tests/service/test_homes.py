"""A character has one home on its server, and takes everything with it."""

import asyncio
import sqlite3

import pytest
from msgspec import inspect
from msgspec.structs import asdict, replace

from bot.engine.actions.abilities.counter import Count
from bot.engine.actions.actors.add import AddActors
from bot.engine.actions.actors.remove import RemoveActor
from bot.engine.actions.actors.roster import Placement
from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.characters.join import Join
from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.save_character import DeleteCharacter, SaveCharacter
from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.combat.attack import Attack
from bot.engine.actions.conditions.add import AddCustomCondition, MadeUp
from bot.engine.actions.conditions.terms import Terms
from bot.engine.actions.core.base import Action
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.give import GiveGear
from bot.engine.actions.gear.take import Take
from bot.engine.actions.history.reroll import Reroll
from bot.engine.actions.history.undo import Redo, Undo
from bot.engine.actions.rooms.open import OpenRoom
from bot.engine.actions.rooms.save import SaveRoom
from bot.engine.mechanics.characters.resets import after_encounter
from bot.engine.model.events import Closed
from bot.engine.model.state import Actor, Fire
from bot.engine.refusal import Question
from bot.service.runner import Person
from tests.support.guild import BO, GUILD, QUICK, Guild
from tests.support.refusals import refused
from tests.support.service import ANN, REF

MILL, TOWER, CRYPT = 1, 2, 3
HOB = AddActors("Hob", numbers=Numbers(hp="5", ac="11"), placement=Placement("party"))


@pytest.fixture
async def guild(database):
    """Ann, a fighter with 11 of 18 hit points, is in a running encounter at the mill."""
    guild = Guild(database)
    await guild.start(MILL)
    await guild.join(MILL, "Ann", class_name="fighter", level=3, hp=18, ac=15)
    await guild.damage(MILL, "Ann", 7)
    return guild


async def wounds(guild, name="Ann"):
    home, actor = await guild.only(name)
    return home, actor.hp, actor.max_hp


async def test_gear_from_a_second_channel_is_there_in_the_first(guild):
    await guild.end(MILL)
    await guild.do(TOWER, ANN, Join(gear="rope, 30 gp"))
    await guild.end(TOWER)
    await guild.start(MILL, party=True)
    await guild.do(MILL, ANN, SaveCharacter())
    ann = (await guild.playing(MILL))["Ann"]
    assert (len(ann.gear), ann.coins, await wounds(guild)) == (1, {"gp": 30}, (MILL, 11, 18))
    assert ann.seat == (await guild.channel(MILL)).seats.by_user[ANN.id]


async def test_one_in_a_running_fight_leaves_it_only_if_asked_and_that_channel_is_told(guild):
    with pytest.raises(Question, match="in a running encounter in another channel"):
        await guild.join(TOWER)
    await guild.join(TOWER, pick="Leave")
    assert (await wounds(guild), await guild.playing(MILL)) == ((TOWER, 11, 18), {})
    assert [event.what for event in guild.service.told[-1].events()] == ["left"]


async def test_one_who_went_to_another_channel_and_came_back_is_in_the_recap_once(guild):
    await guild.join(TOWER, pick="Leave")
    await guild.join(MILL, pick="Leave")
    await guild.damage(MILL, "Ann", 2)
    (closed,) = (e for e in (await guild.end(MILL)).events() if isinstance(e, Closed))
    assert [(tally.who.name, tally.taken) for tally in closed.tallies] == [("Ann", 9)]


async def test_a_copy_is_a_second_character(guild):
    await guild.start(TOWER)
    await guild.join(TOWER, pick="Bring a copy")
    await guild.damage(TOWER, "Ann", 1)
    assert sorted((home, a.hp) for home, a in await guild.everyone()) == [(MILL, 11), (TOWER, 10)]


async def test_a_bare_join_takes_the_one_who_last_played_here(guild):
    await guild.end(MILL)
    await guild.join(TOWER, "Bea", hp=4)
    await guild.join(TOWER, "Ann")
    await guild.end(TOWER)
    await guild.join(MILL)
    assert list(await guild.playing(MILL)) == ["Ann"]
    with pytest.raises(Question, match="Which character"):
        await guild.join(CRYPT)


@pytest.mark.parametrize("ended", [False, True])
async def test_undo_never_changes_one_who_has_gone(guild, ended):
    await guild.do(MILL, REF, HOB)
    blow = await guild.do(MILL, REF, Attack("Ann", "Hob"))
    if ended:
        await guild.end(MILL)
    await guild.join(TOWER, pick="Leave")
    with refused("gone to another channel"):
        await guild.do(MILL, REF, Undo())
    with refused("has ended" if ended else "has since left"):
        await guild.do(MILL, REF, Reroll(blow.seq))
    assert await wounds(guild) == (TOWER, 11, 18)


async def test_undo_goes_on_where_it_does_not_concern_one_who_has_gone(guild):
    await guild.do(MILL, ANN, RemoveActor("Ann"))
    await guild.do(MILL, REF, AddActors("Door"))
    await guild.join(TOWER)
    await guild.do(MILL, REF, Undo())
    assert await guild.playing(MILL) == {}
    with refused("gone to another channel"):
        await guild.do(MILL, REF, Undo())


async def test_undoing_a_join_leaves_the_character_here_and_redo_brings_it_in(guild):
    await guild.end(MILL)
    await guild.start(TOWER)
    await guild.join(TOWER)
    await guild.do(TOWER, REF, Undo())
    assert (await wounds(guild), await guild.playing(TOWER)) == ((TOWER, 11, 18), {})
    await guild.do(TOWER, REF, Redo())
    assert list(await guild.playing(TOWER)) == ["Ann"]
    await guild.do(TOWER, REF, Undo())
    await guild.join(CRYPT)
    with refused("gone to another channel"):
        await guild.do(TOWER, REF, Redo())
    assert await wounds(guild) == (CRYPT, 11, 18)


async def test_a_duration_keeps_its_game_time_on_a_move(guild):
    await guild.upload(QUICK)
    await guild.do(MILL, REF, AddCustomCondition("Ann", "Lucky", MadeUp(), Terms(duration="6")))
    await guild.start(TOWER, rules="Quick")
    await guild.join(TOWER, pick="Leave")
    assert (await guild.playing(TOWER))["Ann"].conditions[0].ends == 12


@pytest.mark.parametrize("home", ["ended", "running", "none"])
async def test_channels_that_race_for_one_character_leave_exactly_one(guild, home):
    if home != "running":
        await guild.end(MILL)
    if home == "none":
        await guild.eraser.erase_channel(GUILD, MILL)
    rivals = range(TOWER, TOWER + 6)
    await asyncio.gather(*(guild.join(at, pick="Leave") for at in rivals))
    at, *hit_points = await wounds(guild)
    assert hit_points == [11, 18]
    assert [each for each in (MILL, *rivals) if await guild.playing(each)] == [at]


async def test_two_channels_swap_characters_at_once(guild):
    await guild.join(TOWER, "Bo", who=BO, hp=5)
    swaps = guild.join(TOWER, pick="Leave"), guild.join(MILL, who=BO, pick="Leave")
    await asyncio.wait_for(asyncio.gather(*swaps), 30)
    assert (await wounds(guild), await wounds(guild, "Bo")) == ((TOWER, 11, 18), (MILL, 5, 5))


async def test_a_move_whose_arrival_cannot_be_stored_leaves_the_character_at_home(guild):
    await guild.database.run(
        f"""CREATE TEMP TRIGGER full BEFORE INSERT ON records WHEN NEW.channel = {TOWER}
        BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"""
    )
    with pytest.raises(sqlite3.IntegrityError):
        await guild.join(TOWER, pick="Leave")
    assert (await wounds(guild), list(await guild.playing(MILL))) == ((MILL, 11, 18), ["Ann"])


async def test_a_sheet_is_seen_from_any_channel_and_a_change_brings_it_there(guild):
    sheet = await guild.do(TOWER, ANN, ShowSheet())
    with refused("Do that there"):
        await guild.edit(TOWER, "Ann", ac=16)
    await guild.end(MILL)
    assert await wounds(guild) == (MILL, 11, 18)
    with refused("Nobody here is called"):
        await guild.do(TOWER, BO, ShowSheet("Ann"))
    await guild.edit(TOWER, sheet.actor.name, hp=20)
    assert await wounds(guild) == (TOWER, 13, 20)
    await guild.do(TOWER, ANN, Undo())
    assert await wounds(guild) == (TOWER, 11, 18)


@pytest.mark.parametrize("ended", [False, True])
async def test_a_thread_brings_its_parents_party_which_then_comes_back(guild, ended):
    await guild.do(MILL, REF, HOB)
    if ended:
        await guild.end(MILL)
    (await guild.channel(TOWER)).parent = MILL
    await guild.start(TOWER, party=True, pick="Take them")
    await guild.damage(TOWER, "Hob", 1)
    await guild.end(TOWER)
    if not ended:
        await guild.end(MILL)
    await guild.eraser.erase_channel(GUILD, TOWER)
    await guild.start(MILL, party=True)
    assert {name: a.hp for name, a in (await guild.playing(MILL)).items()} == {"Ann": 11, "Hob": 4}


async def test_a_stranger_cannot_take_a_party_out_of_its_fight(guild):
    (await guild.channel(TOWER)).parent = MILL
    await guild.start(TOWER, party=True, who=Person(99, "Stranger"))
    assert (await guild.playing(TOWER), await wounds(guild)) == ({}, (MILL, 11, 18))


async def test_the_party_is_shown_with_those_who_play_elsewhere(guild):
    await guild.do(MILL, REF, HOB)
    await guild.end(MILL)
    await guild.join(TOWER)
    members = (await guild.do(MILL, BO, ShowParty())).members
    assert [(each.actor.name, each.playing_in) for each in members] == [("Hob", 0), ("Ann", TOWER)]


async def test_erasing_ended_encounters_and_deleted_channels_loses_no_character(guild):
    await guild.join(TOWER, "Bo", who=BO, hp=5)
    await guild.end(TOWER)
    await guild.servers.departures.note_deleted(MILL, 1)
    await guild.eraser.erase_ended(GUILD)
    guild.restart()
    assert (await wounds(guild), await wounds(guild, "Bo")) == ((0, 11, 18), (TOWER, 5, 5))
    await guild.join(CRYPT)
    assert await wounds(guild) == (CRYPT, 11, 18)


async def test_erasing_a_user_takes_all_their_characters_but_one_in_a_fight(guild):
    await guild.do(CRYPT, ANN, SaveCharacter("Unplayed", Numbers(hp="3")))
    await guild.join(TOWER, "Bea", hp=4)
    await guild.join(TOWER, "Bo", who=BO, hp=5)
    await guild.end(TOWER)
    await guild.eraser.erase_user(ANN.id)
    assert sorted(actor.name for _, actor in await guild.everyone()) == ["Ann", "Bo"]
    assert await guild.servers.characters.of_user(GUILD, ANN.id) == []
    assert '"Bea"' not in str(await guild.database.run("SELECT state FROM states"))


async def test_one_in_a_running_fight_is_not_deleted(guild):
    for at in (MILL, TOWER):
        with refused("/actor remove first"):
            await guild.do(at, ANN, DeleteCharacter("Ann"))


# What is the channel's or the encounter's to say. Every other field of an actor must last.
LOCAL = {"id", "seat", "rank", "benched", "joined"}
NOT_MARKED = {*LOCAL, "hidden", "away", "spent", "sealed", "brings"}


class Mark(Action, frozen=True, tag="mark, in a test"):
    """Gives Ann a value in every field, including any that is added later."""

    def run(self, ctx):
        (ann,) = ctx.actors.values()
        fields = (each for each in inspect.type_info(Actor).fields if each.name not in NOT_MARKED)
        marks = {each.name: sample(each.type) for each in fields if not getattr(ann, each.name)}
        ctx.actors[ann.id] = replace(ann, **marks | {"fire": Fire(6, fuel=3)})


def sample(kind):
    """Some value of this type."""
    match kind:
        case inspect.UnionType():
            return sample(next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
        case inspect.StructType():
            return kind.cls(**{f.name: sample(f.type) for f in kind.fields if f.required})
        case inspect.DictType():
            return {sample(kind.key_type): sample(kind.value_type)}
        case inspect.VarTupleType():
            return (sample(kind.item_type),)
    return {inspect.BoolType: True, inspect.IntType: 7, inspect.StrType: "gp"}[type(kind)]


async def by_party(guild):
    await guild.end(MILL)
    await guild.start(MILL, party=True)


async def by_sitting_out(guild):
    await guild.do(MILL, ANN, RemoveActor("Ann"))
    for rules in ("5e", "ose"):
        await guild.end(MILL)
        await guild.start(MILL, rules)
    await guild.join(MILL)


async def by_moving(guild):
    await guild.join(TOWER, pick="Leave")


async def by_an_undone_change(guild):
    await guild.end(MILL)
    await guild.edit(TOWER, "Ann", ac=3)
    await guild.do(TOWER, ANN, Undo())
    await guild.join(TOWER)


async def by_erasing_its_home(guild):
    await guild.eraser.erase_channel(GUILD, MILL)
    await guild.join(TOWER)


async def by_deleting_and_restoring(guild):
    await guild.end(MILL)
    deleted = await guild.do(TOWER, ANN, DeleteCharacter("Ann"))
    assert await guild.everyone() == []
    keeper = guild.service.runner.keeper
    assert await keeper.formers(GUILD, ANN.id) == [deleted.former]
    await keeper.keep(GUILD, ANN.id, deleted.former)
    await guild.join(MILL)


async def by_a_copy(guild):
    await guild.join(TOWER, pick="Bring a copy")


ROUTES = [function for name, function in dict(globals()).items() if name.startswith("by_")]


@pytest.mark.parametrize("route", ROUTES)
async def test_no_route_drops_a_lasting_field(guild, route):
    await guild.do(MILL, REF, Count("gold", "Ann", set="250"))
    await guild.do(MILL, REF, AddCustomCondition("Ann", "Lucky", MadeUp(), Terms(duration="6")))
    await guild.do(MILL, REF, Mark())
    before = (await guild.playing(MILL))["Ann"]
    await route(guild)
    guild.restart()
    after = (await guild.playing(TOWER) or await guild.playing(MILL))["Ann"]

    def lasting(actor):
        actives = tuple(replace(each, giver=0) for each in actor.conditions)
        fields = asdict(replace(after_encounter(actor), conditions=actives, key=""))
        return {name: value for name, value in fields.items() if name not in LOCAL}

    assert lasting(after) == lasting(before)
    assert (after.key == before.key) == (route is not by_a_copy)


async def test_opened_rooms_go_with_the_party_even_through_an_undo(guild):
    await guild.do(MILL, REF, SaveRoom("Well", "Monsters: Ogre"))
    await guild.do(MILL, REF, OpenRoom("Well"))
    await guild.end(MILL)
    (await guild.channel(TOWER)).parent = MILL
    await guild.start(TOWER, party=True)
    await guild.do(TOWER, REF, Undo())
    await guild.start(TOWER, party=True)
    with pytest.raises(Question, match="opened in another channel"):
        await guild.do(TOWER, REF, OpenRoom("Well"))
    await guild.do(TOWER, REF, OpenRoom("Well"), pick="Only show")
    assert list(await guild.playing(TOWER)) == ["Ann"]


async def test_one_who_is_not_with_the_party_cannot_take_its_treasure(guild):
    await guild.do(MILL, ANN, AddGear("30 gp"))
    await guild.do(MILL, ANN, GiveGear("30 gp", "party"))
    await guild.do(MILL, BO, SaveCharacter("Di", Numbers(hp="4")))
    with refused("not with this party"):
        await guild.do(MILL, BO, Take("all"))
    await guild.end(MILL)
    await guild.do(MILL, ANN, Take("all"))
    assert (await guild.only())[1].coins == {"gp": 30}


async def test_one_from_another_channel_stays_as_it_was_when_the_game_is_changed(guild):
    await guild.join(TOWER, pick="Leave")
    await guild.start(TOWER, "5e", pick="Go on")
    assert sorted(actor.sheet.class_name for _, actor in await guild.everyone()) == ["", "fighter"]
