"""Things that are spent as they are used, and the counters that show them."""

import pytest
from msgspec import msgpack

from bot.engine.actions.controls.open_panel import OpenPanel
from bot.engine.actions.controls.panel_taps import TapDeed
from bot.engine.model import events as ev
from bot.engine.views.panels import PanelId
from tests.support.fight import Seeded, ann_against, house_book
from tests.support.refusals import refused


def panel(fight, name):
    return fight.do(OpenPanel(PanelId(fight.encounter.number)), by=name)


def test_the_last_torch_is_the_last(camp):
    camp.gain("Ann", "torch")
    camp.use("Ann", "torch")
    assert camp.owns("Ann") == {}
    with refused("out of torches"):
        camp.use("Ann", "torch")


def test_a_bow_needs_arrows_once_gear_is_kept(fray):
    fray.hand("Ann", "arrows", "Bo")
    with refused("out of arrows"):
        fray.attack("Ann", "Orc", "long bow")


def test_oil_is_thrown_or_burnt_in_a_lantern_that_is_carried(fray):
    fray.gain("Bo", "3 oil")
    with refused("lantern"):
        fray.use("Bo", "lantern")
    fray.gain("Bo", "lantern")
    fray.use("Bo", "lantern")
    fray.attack("Bo", "Orc", "burning oil", dice=[1])
    assert (fray.owns("Bo"), fray.ground) == ({"oil flask": 1, "lantern": 1}, {})


def test_using_a_ration_spends_it_and_using_a_rope_does_not(camp):
    camp.gain("Ann", "2 iron rations, rope")
    camp.use("Ann", "rations")
    camp.use("Ann", "rope")
    assert camp.owns("Ann") == {"iron ration": 1, "rope": 1}


def test_several_actors_use_a_thing_at_once(camp):
    for name in ("Ann", "Bo"):
        camp.gain(name, "2 torches")
    camp.use("Ann, Bo", "torch")
    assert [camp.owns(name) for name in ("Ann", "Bo")] == [{"torch": 1}] * 2


@pytest.mark.parametrize(
    ("name", "options", "thing", "count"),
    [
        ("arrows", {}, "arrow", 20),
        ("arrows", {"change": "-3"}, "arrow", 17),
        ("torch", {"set": "9"}, "torch", 9),
        ("oil", {"change": "+2"}, "oil flask", 2),
        ("gold", {"change": "-12"}, "gp", 18),
        ("Silver", {"set": "5"}, "sp", 5),
    ],
)
def test_a_counter_shows_and_sets_what_is_carried(fray, name, options, thing, count):
    (counted,) = fray.counter("Ann", name, **options).events(ev.Counted)
    assert (counted.value, fray.owns("Ann")[thing], fray["Ann"].counters) == (count, count, {})


def test_fresh_rations_are_eaten_before_preserved_ones(camp):
    camp.gain("Ann", "3 iron rations, 2 rations")
    camp.counter("Ann", "rations", change="-3")
    assert camp.owns("Ann") == {"iron ration": 2}


def test_counters_from_before_the_gear_become_things_and_coins(camp):
    camp.counter("Ann", "gold", set="40")
    camp.counter("Ann", "arrows", set="12", max=20)
    camp.counter("Ann", "luck", set="3")
    camp.buy("Ann", "short bow, 20 arrows")
    assert camp.owns("Ann") == {"gp": 10, "arrow": 32, "short bow": 1}
    assert camp["Ann"].counters == {"luck": 3}


def test_the_panel_shows_and_offers_what_is_carried(fray):
    seen = panel(fray, "Ann")
    assert seen.card.gear[0] == "In hand: shield, sword"
    assert [each.name for each in seen.weapons.items] == ["sword", "long bow", "dagger"]
    fray.drop("Ann", "shield")
    for name in ("Pick up shield", "Ready shield"):
        seen = panel(fray, "Ann")
        key = next(each.key for each in seen.deeds.items if each.name == name)
        fray.do(TapDeed(seen.place, key), by="Ann")
    assert fray["Ann"].sheet.ac == 15


def test_a_shot_stores_no_more_for_a_fuller_pack(fray):
    def stored():
        fray.attack("Ann", "Orc", "long bow", dice=[1])
        return len(msgpack.encode(fray.attack("Ann", "Orc", dice=[1]).record))

    light = stored()
    fray.gain("Ann", ", ".join(f"bead no{n}" for n in range(100)))
    assert stored() <= light + 10 < 1_000


def test_a_flask_is_not_wasted_by_using_it_on_a_foe(fray):
    fray.gain("Ann", "holy water")
    with refused("/attack weapon:holy water"):
        fray.use("Ann", "holy water", "Orc")


def test_a_silver_arrow_is_shot_only_on_purpose(fray):
    fray.gain("Ann", "2 silver arrows")
    fray.attack("Ann", "Orc", "long bow", dice=[1])
    (blow,) = fray.attack("Ann", "Orc", "silver arrow", dice=[19, 4]).events(ev.Attacked)
    assert (blow.weapon, blow.harm.amount) == ("long bow", 4)
    assert (fray.owns("Ann")["silver arrow"], fray.owns("Ann")["arrow"]) == (1, 19)


def test_nobody_turns_to_silver_arrows_unasked_when_the_others_run_out(fray):
    fray.gain("Ann", "2 silver arrows")
    fray.attack("Ann", "Orc", "long bow", dice=[1])
    fray.hand("Ann", "19 arrows", "Bo")
    fray.place("Orc", 100)
    assert "silver" not in panel(fray, "Ann").weapon.name
    fray.attack("Ann, Bo", "Orc", dice=Seeded(1))
    assert fray.owns("Ann")["silver arrow"] == 2


