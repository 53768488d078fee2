"""What goes with a character to another channel: its secrets, experience, rank and treasure."""

import pytest

from bot.client import history
from bot.engine.actions.actors.add import AddActors
from bot.engine.actions.actors.remove import RemoveActor
from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.conditions.add import AddCondition
from bot.engine.actions.core.base import Member
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.start_and_end import ChangeReferee, EndEncounter
from bot.engine.actions.gear.drop import Drop
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.gear.take import Take
from bot.engine.actions.history.undo import Redo, Undo
from bot.engine.actions.places.order import SetOrder
from bot.engine.actions.time.explore import Explore
from bot.engine.actions.time.rest import TakeRest
from bot.engine.actions.time.travel import Journey
from bot.engine.actions.treasure.divide import Divide
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.actions.treasure.xp import GiveXp
from bot.engine.model.events import Joined
from bot.engine.refusal import Question
from bot.service.runner import Person
from tests.support.guild import BO, GUILD, Guild
from tests.support.service import ANN, REF

MILL, TOWER = 1, 2


@pytest.fixture
async def guild(database):
    """Ann is in a running encounter at the mill."""
    guild = Guild(database)
    await guild.start(MILL)
    await guild.join(MILL, "Ann", class_name="fighter", hp=18)
    return guild


async def with_secrets(guild):
    await guild.do(MILL, REF, AddLoot("chainmail -1"))
    await guild.do(MILL, ANN, Take("all"))
    await guild.do(MILL, ANN, Ready((await guild.playing(MILL))["Ann"].gear[0].look))
    await guild.do(MILL, REF, AddCondition("Ann", "lycanthropy"))
    return (await guild.playing(MILL))["Ann"]


def secrets(actor):
    return actor.gear, [active.name for active in actor.conditions], actor.sheet.ac


@pytest.mark.parametrize("how", ["Leave", "Bring a copy"])
@pytest.mark.parametrize("seated_first", [True, False])
async def test_a_player_cannot_referee_her_way_to_her_secrets(guild, how, seated_first):
    await with_secrets(guild)
    if seated_first:
        await guild.start(TOWER, who=ANN)
        assert "lycanthropy" not in (await guild.look(TOWER, ANN, ShowSheet())).lower()
    joined = await guild.join(TOWER, pick=how)
    if not seated_first:
        await guild.start(TOWER, who=ANN)
    assert secrets((await guild.playing(TOWER))["Ann"]) == ((), [], 10)
    told = export((await guild.channel(TOWER)).encounter, []) + repr(joined.outcomes).encode()
    assert b"lycanthropy" not in told.lower()
    assert b'"plus"' not in told


async def test_secrets_come_back_under_another_referee(guild):
    before = await with_secrets(guild)
    await guild.join(TOWER, pick="Leave")
    guild.restart()
    await guild.start(TOWER)
    assert secrets((await guild.playing(TOWER))["Ann"]) == secrets(before)


async def test_one_who_comes_back_with_the_party_is_announced_in_her_unrevealed_armour(guild):
    await with_secrets(guild)
    await guild.end(MILL)
    await guild.join(TOWER)
    await guild.end(TOWER)
    started = await guild.start(MILL, party=True)
    assert [e.armour for e in started.events() if isinstance(e, Joined)] == ["AC 5 [14]"]


async def test_a_referees_own_character_keeps_the_secrets_that_he_made(guild):
    await guild.join(MILL, "Hob", who=REF, hp=5)
    await guild.do(MILL, REF, AddCondition("Hob", "lycanthropy"))
    await guild.start(TOWER)
    await guild.join(TOWER, who=REF, pick="Leave")
    assert len((await guild.playing(TOWER))["Hob"].conditions) == 1


@pytest.mark.parametrize("left_first", [False, True])
async def test_experience_for_foes_is_given_before_a_move(guild, left_first):
    await guild.join(MILL, "Bo", who=BO, hp=5)
    await guild.do(MILL, REF, AddActors("Orc", numbers=Numbers(hp="1")))
    await guild.damage(MILL, "Orc", 1)
    if left_first:
        await guild.do(MILL, ANN, RemoveActor("Ann"))
    await guild.join(TOWER, pick="Leave")
    await guild.end(MILL)
    assert [(await guild.only(name))[1].xp for name in ("Ann", "Bo")] == [5, 5]


