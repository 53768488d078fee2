"""What is held and worn, and what follows from it."""

import pytest

from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.places.place import PlaceActors
from bot.engine.mechanics.gear.arms import held
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from bot.engine.views.gear import gear_lines
from tests.engine.treasure.test_item_powers import reminders
from tests.support.gear import GearFight
from tests.support.refusals import refused

MISS = [1]


def speed(fight, name):
    return speed_of(fight.book, fight.encounter, fight[name])


def weapon_used(said):
    return said.events(ev.Attacked)[0].weapon


@pytest.mark.parametrize(
    ("items", "ac", "feet"),
    [
        ("rope", 10, 40),
        ("shield", 11, 40),
        ("leather armour", 12, 30),
        ("chain mail, shield", 15, 20),
        ("plate mail, leather armour", 16, 20),
        ("leather armour, plate mail +1, shield +1, shield", 19, 20),
        ("plate mail, leather armour (worn)", 12, 30),
    ],
)
def test_armour_class_and_speed_follow_the_best_that_is_worn(camp, items, ac, feet):
    camp.gain("Ann", items)
    assert (camp["Ann"].sheet.ac, speed(camp, "Ann")) == (ac, feet)
    camp.drop("Ann", "all")
    assert (camp["Ann"].sheet.ac, speed(camp, "Ann")) == (10, 40)


def test_a_typed_armour_class_stands_and_the_post_says_so(camp):
    camp.edit("Ann", ac=13)
    assert "reset:ac" in camp.gain("Ann", "plate mail")
    assert camp["Ann"].sheet.ac == 13


def test_armour_is_not_put_on_in_a_fight_or_by_a_class_that_wears_none(fray):
    fray.gain("Ann", "plate mail")
    fray.join("Cy", class_name="magic-user", level=1, hp=4)
    fray.gain("Cy", "plate mail, shield")
    assert (fray["Ann"].sheet.ac, fray["Cy"].sheet.ac) == (15, 10)
    fray.ready("Ann", "plate mail")
    assert (fray["Ann"].sheet.ac, fray.holds("Ann")) == (17, {"plate mail", "shield", "sword"})


@pytest.mark.parametrize("counter", ["luck", "arrows", "torches", "oil", "potions of healing"])
def test_a_first_list_is_put_on_in_a_fight_whatever_was_counted_before(fray, counter):
    fray.counter("Bo", counter, set="3")
    fray.gain("Bo", "plate mail, shield, sword")
    assert (fray["Bo"].sheet.ac, fray.holds("Bo")) == (17, {"plate mail", "shield", "sword"})


def test_the_partys_treasure_weighs_evenly_and_a_purse_does_not(camp):
    camp.gain("Ann", "4000 gp")
    assert speed(camp, "Ann") == 40
    for coins, feet in ((798, 40), (2, 30), (2400, 30), (2, 0)):
        camp.hand("Ann", f"{coins} gp", "party")
        assert (speed(camp, "Ann"), speed(camp, "Bo")) == (feet, feet)


def test_one_who_is_away_carries_none_of_the_treasure(camp):
    camp.gain("Bo", "chain mail")
    camp.gain("Ann", "800 gp")
    camp.hand("Ann", "800 gp", "party")
    camp.edit("Bo", away=True)
    assert (speed(camp, "Ann"), speed(camp, "Bo")) == (30, 20)


def test_one_who_sits_out_carries_none_of_the_treasure(camp):
    camp.gain("Ann", "800 gp")
    camp.hand("Ann", "800 gp", "party")
    camp.remove("Bo")
    assert "speed 20 ft" in camp.gain("Bo", "chain mail").text.lower()


def test_detailed_encumbrance_weighs_arms_and_armour():
    fight = GearFight(house='name = "ours"\nextends = "ose"\nload.encumbrance = "detailed"')
    fight.join("Ann")
    steps = (("chain mail", 40), ("rope", 30), ("2 swords, 6 torches", 30), ("dagger", 20))
    for items, feet in (*steps, ("4 lances", 10), ("5 lances", 0)):
        fight.gain("Ann", items)
        assert speed(fight, "Ann") == feet


