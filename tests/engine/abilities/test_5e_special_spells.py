"""The fifth edition spells that have a rule of their own."""

import pytest

from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.model import events as ev
from bot.engine.model.viewer import PUBLIC, REFEREE
from bot.engine.refusal import Refusal
from bot.engine.views.encounter import actor_card
from bot.engine.views.events import visible_events
from bot.engine.views.number_sources import number_sources
from tests.engine.abilities.fifth_rig import cast, caster_and_foe, lost
from tests.support.fight import ann_against
from tests.support.readings import bonus, edge
from tests.support.refusals import is_forbidden


@pytest.fixture
def fight():
    return caster_and_foe()


def test_bane_and_slow_take_from_saves_and_a_save_each_round_ends_slow(fight):
    cast(fight, "bane", dice=[2])
    assert bonus(fight.save("Gob", "Con", dice=[9, 3])) == -3
    cast(fight, "slow", dice=[2])
    assert bonus(fight.save("Gob", "Dex", dice=[9])) == -2
    assert fight["Gob"].sheet.ac == 10
    assert is_forbidden(fight.act, "Gob", "reaction")
    fight.tick(dice=[13])
    assert fight.has("Gob") == []


def test_acid_arrow_burns_again_and_splashes_on_a_miss(fight):
    cast(fight, "acid arrow", dice=[6, 2, 2, 2, 3])
    assert (lost(fight), fight.has("Gob")) == (4, [])
    cast(fight, "acid arrow", 1, dice=[7, *[1] * 5])
    fight.tick(dice=[1, 1, 1])
    assert lost(fight) == 12


def test_guiding_bolt_true_strike_and_mockery_each_last_for_one_attack(fight):
    for spell, dice, pair in (
        ("guiding bolt", [7, 1, 1, 1, 1], ("Ann", "Gob")),
        ("true strike", [], ("Ann", "Gob")),
        ("vicious mockery", [2, 1, 1], ("Gob", "Ann")),
    ):
        cast(fight, spell, dice=dice)
        fight.attack(*pair, dice=[2, 3])
        assert fight.has("Gob") == []


def test_chill_touch_stops_healing_and_vampiric_touch_heals_half(fight):
    cast(fight, "chill touch", dice=[7, 1, 1])
    assert is_forbidden(fight.heal, "Gob", 1)
    fight.damage("Ann", 10)
    cast(fight, "vampiric touch", dice=[7, 3, 3, 3])
    assert fight["Ann"].hp == 14


@pytest.mark.parametrize(
    ("spell", "level", "ability", "dice", "dealt"),
    [
        ("shillelagh", 0, "shillelagh", [7, 2], 5),
        ("alter self", 2, "grown weapon", [11, 2], 3),
        ("spike growth", 2, "spike growth", [2, 3], 5),
    ],
)
def test_a_spell_that_gives_its_caster_something_to_use(fight, spell, level, ability, dice, dealt):
    fight.cast("Ann", spell, level=level)
    fight.use("Ann", ability, "Gob", dice=dice)
    assert lost(fight) == dealt


def test_spiritual_weapon_and_heat_metal_strike_at_once_and_again(fight):
    cast(fight, "spiritual weapon", 2, dice=[7, 1, 1])
    fight.use("Ann", "spiritual weapon", "Gob", dice=[7, 2, 2])
    assert lost(fight) == 5 + 7
    cast(fight, "heat metal", dice=[1, 1, 13])
    fight.use("Ann", "heat metal", "Gob", dice=[1, 1, 13])
    assert (lost(fight), edge(fight.attack, "Gob", "Ann")) == (16, "disadvantage")


