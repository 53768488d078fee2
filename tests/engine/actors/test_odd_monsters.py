"""Gazes, charms, oozes and lycanthropes, at the moment when their rules apply."""

import pytest
from msgspec.structs import replace

from bot.engine.actions.controls.offers import TakeOffer
from bot.engine.actions.gear.add import AddGear
from bot.engine.model import events as ev
from bot.engine.refusal import Question, Refusal
from bot.render.posts.records import RecordRenderer
from tests.support.fight import REFEREE, Fight, Seeded, ann_against


def facing(name, count=1):
    fight = Fight()
    fight.join("Ann", hp=14, ac=14, level=9, numbers="D12 W13 P14 B15 S16")
    fight.add(name, count, dice=Seeded(1))
    return fight


def reminders(said):
    return " ".join(event.text for event in said.events(ev.Reminded))


def attackers(said):
    return {event.who.name for event in said.events(ev.Attacked)}


@pytest.mark.parametrize("gazer", ["Basilisk", "Medusa"])
def test_a_mirror_keeps_a_gaze_off_for_1_to_hit(gazer):
    fight = facing(gazer)
    fight.do(AddGear("sword, mirror", "Ann"))
    fight.use("Ann", "avert eyes")
    fight.use("Ann", "mirror")
    assert not fight["Ann"].spent_in(fight.encounter.round).times("main-act")
    said = fight.attack("Ann", gazer, dice=[2])
    assert (fight.has("Ann"), said.asked) == (["using a mirror"], [20])
    assert "-1" in said.text.replace("−", "-")


def test_two_equal_penalties_are_not_told_as_one():
    fight = facing("Medusa")
    fight.give("Ann", "using a mirror")
    fight.give("Ann", "dazzled")
    assert "-1 each: " in fight.attack("Ann", "Medusa", dice=[2])


def test_a_gaze_with_no_target_asks_whom_and_can_be_turned_on_its_owner():
    fight = facing("Medusa")
    with pytest.raises(Question, match="on whom"):
        fight.use("Medusa", "gaze")
    fight.use("Medusa", "gaze", "Medusa", dice=[1])
    assert fight.has("Medusa") == ["petrified"]


def test_polymorph_others_with_no_target_is_not_cast_on_the_caster():
    fight = facing("Ogre")
    with pytest.raises(Question, match="on whom"):
        fight.cast("Ann", "polymorph others")


@pytest.mark.parametrize(("monster", "dice"), [("Basilisk", [2]), ("Medusa", [])])
def test_the_surprised_meet_a_basilisks_gaze(monster, dice):
    fight = facing(monster)
    fight.give("Ann", "surprised", dice=dice)
    assert ("petrified" in fight.has("Ann")) == bool(dice)


def test_a_basilisk_reminds_of_its_gaze_while_anyone_could_meet_it():
    fight = facing("Basilisk")
    assert "Gaze" in reminders(fight.tick())
    fight.use("Ann", "avert eyes")
    assert not reminders(fight.tick())


@pytest.mark.parametrize(("faces", "attacks"), [((1, 1), True), ((3, 4), False), ((5, 5), False)])
def test_all_attack_follows_what_confusion_has_rolled_for_one_round(faces, attacks):
    fight = facing("Orc", 2)
    fight.edit("Ann", hp=99, ac=1)
    fight.cast("Ann", "confusion", "Orc 1", dice=Seeded(1))
    fight.tick(dice=faces)
    said = fight.all_attack("Orc 1", dice=[19, 1] * (1 + attacks))
    assert attackers(said) == ({"Orc 1", "Orc 2"} if attacks else {"Orc 2"})
    fight.tick(dice=[1, 1])
    assert fight.has("Orc 1") == ["befuddled"]


@pytest.mark.parametrize(("source", "turns"), [(None, False), ("Ann", False), ("Orc 2", True)])
def test_going_for_the_casters_side_is_against_its_own_only_if_a_friend_cast_it(source, turns):
    fight = facing("Orc", 2)
    fight.give("Orc 1", "befuddled", source=source)
    fight.tick(dice=[1, 1])
    assert ("against its own" in fight.has("Orc 1")) == turns