@pytest.mark.parametrize(("armour", "feet"), [("plate mail", 30), ("plate mail +1", 40)])
def test_magic_armour_weighs_half(armour, feet):
    fight = GearFight(house='name = "ours"\nextends = "ose"\nload.encumbrance = "detailed"')
    fight.join("Ann")
    fight.gain("Ann", armour)
    assert speed(fight, "Ann") == feet


def test_an_attack_readies_its_weapon_which_stays_ready(fray):
    said = fray.attack("Ann", "Orc", "long bow", dice=MISS)
    assert "puts away shield and sword" in said
    assert (fray.holds("Ann"), fray["Ann"].sheet.ac) == ({"chainmail", "long bow"}, 14)
    said = fray.attack("Ann", "Orc", dice=MISS)
    assert (weapon_used(said), said.events(ev.GearChanged)) == ("long bow", [])
    assert fray.owns("Ann")["arrow"] == 18
    fray.attack("Ann", "Orc", "sword", dice=MISS)
    assert (fray.holds("Ann"), fray["Ann"].sheet.ac) == ({"chainmail", "shield", "sword"}, 15)


def test_only_a_weapon_that_is_carried_can_be_used(fray):
    with refused("Ann has no mace"):
        fray.attack("Ann", "Orc", "mace")
    assert weapon_used(fray.attack("Ann", "Orc", "fists", dice=MISS)) == "fists"
    assert weapon_used(fray.attack("Bo", "Orc", "mace", dice=MISS)) == "mace"


def test_an_enchanted_weapon_adds_to_the_roll_and_the_damage(fray):
    fray.gain("Bo", "sword +2")
    fray.attack("Bo", "Orc", dice=[10, 5])
    assert fray["Orc"].hp == 83


def test_two_hands_hold_no_more(fray):
    with refused("all at once"):
        fray.ready("Ann", "long bow, shield")
    fray.ready("Ann", "sword, dagger")
    assert fray.holds("Ann") == {"chainmail", "sword", "dagger"}
    fray.ready("Ann", "no chainmail")
    fray.ready("Ann", "none")
    assert (fray.holds("Ann"), fray["Ann"].sheet.ac) == (set(), 10)


def test_a_lit_torch_takes_a_hand_until_it_is_out(fray):
    fray.use("Ann", "torch")
    fray.attack("Ann", "Orc", dice=MISS)
    assert (fray.holds("Ann"), fray["Ann"].sheet.ac) == ({"chainmail", "sword"}, 14)
    fray.lift("Ann", "torch")
    assert fray["Ann"].sheet.ac == 15


def test_a_thrown_weapon_lands_by_its_target_and_is_gathered_after_the_fight(fray):
    fray.do(PlaceActors("Orc", "20"))
    fray.attack("Ann", "Orc", "dagger", dice=MISS)
    assert (fray.owns("Ann")["dagger"], fray.ground) == (1, {"dagger": 1})
    assert fray.encounter.ground[0].spot.place == fray["Orc"].place
    with refused("out of reach"):
        fray.take("Ann", "dagger")
    fray.end()
    fray.start(party=True)
    assert (fray.owns("Ann")["dagger"], fray.ground) == (2, {})


def test_one_javelin_is_thrown_once(fray):
    fray.add("Imp", hp=9, ac=12)
    fray.gain("Bo", "javelin")
    assert len(fray.attack("Bo", "Orc, Imp", dice=MISS).events(ev.Attacked)) == 1
    with refused("on the ground"):
        fray.attack("Bo", "Orc", "javelin")
    assert weapon_used(fray.attack("Bo", "Orc", dice=MISS, pick="Attack unarmed")) == "fists"


@pytest.mark.parametrize(("calling", "is_marked"), [("magic-user", True), ("elf", False)])
def test_armour_that_a_class_may_not_use_is_marked(camp, calling, is_marked):
    camp.join("Cy", class_name=calling, hp=4)
    camp.gain("Cy", "plate mail, shield, dagger")
    said = camp.ready("Cy", "plate mail, shield") if is_marked else camp.ready("Cy", "no shield")
    assert ("❗ Not allowed to this class: plate mail and shield" in said) == is_marked