@pytest.mark.parametrize(
    ("spell", "target", "save", "extra"),
    [
        ("divine favor", None, [], [4]),
        ("branding smite", None, [], [6, 6]),
        ("enlarge", None, [], [4]),
        ("hunter's mark", "Gob", [], [6]),
        ("curse of wounds", "Gob", [2], [8]),
    ],
)
def test_more_damage_on_a_hit(fight, spell, target, save, extra):
    fight.cast("Ann", spell, target, dice=save)
    assert fight.attack("Ann", "Gob", dice=[12, 1, *extra]).asked == [20, 6, *extra]
    assert lost(fight) == 1 + sum(extra)
    assert "branding smite" not in fight.has("Ann")


@pytest.mark.parametrize(
    ("spell", "dice", "state"), [("sleep", [2] * 5, "asleep"), ("color spray", [2] * 6, "blinded")]
)
def test_a_budget_of_hit_points_takes_the_weakest_first(fight, spell, dice, state):
    fight.add("Rat", hp=4)
    fight.add("Orc", hp=9)
    fight.cast("Ann", spell, "Orc, Rat", dice=dice)
    assert (fight.has("Rat")[0], fight.has("Orc")) == (state, [])


def test_damage_wakes_a_sleeper_and_gives_a_laugher_a_save_with_advantage(fight):
    fight.give("Gob", "asleep")
    fight.damage("Gob", 1)
    cast(fight, "hideous laughter", dice=[2])
    assert is_forbidden(fight.act, "Gob", "stand")
    fight.damage("Gob", 1, dice=[2, 13])
    assert fight.has("Gob") == ["prone"]


def test_spare_the_dying_and_revivify(fight):
    fight.join("Bo", hp=5)
    fight.damage("Bo", 5)
    fight.cast("Ann", "spare the dying", "Bo", dice=[1])
    assert "stable" in fight.has("Bo")
    fight.give("Bo", "exhaustion", level=6)
    fight.cast("Ann", "revivify", "Bo")
    assert fight["Bo"].hp == 1
    assert {(each.name, each.level) for each in fight["Bo"].conditions} == {
        ("exhaustion", 5),
        ("prone", 1),
    }


def test_false_life_goodberry_and_heroism(fight):
    fight.cast("Ann", "false life", level=2, dice=[1])
    assert fight["Ann"].temp == 10
    fight.damage("Gob", 5)
    fight.cast("Ann", "goodberry")
    fight.use("Ann", "goodberry", "Gob")
    assert (lost(fight), fight["Ann"].counters) == (4, {"goodberries": 9})
    fight.give("Gob", "frightened")
    cast(fight, "heroism")
    fight.tick()
    assert (fight["Gob"].temp, fight.has("Gob")) == (3, ["heroic"])


@pytest.mark.parametrize(("spell", "ac"), [("mage armor", 15), ("barkskin", 16)])
def test_a_better_armour_class(fight, spell, ac):
    fight.edit("Gob", numbers="Dex 14")
    cast(fight, spell)
    assert fight.attack("Ann", "Gob", dice=[2]).events(ev.Attacked)[0].roll.vs == ac


def test_mage_armor_shows_wherever_the_armour_class_does(fight):
    fight.edit("Ann", ac=12, numbers="Dex 14")
    fight.cast("Ann", "mage armor", "Ann")
    card = actor_card(REFEREE, fight.book, fight.encounter, fight["Ann"])
    assert "AC 15" in card.facts and card.actor.armour == "AC 15"
    assert ("AC", "15") in fight.do(ShowSheet("Ann")).sections[0].figures
    sources = number_sources(REFEREE, fight.book, fight.encounter, fight["Ann"])
    assert "AC 15: Mage Armor, in place of its own" in sources
    fight.end()
    joined = fight.start(rules="5e", party=True).events(ev.Joined)
    assert [each.armour for each in joined if each.who.name == "Ann"] == ["AC 15"]
    fight.edit("Ann", ac=17)
    assert "AC 17" in actor_card(REFEREE, fight.book, fight.encounter, fight["Ann"]).facts