def test_all_attack_leaves_the_charmed_out_and_the_referee_can_still_run_them():
    fight = facing("Orc", 2)
    fight.cast("Ann", "charm person", "Orc 1", dice=[2])
    assert attackers(fight.all_attack("Orc 1", dice=[19, 1])) == {"Orc 2"}
    fight.damage("Orc 2", 99)
    with pytest.raises(Refusal, match="Orc 1 is Charmed"):
        fight.all_attack("Orc 1")
    assert attackers(fight.attack("Orc 1", "Ann", dice=[19, 1])) == {"Orc 1"}


@pytest.mark.parametrize(
    ("monster", "type", "divides"),
    [
        ("Black Pudding", "cold", True),
        ("Black Pudding", "fire", False),
        ("Ochre Jelly", "lightning", True),
        ("Ochre Jelly", "acid", False),
        ("Ochre Jelly", "cold", False),
    ],
)
def test_damage_that_divides_a_monster_says_so(monster, type, divides):
    assert ("splits" in reminders(facing(monster).damage(monster, 3, type))) == divides


@pytest.mark.parametrize("monster", ["Black Pudding", "Ochre Jelly"])
def test_a_blow_divides_it_and_a_miss_does_not(monster):
    fight = facing(monster)
    assert "splits" in reminders(fight.attack("Ann", monster, weapon="sword", dice=[19, 3]))
    assert not reminders(fight.attack("Ann", monster, weapon="sword", dice=[1]))


def test_an_oozes_hit_tells_of_the_armour():
    assert "armour" in reminders(facing("Grey Ooze").attack("Grey Ooze", "Ann", dice=[19, 1, 1]))


def test_a_bite_past_half_offers_infection_to_the_referee_alone():
    fight = facing("Werewolf")
    assert not fight.attack("Werewolf", "Ann", dice=[19, 3, 4]).events(ev.Offered)
    said = fight.attack("Werewolf", "Ann", dice=[19, 1, 1])
    assert said.events(ev.Offered) and not any("Infect" in label for label in said.buttons)
    alone = replace(said.record.outcomes[-1], events=said.events(ev.Offered))
    post = RecordRenderer(REFEREE, {}).post(said.record, [alone])
    assert any("Infect" in control.label for control in post.controls)
    assert "infected" in said.referees_text and "infected" not in said
    taken = fight.take_offer(said, "Infect", dice=[5, 5])
    assert fight.has("Ann") == ["lycanthropy"] and not taken.text


@pytest.mark.parametrize(("monster", "ability"), [("Harpy", "song"), ("Nixie", "charm")])
def test_one_whom_a_band_has_charmed_harms_none_of_it_until_the_last_dies(monster, ability):
    fight = facing(monster, 3)
    fight.add("Orc", hp=9)
    fight.use(f"{monster} 1", ability, "Ann", dice=[2])
    with pytest.raises(Refusal, match="Charmed"):
        fight.attack("Ann", f"{monster} 2, Orc")
    assert fight.attack("Ann", "Orc", dice=[1]).asked == [20]
    assert not any("Break" in label for label in fight.damage(f"{monster} 1", 99).buttons)
    fight.take_offer(fight.damage(f"{monster} 2, {monster} 3", 99), "Break charm")
    assert fight.has("Ann") == []


def test_a_second_song_passes_over_the_charmed_and_says_why():
    fight = facing("Harpy", 2)
    fight.use("Harpy 1", "song", "Ann", dice=[2])
    with pytest.raises(Refusal, match="Ann is Charmed"):
        fight.use("Harpy 2", "song", "party")
    fight.join("Bo", hp=5, numbers="S16")
    assert fight.use("Harpy 2", "song", "party", dice=[2]).asked == [20]


def test_one_who_cannot_cast_is_not_asked_whom():
    fight = facing("Orc")
    fight.join("Bo", hp=5)
    fight.give("Ann", "petrified")
    with pytest.raises(Refusal, match="cannot cast") as refused:
        fight.cast("Ann", "bless")
    assert not isinstance(refused.value, Question)


def test_all_in_melee_with_a_basilisk_save_once_a_round():
    fight = facing("Basilisk")
    for name in "Bo", "Cy":
        fight.join(name, hp=14, ac=14, numbers="D12 W13 P14 B15 S16")
    for whom, at in ("Ann, Bo", 0), ("Cy", -5), ("Basilisk", 5):
        fight.place(whom, at)
    assert fight.attack("Ann", "Basilisk", dice=[1, 20]).asked == [20, 20]
    assert fight.attack("Basilisk", "Ann", dice=[1]).asked == [20]
    assert [event.who.name for event in fight.tick(dice=[1]).events(ev.Tested)] == ["Bo"]
    assert [event.who.name for event in fight.tick(dice=[20]).events(ev.Tested)] == ["Ann"]
    assert fight.has("Bo") == ["petrified"]