def test_a_splintered_shield_is_gone(fray):
    fray.gain("Ann", "shield")
    assert "Splinter shield" in fray.attack("Orc", "Ann", dice=[19, 6]).buttons
    fray.use("Ann", "splinter shield")
    assert (fray["Ann"].hp, fray["Ann"].sheet.ac, fray.has("Ann")) == (20, 14, [])
    assert fray.owns("Ann")["shield"] == 1
    assert "Splinter shield" not in fray.attack("Orc", "Ann", dice=[19, 6]).buttons
    with refused("holding no shield"):
        fray.use("Ann", "splinter shield")


@pytest.mark.parametrize(("weapon", "offered"), [("sword", True), ("two-handed sword", False)])
def test_with_no_gear_splintering_takes_a_free_hand(fray, weapon, offered):
    fray.edit("Bo", weapon=weapon)
    assert ("Splinter shield" in fray.attack("Orc", "Bo", dice=[19, 6]).buttons) == offered


def test_a_shield_does_not_guard_a_fleeing_back(fray):
    fray.edit("Bo", ac=15)
    fray.give("Ann, Bo", "fleeing")
    rolls = [fray.attack("Orc", name, dice=MISS).events(ev.Attacked)[0] for name in ("Ann", "Bo")]
    assert rolls[0].roll.bonus == rolls[1].roll.bonus + 1


def test_a_throw_asks_before_it_spends_lamp_oil(fray):
    fray.gain("Ann", "oil")
    said = fray.attack("Ann", "Orc", kind="thrown", pick="dagger", dice=MISS)
    assert (weapon_used(said), fray.owns("Ann")["oil flask"]) == ("dagger", 1)


def test_a_carried_weapon_can_be_used_in_both_hands_where_the_book_says_so():
    fight = GearFight("5e")
    fight.join("Ann", hp=9)
    fight.gain("Ann", "longsword")
    fight.add("Orc", hp=9, ac=12)
    said = fight.attack("Ann", "Orc", "two-handed longsword", dice=MISS)
    assert weapon_used(said) == "two-handed longsword"


def test_the_shield_comes_back_up_when_a_torch_burns_out_while_exploring(camp):
    camp.gain("Ann", "sword, shield, torch")
    camp.use("Ann", "torch")
    camp.ready("Ann", "sword")
    assert camp["Ann"].sheet.ac == 10
    said = camp.explore(6, chance="off")
    assert (camp["Ann"].sheet.ac, "takes up shield" in said) == (11, True)


def test_a_weapon_on_the_sheet_can_be_given_away_and_typed_again(fray):
    fray.edit("Bo", weapon="mace")
    fray.hand("Bo", "mace", "Ann")
    assert weapon_used(fray.attack("Ann", "Orc", "mace", dice=MISS)) == "mace"
    assert weapon_used(fray.attack("Bo", "Orc", dice=MISS)) == "fists"
    fray.edit("Bo", weapon="mace")
    assert weapon_used(fray.attack("Bo", "Orc", dice=MISS)) == "mace"


def test_one_with_no_class_has_an_armour_class_only_from_its_armour(camp):
    camp.join("Hob")
    camp.gain("Hob", "leather armour")
    assert camp["Hob"].sheet.ac == 12
    assert "No AC ·" in camp.drop("Hob", "all")


@pytest.fixture
def torch_down(fray):
    fray.gain("Ann", "ring of protection")
    assert "picks up" not in fray.use("Ann", "torch")
    assert "ets down torch" in fray.ready("Ann", "sword, shield")
    return fray