def test_shield_can_turn_the_hit_aside_and_stops_magic_missile(fight):
    fight.attack("Gob", "Ann", dice=[13, 6])
    fight.cast("Ann", "shield")
    assert fight["Ann"].hp == 20
    assert is_forbidden(fight.cast, "Gob", "magic missile", "Ann")


def test_aid_raises_the_maximum_once_and_gives_it_back(fight):
    cast(fight, "aid")
    cast(fight, "aid", 1)
    assert (fight["Gob"].hp, fight["Gob"].max_hp) == (110, 110)
    fight.damage("Gob", 12)
    fight.lift("Gob", "aided")
    assert (fight["Gob"].hp, fight["Gob"].max_hp, fight["Gob"].counters) == (98, 100, {})


def test_beacon_of_hope_makes_healing_give_its_most(fight):
    fight.damage("Gob", 50)
    cast(fight, "beacon of hope")
    cast(fight, "cure wounds")
    fight.heal("Gob", "2d4+2", dice=[1, 1])
    assert lost(fight) == 50 - 11 - 10


def test_lesser_restoration_ends_one_thing_and_remove_curse_the_curses(fight):
    for name in ("poisoned", "blinded", "curse of wounds"):
        fight.give("Gob", name)
    fight.take_offer(cast(fight, "lesser restoration"), "End Blinded")
    cast(fight, "remove curse")
    assert fight.has("Gob") == ["poisoned"]


def test_shield_and_shield_of_faith_go_on_top_of_mage_armor(fight):
    fight.edit("Ann", ac=10, numbers="dex 14")
    for spell in ("mage armor", "shield of faith"):
        fight.cast("Ann", spell, "Ann")
    fight.give("Ann", "shielded")
    (blow,) = fight.attack("Gob", "Ann", dice=[2]).events(ev.Attacked)
    assert blow.roll.vs == 13 + 2 + 2 + 5


def test_harm_offers_to_break_a_charm(fight):
    cast(fight, "charm person", dice=[2])
    fight.take_offer(fight.damage("Gob", 1), "Break charm")
    assert fight.has("Gob") == []


def test_false_life_offers_to_take_its_hit_points_back(fight):
    fight.cast("Ann", "false life", dice=[2])
    fight.take_offer(fight.tick("2 hours"), "End temporary")
    assert fight["Ann"].temp == 0


def test_a_warding_bond_ends_as_its_caster_drops(fight):
    cast(fight, "warding bond")
    fight.damage("Ann", fight["Ann"].hp)
    assert fight.has("Gob") == []


def test_ray_of_enfeeblement_halves_damage_with_strength(fight):
    cast(fight, "ray of enfeeblement", dice=[7])
    fight.attack("Gob", "Ann", dice=[12, 5, 10])
    assert fight["Ann"].hp == 18


def test_see_invisibility_and_faerie_fire_undo_invisibility(fight):
    fight.give("Gob", "invisible")
    fight.cast("Ann", "see invisibility")
    assert edge(fight.attack, "Ann", "Gob") == "plain"
    fight.lift("Ann", "seeing the invisible")
    cast(fight, "faerie fire", dice=[2])
    assert edge(fight.attack, "Ann", "Gob") == "advantage"


def test_silence_stops_speech_and_thunder(fight):
    cast(fight, "silence")
    fight.damage("Gob", 9, "thunder")
    assert is_forbidden(fight.act, "Gob", "speak") and lost(fight) == 0


def test_warding_bond_shares_the_halved_damage(fight):
    cast(fight, "warding bond")
    fight.damage("Gob", 10)
    assert (lost(fight), fight["Ann"].hp) == (5, 15)


@pytest.mark.parametrize(("spell", "save"), [("stinking cloud", []), ("curse of idleness", [2])])
def test_a_save_each_turn_or_no_action(fight, spell, save):
    fight.initiative(dice=[15, 5])
    cast(fight, spell, dice=save)
    fight.next(dice=[12])
    assert is_forbidden(fight.attack, "Gob", "Ann")
    fight.next()
    fight.next(dice=[13])
    assert "idle" not in fight.has("Gob")