def test_an_archer_looks_at_a_medusa():
    fight = facing("Medusa")
    fight.attack("Ann", "Medusa", weapon="long bow", dice=[1, 1])
    assert fight.has("Ann") == ["petrified"]


def test_a_word_for_a_side_takes_in_a_felled_troll():
    fight = facing("Troll")
    fight.damage("Troll", "99", dice=[3, 3])
    fight.attack("Ann", "foes", weapon="torch", dice=[2])
    assert fight.has("Troll") == ["dead"]


def test_a_locust_spits_against_no_armour():
    fight = facing("Cave Locust")
    fight.attack("Cave Locust", "Ann", weapon="spit", dice=[9, 1])
    assert fight.has("Ann") == ["reeling"]


def test_a_rhagodessa_bites_the_held_with_no_roll_in_the_next_round():
    fight = facing("Rhagodessa")
    fight.attack("Rhagodessa", "Ann", dice=[1, 19])
    assert (fight["Ann"].hp, fight.has("Ann")) == (14, ["grabbed"])
    fight.tick()
    assert fight.attack("Rhagodessa", "Ann", dice=[2, 3]).asked == [8, 8]


def test_the_swallowed_go_with_the_monster_and_are_past_attack():
    fight = facing("Giant Sturgeon")
    fight.place("Ann", 0)
    fight.place("Giant Sturgeon", 5)
    fight.attack("Giant Sturgeon", "Ann", dice=[18, 1, 1, 20])
    with pytest.raises(Refusal, match="Swallowed"):
        fight.attack("Giant Sturgeon", "Ann")
    fight.move("Giant Sturgeon", feet=-20)
    assert fight["Ann"].place == 20
    # At -4, a 16 is just enough for the AC 12 of its belly.
    assert fight.attack("Ann", "Giant Sturgeon", dice=[16, 1]).events(ev.Attacked)[0].harm


@pytest.mark.parametrize(("gear", "hp"), [("leather armour", 12), ("sword", 10)])
def test_a_swarm_deals_double_to_the_unarmoured(gear, hp):
    fight = Fight()
    fight.join("Ann", hp=14)
    fight.do(AddGear(gear, "Ann"))
    fight.add("Insect Swarm (2 hd)", dice=Seeded(1))
    fight.attack("Insect Swarm", "Ann")
    assert fight["Ann"].hp == hp


@pytest.mark.parametrize(("is_surprised", "hp"), [(True, 8), (False, 11)])
def test_a_swoop_is_doubled_only_against_the_surprised(is_surprised, hp):
    fight = facing("Giant Hawk")
    if is_surprised:
        fight.give("Ann", "surprised")
    fight.use("Giant Hawk", "swoop", "Ann", dice=[17, 3])
    assert fight["Ann"].hp == hp


def test_a_robber_fly_is_proof_against_a_bees_poison():
    fight = facing("Robber Fly")
    fight.add("Killer Bee", dice=Seeded(1))
    assert not fight.attack("Killer Bee", "Robber Fly", dice=[19, 1]).events(ev.Tested)


def test_an_octopus_has_only_eight_tentacles_to_squeeze_with():
    fight = facing("Giant Octopus")
    fight.edit("Ann", hp=500)
    for _ in range(2):
        fight.attack("Octopus", "Ann", bonus=20, dice=Seeded(1))
    assert [each.level for each in fight["Ann"].conditions] == [8]


def test_a_crowd_with_no_saves_shares_a_line_and_every_verdict_can_be_given():
    fight = Fight()
    fight.join("Ann", hp=14, level=9)
    fight.add("Zed", 60, hp=99)
    said = fight.cast("Ann", "fire ball", "foes", dice=Seeded(1))
    assert said.text.count("Spells save") == 1
    fight.do(TakeOffer(said.record.post, ""), pick="Failed: Zed 60")
    assert fight["Zed 60"].hp < 99 == fight["Zed 59"].hp


def test_terror_ends_as_the_mummy_goes_out_of_sight():
    fight = ann_against("Mummy")
    fight.give("Ann", "terrified", source="Mummy")
    fight.edit("Mummy", hidden=True)
    assert fight.has("Ann") == []