def test_a_light_that_was_set_down_pushes_nothing_out(torch_down):
    torch_down.ready("Ann", "ring of protection")
    torch_down.attack("Ann", "Orc", "sword", dice=[2])
    assert {"sword", "shield"} <= torch_down.holds("Ann")
    torch_down.attack("Ann", "Orc", "dagger", dice=[2])
    assert torch_down.holds("Ann") & {"sword", "dagger", "shield"} == {"dagger", "shield"}
    assert "Set down: lit torch" in gear_lines(torch_down.book, torch_down["Ann"])


def test_the_sheet_and_its_gear_page_agree_on_a_light_that_a_bow_displaced():
    fight = GearFight()
    fight.join("Zo", hp=8, weapon="sword, short bow")
    fight.add("Orc", hp=30)
    fight.use("Zo", "torch")
    fight.attack("Zo", "Orc", "short bow", dice=MISS)
    fight.gain("Zo", "rope, 10 gp")
    (gear,) = (each for each in fight.do(ShowSheet("Zo")).sections if each.title == "Gear")
    assert list(gear.lines) == ["Set down: lit torch", "Purse: 10 gp"]


@pytest.mark.parametrize(
    ("items", "beside"), [("no shield", "sword"), ("sword and torch", "sword"), ("torch", "shield")]
)
def test_a_light_is_picked_up_on_request_or_by_a_free_hand(torch_down, items, beside):
    assert "torch" in torch_down.ready("Ann", items)
    assert gear_lines(torch_down.book, torch_down["Ann"])[0] == f"In hand: {beside}, lit torch"


def test_a_light_needs_its_hand(torch_down):
    with pytest.raises(Refusal, match="all at once"):
        torch_down.ready("Ann", "sword, shield, torch")


@pytest.mark.parametrize(
    ("book", "sword", "large", "kept"),
    [
        ("ose", "sword", "two-handed sword 1d10", []),
        ("5e", "longsword", "two-handed longsword", ["longsword"]),
    ],
)
def test_any_two_handed_attack_puts_the_shield_away_until_the_next(book, sword, large, kept):
    fight = GearFight(book)
    fight.join("Ann", hp=9)
    fight.add("Orc", hp=9, ac=15)
    fight.gain("Ann", f"{sword}, shield")
    if book == "5e":
        fight.ready("Ann", "shield")
    for weapon, in_hand in ((large, kept), (sword, [sword, "shield"])):
        fight.attack("Ann", "Orc", weapon=weapon, dice=MISS)
        assert [stack.name for stack in fight["Ann"].gear if stack.ready] == in_hand


def test_a_shield_does_not_cover_a_retreat(veterans):
    veterans.gain("Bo", "shield")
    veterans.use("Bo", "flee")
    (blow,) = veterans.attack("Orc", "Bo", "sword", dice=[8, 1]).events(ev.Attacked)
    assert (blow.roll.vs, blow.roll.bonus, blow.result) == (11, 3, "hit")


@pytest.mark.parametrize(
    ("name", "weapon", "told"),
    [
        ("Cleo", "sword", ["a cleric's vows"]),
        ("Cleo", "mace", []),
        ("Mab", "mace", ["a magic-user's limits"]),
        ("Mab", "dagger", []),
        ("Bo", "battle axe", ["a slow weapon"]),
        ("Bo", "sword", []),
        ("Orc", "battle axe", []),
    ],
)
def test_a_weapon_that_is_slow_or_forbidden_to_a_class_is_named(veterans, name, weapon, told):
    assert (
        reminders(veterans.attack(name, "Bo" if name == "Orc" else "Orc", weapon, dice=[2])) == told
    )


@pytest.mark.parametrize("name", ["ring of jumping", "gold ring", "boots of dancing"])
def test_what_the_book_lacks_is_worn_as_its_kind_is(name):
    fight = GearFight()
    fight.join("Ann", hp=8)
    fight.gain("Ann", name)
    fight.ready("Ann", name)
    assert fight.holds("Ann") == {name}


def test_a_ring_that_the_book_lacks_takes_one_of_two_fingers():
    fight = GearFight()
    fight.join("Ann", hp=8)
    for name in ("ring of protection", "ring of jumping", "ring of singing"):
        fight.gain("Ann", name)
        fight.ready("Ann", name)
    assert len(fight.holds("Ann")) == 2 and "ring of singing" in fight.holds("Ann")