def test_haste_leaves_its_target_unable_to_act(fight):
    cast(fight, "haste")
    fight.damage("Ann", 1, dice=[2])
    assert is_forbidden(fight.act, "Gob", "move")


def test_gust_of_wind_and_blink_are_left_to_the_referee(fight):
    assert "pushed 15 feet" in cast(fight, "gust of wind", dice=[12])
    fight.cast("Ann", "blink")
    assert "blinking" in fight.has("Ann")


def test_a_spell_attack_does_not_spend_branding_smite(fight):
    fight.cast("Ann", "branding smite")
    fight.cast("Ann", "fire bolt", "Gob", dice=[15, 1, 1])
    assert "branding smite" in fight.has("Ann")


def test_sanctuary_ends_with_a_spell_at_an_enemy_and_not_with_a_cure(fight):
    fight.cast("Ann", "sanctuary", "Ann")
    fight.cast("Ann", "cure wounds", "Ann", dice=[1])
    assert fight.has("Ann") == ["sanctuary"]
    fight.cast("Ann", "sacred flame", "Gob", dice=[20])
    assert fight.has("Ann") == []


@pytest.mark.parametrize(
    ("spell", "score", "works"),
    [
        ("hideous laughter", 4, False),
        ("hideous laughter", 5, True),
        ("animal friendship", 3, True),
        ("animal friendship", 4, False),
    ],
)
def test_intelligence_can_be_proof_against_a_spell(fight, spell, score, works):
    fight.edit("Gob", numbers=f"Int {score}")
    cast(fight, spell, dice=[1] * works)
    assert bool({"laughing", "befriended"} & set(fight.has("Gob"))) == works


def test_players_are_not_told_that_a_beast_is_too_clever_to_befriend(fight):
    fight.edit("Gob", numbers="Int 7")
    seen = list(visible_events(PUBLIC, cast(fight, "animal friendship").record.events()))
    assert [(e.who.name, e.why) for e in seen if isinstance(e, ev.Unaffected)] == [("Gob", "")]
    assert not [e for e in seen if isinstance(e, ev.Reminded)]


@pytest.mark.parametrize(("resists", "lost"), [("nonmagical slashing", 8), ("slashing", 4)])
def test_magic_weapon_beats_only_resistance_to_what_is_not_magic(fifth, resists, lost):
    fifth.edit("Gob", resist=resists)
    fifth.cast("Ann", "magic weapon")
    fifth.attack("Ann", "Gob", "longsword", dice=[15, 7])
    assert fifth["Gob"].hp == 20 - lost


def test_reduce_leaves_a_hit_at_least_one_damage(fifth):
    fifth.give("Ann", "reduced")
    fifth.attack("Ann", "Gob", "dagger", dice=[15, 1, 4])
    assert fifth["Gob"].hp == 19


@pytest.mark.parametrize(("condition", "lost"), [("enlarged", 6), ("reduced", 2)])
def test_dice_that_are_added_to_a_weapon_are_resisted_with_it(fifth, condition, lost):
    fifth.edit("Gob", resist="slashing")
    fifth.give("Ann", condition)
    fifth.attack("Ann", "Gob", "longsword", dice=[15, 8, 4])
    assert fifth["Gob"].hp == 20 - lost


def test_magic_weapon_is_on_one_weapon_which_can_be_changed(fifth):
    def dealt(weapon):
        (blow,) = fifth.attack("Ann", "Gob", weapon, dice=[15, 1]).events(ev.Attacked)
        return blow.harm.amount

    weapons = ("longsword", "two-handed longsword", "longbow")
    fifth.edit("Ann", weapon="longsword, longbow")
    fifth.cast("Ann", "magic weapon")
    assert [dealt(each) for each in weapons] == [2, 2, 1]
    fifth.amend("Ann", "magic weapon", detail="longbow")
    assert [dealt(each) for each in weapons] == [1, 1, 2]