def test_spending_for_the_party_passes_over_those_who_carry_none(fray):
    fray.gain("Bo", "3 rations")
    fray.counter("party", "rations", change="-1")
    assert fray.owns("Bo") == {"standard ration": 2}


@pytest.mark.parametrize(
    "book", [{}, {"rules": "striker"}, house_book('borrows = { ose = ["weapons"] }', "5e")]
)
def test_holy_water_burns_once_more_as_the_round_ends(book):
    fight = ann_against("Husk", hp=30, ac=5, traits="undead", **book)
    fight.attack("Ann", "Husk", "holy water", dice=[15, 4])
    fight.tick(dice=[3])
    fight.tick()
    assert (fight["Husk"].hp, fight.has("Husk")) == (23, [])


@pytest.mark.parametrize(
    ("things", "weapon", "left"),
    [("2 oil", "burning oil", 1), ("2 holy water", "holy water", 1), ("2 javelins", "javelin", 2)],
)
def test_a_flask_is_spent_in_melee_and_a_javelin_is_not(camp, things, weapon, left):
    camp.gain("Ann", things)
    camp.add("Orc", hp=90, ac=12)
    camp.attack("Ann", "Orc", weapon=weapon, kind="melee", dice=[2])
    assert list(camp.owns("Ann").values()) == [left]


@pytest.mark.parametrize("weapon", ["silver spear", "magic spear"])
def test_a_silver_or_magic_weapon_must_be_carried(fray, weapon):
    with refused(weapon):
        fray.attack("Ann", "Orc", weapon)


def test_a_silver_weapon_among_gear_is_taken_in_hand_and_lands_when_thrown(fray):
    fray.gain("Ann", "2 silver spears")
    fray.attack("Ann", "Orc", "silver spear", dice=[1])
    (spears,) = (stack for stack in fray["Ann"].gear if stack.name == "silver spear")
    assert spears.ready
    assert "silver" in spears.weapon.tags
    fray.attack("Ann", "Orc", "silver spear", kind="thrown", dice=[1])
    assert fray.owns("Ann")["silver spear"] == 1


def test_a_silver_weapon_takes_as_many_hands_as_a_plain_one(fray):
    fray.gain("Ann", "silver battle axe")
    (axe,) = (stack for stack in fray["Ann"].gear if stack.name == "silver battle axe")
    assert fray.book.item_of(axe).hands == 2


@pytest.mark.parametrize(
    ("name", "thing"),
    [
        ("potion of healing", "potion of healing"),
        ("potions of healing", "potion of healing"),
        ("flask of oil", "oil flask"),
        ("iron rations", "iron ration"),
    ],
)
def test_a_counter_under_another_name_for_a_supply_becomes_it(camp, name, thing):
    camp.counter("Ann", name, set="3")
    camp.gain("Ann", "rope")
    assert (camp.owns("Ann"), camp["Ann"].counters) == ({"rope": 1, thing: 3}, {})


@pytest.mark.parametrize(
    ("name", "most"),
    [("sp", None), ("potion of healing", 9), ("shield", None), ("quivers of arrows", None)],
)
def test_a_counter_that_may_count_something_else_stays(camp, name, most):
    camp.counter("Ann", name, set="3", max=most)
    camp.gain("Ann", "rope")
    assert (camp.owns("Ann"), camp["Ann"].counters) == ({"rope": 1}, {name: 3})


@pytest.mark.parametrize(
    ("name", "typed"), [("rations", "rations"), ("potions of healing", "Potion of Healing")]
)
def test_one_who_only_counts_a_thing_is_not_sent_to_add_it_again(camp, name, typed):
    camp.counter("Ann", name, set="3")
    with refused(f"/counter name:{name} change:-1"):
        camp.use("Ann", typed)


def test_what_is_carried_gets_no_second_count(camp):
    camp.gain("Ann", "9 sp, potion of healing")
    camp.counter("Ann", "sp", set="4")
    with refused("among Ann's gear"):
        camp.counter("Ann", "potions of healing", set="2")
    assert (camp.owns("Ann")["sp"], camp["Ann"].counters) == (9, {"sp": 4})


def test_a_sling_needs_no_stones_until_it_has_had_some(fray):
    fray.gain("Bo", "sling")
    assert fray.attack("Bo", "Orc", dice=[2]).events(ev.Attacked)
    fray.gain("Bo", "1 sling stone")
    fray.attack("Bo", "Orc", dice=[2])
    with refused("out of stones"):
        fray.attack("Bo", "Orc", weapon="sling")


def test_a_potion_in_the_partys_treasure_must_be_taken_first(camp):
    camp.gain("Ann", "potion of healing")
    camp.hand("Ann", "potion of healing", "party")
    with refused("/gear take items:potion of healing"):
        camp.use("Ann", "potion of healing")


def test_a_character_in_a_groups_attack_keeps_its_flasks(camp):
    camp.gain("Ann", "sword")
    camp.gain("Bo", "mace, 3 oil flasks")
    camp.order("Ann / Bo")
    camp.add("Orc", hp=90, ac=12)
    camp.place(width=1)
    said = camp.attack("party", "Orc", dice=Seeded(1))
    assert [blow.who.name for blow in said.events(ev.Attacked)] == ["Ann"]
    assert camp.owns("Bo")["oil flask"] == 3