async def to_a_thread(guild, who=REF):
    await guild.join(MILL, "Bo", who=BO, hp=5)
    await guild.do(MILL, REF, SetOrder("Bo / Ann"))
    await guild.do(MILL, REF, AddLoot("600 gp"))
    await guild.end(MILL)
    (await guild.channel(TOWER)).parent = MILL
    await guild.start(TOWER, party=True, who=who)


async def chests(guild):
    parties = [(await guild.channel(at)).encounter.party for at in (MILL, TOWER)]
    return [
        (party.treasure.coins.get("gp", 0), 100 * party.found.coins.get("gp", 0))
        for party in parties
    ]


@pytest.mark.parametrize("deleted", [False, True])
async def test_the_order_and_the_treasure_go_to_a_thread_and_back(guild, deleted):
    await to_a_thread(guild)
    await guild.do(TOWER, REF, Undo())
    await guild.start(TOWER, party=True)
    guild.restart()
    assert {a.name: a.rank for a in (await guild.playing(TOWER)).values()} == {"Bo": 1, "Ann": 2}
    assert await chests(guild) == [(0, 0), (600, 60_000)]
    await guild.end(TOWER)
    if deleted:
        await guild.eraser.erase_channel(GUILD, TOWER)
    await guild.start(MILL, party=True)
    assert await chests(guild) == [(600, 60_000), (0, 0)]


async def test_the_treasure_can_be_divided_after_the_move_to_a_thread_is_undone(guild):
    await to_a_thread(guild)
    await guild.do(TOWER, REF, Undo())
    await guild.do(MILL, REF, Divide())
    await guild.start(MILL, party=True)
    assert [a.coins for a in (await guild.playing(MILL)).values()] == [{"gp": 300}] * 2
    assert await chests(guild) == [(0, 0), (0, 0)]


async def test_only_its_referee_takes_the_treasure_along(guild):
    await to_a_thread(guild, who=ANN)
    assert await chests(guild) == [(600, 60_000), (0, 0)]


async def visit_the_tower(guild):
    await guild.join(MILL, "Bo", who=BO, hp=5)
    await guild.do(MILL, REF, SetOrder("Bo / Ann"))
    await guild.end(MILL)
    await guild.join(TOWER)
    assert (await guild.only())[1].rank == 0


@pytest.mark.parametrize("with_the_party", [False, True])
async def test_one_who_comes_back_has_her_old_rank(guild, with_the_party):
    await visit_the_tower(guild)
    await guild.do(TOWER, ANN, SetOrder("Ann"))
    await guild.end(TOWER)
    guild.restart()
    await (guild.start(MILL, party=True) if with_the_party else guild.join(MILL))
    assert (await guild.only())[1].rank == 2


async def test_an_order_that_was_given_without_her_leaves_her_no_rank(guild):
    await visit_the_tower(guild)
    await guild.do(MILL, REF, SetOrder("Bo"))
    await guild.join(MILL, pick="Leave")
    assert (await guild.only())[1].rank == 0


TIRING = pytest.mark.parametrize(
    ("step", "until_due", "tired"), [(Explore(), 5, "weary"), (Journey("road"), 6, "footsore")]
)


async def go_on(guild, channel, step, times=1):
    """Passes turns or days, and gives the conditions that Ann then has."""
    await guild.do(channel, REF, Explore(chance="off"))
    for _ in range(times):
        await guild.do(channel, REF, step)
    return [active.name for active in (await guild.playing(channel))["Ann"].conditions]