@pytest.mark.parametrize(
    ("damage", "dice", "dealt"),
    [("1d4-1", [15, 1, 3], 0), ("1d4", [15, 2, 3], 1), ("1d8", [20, 5, 4, 3], 6)],
)
def test_reduced_takes_off_one_d4_and_never_adds(fifth, damage, dice, dealt):
    fifth.give("Ann", "reduced")
    fifth.attack("Ann", "Gob", damage=damage, dice=dice)
    assert 20 - fifth["Gob"].hp == dealt


def test_with_no_turn_order_shield_ends_with_the_round(fifth):
    fifth.edit("Ann", spells="shield")
    fifth.attack("Gob", "Ann", dice=[13, 2])
    fifth.cast("Ann", "shield")
    assert (fifth["Ann"].hp, fifth.has("Ann")) == (20, ["shielded"])
    fifth.tick()
    assert fifth.has("Ann") == []


def test_a_beast_is_left_alone_by_hideous_laughter():
    fight = ann_against("Wolf", rules="5e", hp=11, numbers="Int 3")
    fight.edit("Ann", numbers="spell dc 13")
    assert fight.cast("Ann", "hideous laughter", "Wolf").events(ev.Unaffected)
    assert fight.has("Wolf") == []


@pytest.mark.parametrize("spell", ["haste", "warding bond", "slow"])
def test_barkskin_is_the_least_armour_class_whatever_else_changes_it(fight, spell):
    fight.give("Gob", "barkskin")
    cast(fight, spell, dice=[2] * (spell == "slow"))
    assert "misses" in fight.attack("Ann", "Gob", dice=[15])
    assert "hits" in fight.attack("Ann", "Gob", dice=[16, 1])


@pytest.mark.parametrize(("immune", "dealt"), [("radiant", 3 + 2), ("bludgeoning", 4)])
def test_strength_has_the_weapons_type_beside_a_spells_dice(fight, immune, dealt):
    fight.edit("Ann", numbers="Str 14")
    fight.edit("Gob", immune=immune)
    fight.cast("Ann", "divine favor")
    fight.attack("Ann", "Gob", "mace", dice=[15, 3, 4])
    assert lost(fight) == dealt


def test_a_bonus_stays_plain_on_a_plain_weapon_with_typed_dice(fight):
    fight.edit("Gob", immune="fire")
    fight.give("Ann", "enlarged")
    fight.give("Ann", "magic weapon")
    fight.attack("Ann", "Gob", "brand 1d8 + 1d6 fire", dice=[15, 5, 6, 2])
    assert lost(fight) == 5 + 2 + 1


@pytest.mark.parametrize("ability", ["grapple", "shove"])
def test_a_grapple_or_a_shove_is_an_attack_with_no_attack_roll(fight, ability):
    for condition in ("unseen", "sanctuary", "mocked"):
        fight.give("Ann", condition)
    fight.use("Ann", ability, "Gob", dice=[2, 15])
    assert fight.has("Ann") == ["mocked"]
    for who, condition in (("Gob", "Total Cover"), ("Ann", "Gaseous")):
        fight.give(who, condition)
        with pytest.raises(Refusal, match=condition):
            fight.use("Ann", ability, "Gob")
        fight.lift(who, condition)


def test_one_who_slips_on_sleet_stays_down_when_it_ends(fight):
    cast(fight, "sleet storm", dice=[2])
    fight.damage("Ann", 1, dice=[2])
    assert (fight.has("Ann"), fight.has("Gob")) == ([], ["prone"])


def test_a_mark_that_is_moved_as_its_reminder_says_ends_with_the_spell(fight):
    fight.add("Orc", hp=9)
    cast(fight, "hunter's mark")
    assert "sustained_by" in fight.damage("Gob", 100)
    fight.give("Orc", "marked", source="Ann", sustained_by="Ann")
    fight.damage("Ann", 1, dice=[2])
    assert fight.has("Orc") == []