@pytest.mark.parametrize(
    "free_a_hand",
    [
        lambda fight: fight.drop("Ann", "long bow"),
        lambda fight: fight.sell("Ann", "long bow"),
        lambda fight: fight.hand("Ann", "long bow", "Bo"),
        lambda fight: fight.ready("Ann", "sword"),
    ],
)
def test_the_shield_comes_back_up_when_the_bow_leaves_the_hands(fray, free_a_hand):
    fray.ready("Ann", "long bow")
    assert fray["Ann"].sheet.ac == 14
    assert "shield" in free_a_hand(fray)
    assert fray["Ann"].sheet.ac == 15


@pytest.mark.parametrize(
    ("axes", "in_hand", "ac"), [("hand axe", "shield", 15), ("2 hand axes", "hand axe", 14)]
)
def test_the_shield_comes_back_up_when_a_throw_empties_the_hand(fray, axes, in_hand, ac):
    fray.gain("Ann", f"{axes}, torch")
    fray.use("Ann", "torch")
    said = fray.attack("Ann", "Orc", "hand axe", kind="thrown", dice=MISS)
    assert (fray.holds("Ann"), fray["Ann"].sheet.ac) == ({"chainmail", in_hand}, ac)
    assert ("takes up shield" in said) == (in_hand == "shield")


def test_a_shield_that_was_put_away_on_purpose_stays_down(fray):
    fray.ready("Ann", "no shield")
    fray.drop("Ann", "sword")
    assert fray["Ann"].sheet.ac == 14


@pytest.mark.parametrize("condition", ["Petrified", "Paralysed"])
def test_only_the_referee_trades_for_one_who_cannot_move(fray, condition):
    fray.give("Ann", condition)
    with refused("Ann cannot buy that"):
        fray.buy("Ann", "rope", by="Ann")
    with refused("Ann cannot sell that"):
        fray.sell("Ann", "shield", by="Ann")
    fray.buy("Ann", "rope")
    assert fray.owns("Ann")["rope"] == 1


@pytest.fixture
def archer(fray):
    """Bo has a shield among his gear, and has shot a bow that only his sheet lists."""
    fray.edit("Bo", weapon="sword, long bow")
    fray.gain("Bo", "shield")
    assert "takes up long bow" in fray.attack("Bo", "Orc", "long bow", dice=MISS)
    return fray


@pytest.mark.parametrize("items", ["shield", "none", "no long bow"])
def test_a_bow_that_only_the_sheet_lists_is_put_away_like_any_other(archer, items):
    assert "uts away long bow" in archer.ready("Bo", items)
    assert weapon_used(archer.attack("Bo", "Orc", dice=MISS)) == "sword"


def test_a_bow_that_is_picked_up_is_not_held_beside_a_shield(archer):
    archer.drop("Bo", "long bow")
    archer.take("Bo", "long bow")
    assert [stack.name for stack in held(archer.book, archer["Bo"])] == ["shield"]


def test_a_routine_keeps_no_more_in_hand_than_fits(fray):
    fray.edit("Ann", attacks="long bow, sword")
    fray.attack("Ann", "Orc", dice=MISS * 2)
    assert fray.holds("Ann") == {"chainmail", "long bow"}


def test_a_thing_to_take_up_is_not_lost_after_one_to_put_away(camp):
    camp.gain("Ann", "sword, shield, dagger")
    with refused("does not have dagger ready"):
        camp.ready("Ann", "no shield, dagger")


def test_a_change_of_hands_names_the_armour_class_that_a_spell_leaves(fray):
    fray.gain("Ann", "plate mail")
    fray.ready("Ann", "plate mail")
    fray.give("Ann", "Shielded")
    assert "AC 3 [16]" in fray.ready("Ann", "long bow").text.replace("\\", "")
    assert "AC 4 [15]" in fray.ready("Ann", "no plate mail").text.replace("\\", "")
    assert "AC" not in fray.ready("Ann", "sword, shield")