@TIRING
async def test_a_rest_in_another_channel_counts(guild, step, until_due, tired):
    await go_on(guild, MILL, step, until_due)
    await guild.end(MILL)
    await guild.start(TOWER)
    await guild.join(TOWER)
    await guild.do(TOWER, REF, TakeRest("day"))
    await guild.end(TOWER)
    await guild.start(MILL, party=True)
    assert await go_on(guild, MILL, step, until_due) == []
    assert await go_on(guild, MILL, step) == [tired]


@TIRING
async def test_another_channel_is_no_rest(guild, step, until_due, tired):
    assert await go_on(guild, MILL, step, until_due) == []
    await guild.end(MILL)
    await guild.start(TOWER)
    await guild.join(TOWER)
    assert await go_on(guild, TOWER, step) == [tired]


@pytest.mark.parametrize("action", [Divide(), GiveXp("100"), TakeRest("1 day")])
async def test_the_referee_is_asked_before_one_who_plays_elsewhere_is_left_out(guild, action):
    await guild.do(MILL, REF, AddLoot("500 gp"))
    await visit_the_tower(guild)
    with pytest.raises(Question, match="elsewhere: Ann"):
        await guild.do(MILL, REF, action)
    await guild.do(MILL, REF, action, pick="Go on")
    assert (await guild.only())[1].xp == 0


async def test_party_in_a_new_thread_shows_who_would_come(guild):
    await guild.end(MILL)
    (await guild.channel(TOWER)).parent = MILL
    (member,) = (await guild.do(TOWER, REF, ShowParty())).members
    assert (member.actor.name, member.sits_out) == ("Ann", False)


@pytest.mark.parametrize("threads", [(TOWER,), (TOWER, 3)])
async def test_a_player_cannot_take_the_party_to_a_thread_to_read_its_secrets(guild, threads):
    before = await with_secrets(guild)
    await guild.join(MILL, "Bo", who=BO, hp=5)
    await guild.end(MILL)
    for thread in threads:
        (await guild.channel(thread)).parent = MILL
        started = await guild.start(thread, party=True, who=BO)
        assert secrets((await guild.playing(thread))["Ann"]) == ((), [], 10)
        assert "lycanthropy" not in repr(started.outcomes).lower()
        await guild.do(thread, BO, EndEncounter())
    await guild.start(MILL, party=True)
    assert secrets((await guild.playing(MILL))["Ann"]) == secrets(before)
    await guild.end(MILL)
    sheet = await guild.look(TOWER, BO, ShowSheet("Ann"))
    assert "lycanthropy" not in sheet.lower()


async def test_the_parents_referee_keeps_the_secrets_in_a_thread(guild):
    before = await with_secrets(guild)
    await to_a_thread(guild)
    assert secrets((await guild.playing(TOWER))["Ann"]) == secrets(before)


@pytest.mark.parametrize(("pick", "xp", "left"), [("Only", 1000, 0), ("The whole", 0, 100_000)])
async def test_the_referee_says_who_shares_what_a_side_trip_found(guild, pick, xp, left):
    await guild.join(MILL, "Bo", who=BO, hp=5, class_name="thief")
    await guild.do(MILL, REF, AddLoot("10 gp"))
    await guild.end(MILL)
    await guild.join(TOWER, who=BO)
    await guild.start(TOWER)
    await guild.do(TOWER, REF, AddLoot("1000 gp"))
    await guild.do(TOWER, BO, Take("all"))
    await guild.end(TOWER)
    with pytest.raises(Question, match="1,000 gp, which Bo found"):
        await guild.start(MILL, party=True)
    await guild.start(MILL, party=True, pick=pick)
    party = await guild.playing(MILL)
    assert (party["Ann"].xp or 0, party["Bo"].xp or 0) == (0, xp)
    assert await chests(guild) == [(10, 1000 + left), (0, 0)]
    assert ("experience of 1,010 gp" in await guild.look(MILL, REF, ShowParty())) == bool(left)


async def with_secrets_everywhere(guild):
    """Ann has hers, a cursed sword lies about and a potion is in the treasure. Bo plays too."""
    await with_secrets(guild)
    await guild.join(MILL, "Bo", who=BO, hp=5)
    await guild.do(MILL, REF, AddLoot("sword -1"))
    await guild.do(MILL, BO, Take("all"))
    await guild.do(MILL, BO, Drop("all"))
    await guild.do(MILL, REF, AddLoot("potion of poison"))
    before = await all_secrets(guild)
    await guild.end(MILL)
    return before