@pytest.mark.parametrize(
    ("monster", "hold", "level", "blows"),
    [
        ("Giant Octopus", "in tentacles", 6, 3),
        ("Giant Octopus", "in tentacles", 8, 1),
        ("Giant Squid", "squeezed", 3, 8),
    ],
)
def test_tentacles_that_hold_make_no_attack(monster, hold, level, blows):
    fight = ann_against(monster)
    fight.give("Ann", hold, source=monster, level=level)
    assert len(fight.attack(monster, "Ann", dice=[1] * blows).events(ev.Attacked)) == blows


def test_a_routine_offers_infection_once():
    fight = ann_against("Werebear")
    fight.damage("Ann", "42")
    said = fight.attack("Werebear", "Ann", dice=[19, 1, 1, 19, 1, 1, 1, 1, 19, 1, 1])
    assert [event.label for event in said.events(ev.Offered)] == ["Infect"]


def test_the_table_is_told_why_a_leech_makes_no_attack():
    fight = ann_against("Giant Leech")
    fight.attack("Giant Leech", "Ann", dice=[19, 1])
    assert "cannot attack: Attached" in fight.attack("foes", "Ann")


def test_a_power_that_is_coming_back_is_not_said_to_be_unknown():
    fight = ann_against("Storm Giant")
    fight.give("Storm Giant", "gathering lightning")
    with pytest.raises(Refusal, match=r"cannot use Lightning bolt now.*once in 5 rounds"):
        fight.use("Storm Giant", "lightning bolt", "Ann")


def test_a_second_infection_does_not_put_off_the_change():
    fight = facing("Werewolf")
    fight.damage("Ann", 7)
    first = fight.attack("Werewolf", "Ann", dice=[19, 1, 1])
    fight.tick()
    second = fight.attack("Werewolf", "Ann", dice=[19, 1, 1])
    fight.take_offer(first, "Infect", dice=[6, 6])
    with pytest.raises(Refusal, match="no longer changes anything"):
        fight.take_offer(second, "Infect", dice=Seeded(1))


def test_lycanthropy_that_is_given_by_hand_takes_2d12_days():
    assert "12 days" in facing("Orc").give("Ann", "lycanthropy", dice=[5, 7]).referees_text


@pytest.mark.parametrize(("monster", "damage"), [("Black Pudding", "1d8"), ("Ochre Jelly", "1d6")])
def test_what_splits_off_is_a_monster_of_two_hit_dice(monster, damage):
    fight, small = facing(monster), f"Small {monster}"
    assert f"/actor add name:{small}" in reminders(fight.damage(monster, 3, "lightning"))
    fight.add(small, dice=[3, 4])
    sheet = fight[small].sheet
    assert (fight[small].hp, sheet.bonus, sheet.xp) == (7, 1, 25)
    assert sheet.routines[0][0].damage == damage


def test_a_second_dose_does_not_put_off_a_slow_venom():
    fight = facing("Orc")
    fight.give("Ann", "slow venom", duration="3 rounds")
    fight.give("Ann", "slow venom", duration="6 rounds")
    assert [active.ends for active in fight["Ann"].conditions] == [3]


def test_only_the_referee_hears_of_the_change():
    fight = facing("Orc")
    fight.give("Ann", "lycanthropy", duration="1")
    said = fight.tick("2")
    assert "were-creature" in said.referees_text
    assert "were-creature" not in said.text and "Lycanthropy" not in said.text


def test_a_hit_with_wolfsbane_puts_a_lycanthrope_to_flight():
    fight = facing("Wererat")
    fight.do(AddGear("wolfsbane", "Ann"))
    said = fight.use("Ann", "wolfsbane", "Wererat")
    assert "saves or runs" in said and "no rule" not in said.referees_text
    fight.take_offer(said, "Wolfsbane hits", dice=[2])
    assert fight.has("Wererat") == ["fleeing"]


def test_the_referee_is_told_why_a_crawler_breaks_off():
    fight = facing("Carcass Crawler")
    said = fight.attack("Carcass Crawler", "Ann", dice=[19, 2, 1, 1])
    assert "spares the paralysed" in said.referees_text and "spares" not in said


def test_a_note_on_a_weapon_has_no_stop_before_its_kind():
    assert "eaten through in a turn, melee)" in facing("Black Pudding").show("Black Pudding")