async def all_secrets(guild, at=MILL):
    now = (await guild.channel(at)).encounter
    lying = [stack for pile in now.ground for stack in pile.things.gear]
    return secrets((await guild.playing(at))["Ann"]), list(now.party.treasure.gear), lying


async def log_of(guild, who, at=MILL):
    channel = await guild.channel(at)
    ctx = await guild.service.runner.context(channel, who)
    return (await history.log(guild.service.records, channel, ctx, 10**6)).file[1].lower()


async def by_starting(guild, who):
    await guild.start(MILL, party=True, who=who)


async def by_adding_a_monster(guild, who):
    await guild.join(MILL)
    await guild.do(MILL, who, AddActors("Orc", numbers=Numbers(hp="1")))


async def by_naming_what_was_open(guild, who):
    await guild.join(MILL)
    await guild.start(MILL, party=True, who=who)


@pytest.mark.parametrize("who", [ANN, BO])
@pytest.mark.parametrize("route", [by_starting, by_adding_a_monster, by_naming_what_was_open])
async def test_a_player_who_referees_the_partys_channel_learns_no_secret(guild, route, who):
    before = await with_secrets_everywhere(guild)
    await route(guild, who)
    assert await all_secrets(guild) == (((), [], 10), [], [])
    assert b"lycanthropy" not in await log_of(guild, who)
    await guild.do(MILL, who, Undo())
    assert (await guild.channel(MILL)).seats.by_user[who.id] not in (
        (await guild.channel(MILL)).encounter.referees
    )
    await guild.do(MILL, who, Redo())
    await guild.do(MILL, who, EndEncounter())
    guild.restart()
    await guild.start(MILL, party=True, who=BO if who is ANN else ANN)
    assert await all_secrets(guild) == (((), [], 10), [], [])
    await guild.do(MILL, BO if who is ANN else ANN, EndEncounter())
    await guild.start(MILL, party=True)
    assert await all_secrets(guild) == before


@pytest.mark.parametrize("route", [by_starting, by_adding_a_monster])
@pytest.mark.parametrize("who", [REF, Person(99, "Guest")])
async def test_a_referee_who_does_not_play_in_the_party_has_its_secrets(guild, route, who):
    before = await with_secrets_everywhere(guild)
    await route(guild, who)
    assert await all_secrets(guild) == before


async def test_players_who_take_turns_to_referee_each_keep_their_own_secrets(guild):
    await with_secrets_everywhere(guild)
    await guild.start(MILL, party=True, who=BO)
    await guild.do(MILL, BO, AddLoot("wand of cold"))
    await guild.do(MILL, ANN, Take("all"))
    for last, who, known in ((BO, ANN, []), (ANN, BO, ["wand of cold"])):
        await guild.do(MILL, last, EndEncounter())
        await guild.start(MILL, party=True, who=who)
        assert [stack.name for stack in (await guild.playing(MILL))["Ann"].gear] == known


@pytest.mark.parametrize("refereed_at_home", [False, True])
async def test_a_fellow_player_learns_nothing_in_a_channel_of_his_own(guild, refereed_at_home):
    await with_secrets_everywhere(guild)
    if refereed_at_home:
        await guild.start(MILL, who=BO)
    await guild.start(TOWER, who=BO)
    await guild.join(TOWER)
    assert secrets((await guild.playing(TOWER))["Ann"]) == ((), [], 10)


async def test_with_manage_server_a_player_can_take_over_the_secrets(guild):
    before, bo = await with_secrets_everywhere(guild), Person(BO.id, "Bo", manages_server=True)
    await guild.start(MILL, party=True, who=bo)
    assert await all_secrets(guild) != before
    await guild.do(MILL, bo, ChangeReferee(Member(BO.id, "Bo")))
    assert await all_secrets(guild) == before
