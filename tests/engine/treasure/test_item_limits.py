"""Whom an item reaches, how long it lasts, and the names under which the book prints it."""

import pytest

from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.places.place import PlaceActors
from bot.engine.mechanics.actors.known_spells import known_spells
from bot.engine.model import events as ev
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import Refusal
from bot.engine.views.events import private_outcomes
from tests.engine.treasure.rig import GearTable
from tests.support.fight import Seeded, ann_against, house_book


@pytest.fixture
def table():
    table = GearTable()
    table.join("Ann", hp=50, class_name="fighter", level=7)
    table.join("Bo", hp=30, class_name="magic-user", level=11)
    table.add("Rival", hp=90, ac=10)
    table.edit("Rival", class_name="cleric", level=14)
    return table


@pytest.mark.parametrize(
    ("item", "worn"), [("scarab of protection", 0), ("ring of spell turning", 1)]
)
def test_the_referee_alone_is_reminded_of_an_unrevealed_ward(table, item, worn):
    table.find(item, ready=worn)
    said = table.cast("Rival", "finger of death", "Ann", dice=[3])
    told = private_outcomes(Viewer(referee=True), said.record.outcomes)
    (used,) = [e for outcome in told for e in outcome.events if isinstance(e, ev.Used)]
    assert "for a charge" in used.reasons[0].note and "for a charge" not in said


def test_a_potion_is_not_wasted_on_a_foe_who_cannot_be_made_to_drink(table):
    table.add("Zombie", hp=9)
    table.gain("Ann", "potion of undead control")
    with pytest.raises(Refusal, match="only for its user, or for someone Helpless"):
        table.use("Ann", "potion of undead control", "Zombie", by="Ann")
    look = table.find("potion of poison")
    table.use("Ann", look, "Zombie", by="Ann")
    assert len(table["Ann"].gear) == 2


@pytest.mark.parametrize(
    ("typed", "names", "plus"),
    [
        ("Ring of Protection +1, 5’ radius", ["ring of shared protection"], 1),
        ("Medallion of ESP 30'", ["medallion of ESP"], 0),
        ("Medallion of ESP 90’", ["greater medallion of ESP"], 0),
        ("Elemental Summoning Device: Air", ["censer of air elementals"], 0),
        ("spell scroll: raise dead", ["spell scroll: raise dead"], 0),
        ("War Hammer +3, Dwarven Thrower", ["dwarven thrower"], 3),
        ("Bow +1", ["long bow", "short bow"], 1),
        ("Axe +2", ["battle axe", "hand axe"], 2),
    ],
)
def test_a_printed_name_is_one_hidden_item(table, typed, names, plus):
    table.loot(typed)
    (stack,) = table.chest.gear
    assert stack.name in names and stack.look and (stack.count, stack.plus) == (1, plus)


@pytest.mark.parametrize("typed", ["Arrows +1 (2d6 arrows)", "2d6 arrows +1"])
def test_magic_arrows_are_counted_by_their_dice(table, typed):
    table.loot(typed, dice=[3, 4, 1])
    assert [(s.name, s.count, s.plus) for s in table.chest.gear] == [("arrow", 7, 1)]


def test_magic_crosses_a_circle_neither_way_and_works_inside_it(table):
    table.gain("Bo", "scroll of protection from magic, wand of cold (3 charges)")
    table.use("Bo", "scroll of protection from magic", dice=[2])
    table.cast("Rival", "hold person", "Ann, Bo", dice=[20])
    table.use("Bo", "wand of cold", "Rival", by="Bo")
    assert (table.has("Bo"), table["Rival"].hp) == (["circle against magic"], 90)
    table.give("Rival", "circle against magic")
    table.cast("Bo", "magic missile", "Rival", dice=[1] * 5)
    assert table["Rival"].hp == 80


@pytest.mark.parametrize(("lit", "hp"), [(True, 0), (False, 4)])
def test_a_troll_stays_down_only_if_the_sword_was_blazing(table, lit, hp):
    table.add("Troll", hp=4)
    table.gain("Ann", "flaming sword")
    if lit:
        table.use("Ann", "flaming sword")
    table.attack("Ann", "Troll", dice=[15, 8] if lit else [15, 8, 1, 1])
    for _ in range(6):
        table.tick()
    assert table["Troll"].hp == hp


@pytest.mark.parametrize(
    "item", ["flaming sword", "ring of invisibility", "ring of shared protection", "flying carpet"]
)
def test_what_an_item_keeps_up_ends_when_it_is_handed_over(table, item):
    table.order("Ann / Bo")
    table.gain("Ann", item)
    if item.startswith("ring"):
        table.do(Ready(item, "Ann"))
    table.use("Ann", item)
    assert set(table.has("Ann")) - {"vanishing spent"}
    table.hand("Ann", item, "Bo")
    assert {*table.has("Ann"), *table.has("Bo")} <= {"vanishing spent"}


def test_taking_off_a_ring_ends_its_invisibility_and_not_a_spells(table):
    table.gain("Ann", "ring of invisibility")
    table.ready("Ann", "ring of invisibility")
    table.use("Ann", "ring of invisibility")
    table.cast("Bo", "invisibility", "Ann")
    table.ready("Ann", "no ring of invisibility")
    assert [c.source for c in table["Ann"].conditions if c.name == "invisible"] == ["Bo"]


@pytest.mark.parametrize(("class_name", "kept"), [("dwarf", 1), ("fighter", 0)])
def test_a_thrower_flies_back_to_a_dwarf(table, class_name, kept):
    table.join("Di", hp=9, class_name=class_name)
    table.gain("Di", "dwarven thrower")
    table.attack("Di", "Rival", kind="thrown", dice=[15, 3])
    assert len(table["Di"].gear) == kept


def test_an_unknown_scroll_can_be_tried_on_a_whole_side(table):
    table.add("Goblin", 3, hp=4)
    look = table.find("scroll of sleep")
    table.hand("Ann", look, "Bo")
    table.use("Bo", look, pick="All enemies", dice=[8, 8, *[1] * 4], by="Bo")
    assert [table.has(f"Goblin {n}") for n in (1, 2, 3)] == [["sleeping"]] * 3


def test_the_referee_is_told_the_charges_that_a_try_leaves(table):
    look = table.find("ring of wishes (2 charges)", ready=True)
    assert "(1 charge)" in table.use("Ann", look, "Ann").referees_text


def test_feeblemind_is_not_spent_on_a_fighter(table):
    with pytest.raises(Refusal, match="cannot affect Ann"):
        table.cast("Bo", "feeblemind", "Ann", by="Bo")


def test_a_known_spell_can_be_reversed_and_a_gift_cannot(table):
    table.edit("Ann, Bo", spells="light")
    known = [[s.name for s in known_spells(table.book, table[who])] for who in ("Ann", "Bo")]
    assert known == [["Light"], ["Light", "Darkness"]]


def test_a_disrupted_caster_can_cast_once_the_fight_is_over(table):
    table.use("Bo", "declare")
    table.damage("Bo", 1)
    table.end()
    table.cast("Bo", "invisibility 10", "Bo", by="Bo")
    assert table.has("Bo") == ["invisible"]


def test_a_ring_must_be_worn_to_be_used():
    fight = ann_against("Orc")
    fight.do(AddGear("ring of invisibility", "Ann"))
    with pytest.raises(Refusal, match="not wearing"):
        fight.use("Ann", "ring of invisibility")
    fight.do(Ready("ring of invisibility", "Ann"))
    fight.use("Ann", "ring of invisibility")
    assert fight.has("Ann")


def test_a_thrower_carries_60_ft_however_it_is_thrown(table):
    table.join("Di", hp=9, class_name="dwarf")
    table.gain("Di", "dwarven thrower")
    table.do(PlaceActors("Rival", "61"))
    with pytest.raises(Refusal, match="carries 60 ft"):
        table.attack("Di", "Rival", kind="thrown")
    table.do(PlaceActors("Rival", "60"))
    table.attack("Di", "Rival", kind="thrown", dice=[15, 3])
    assert table["Rival"].hp == 84


def test_drums_do_not_rout_their_drummer(table):
    table.use("Ann", table.find("drums of panic"), "party", dice=[1], by="Ann")
    assert (table.has("Ann"), table.has("Bo")) == ([], ["fleeing"])


@pytest.mark.parametrize(("feet", "has"), [(10, []), (11, ["fleeing"])])
def test_drums_spare_those_within_10_ft(table, feet, has):
    drums = table.find("drums of panic")
    table.do(PlaceActors("Rival", str(feet)))
    table.use("Ann", drums, "Rival", dice=[1] * len(has), by="Ann")
    assert table.has("Rival") == has


def test_an_unrevealed_ring_does_nothing_from_the_pack(table):
    look = table.find("ring of invisibility")
    with pytest.raises(Refusal, match=f"not wearing the {look}"):
        table.use("Ann", look, "Ann")
    table.ready("Ann", look)
    table.use("Ann", look, "Ann")
    assert "invisible" in table.has("Ann")


def test_a_worn_thing_answers_to_part_of_its_name(table):
    table.gain("Ann", "ring of invisibility (worn)")
    table.use("Ann", "ring")
    assert "invisible" in table.has("Ann")


@pytest.mark.parametrize("by_the_ground", [False, True])
@pytest.mark.parametrize(
    ("item", "uses", "wait"),
    [("sword of charming", 3, "8 days"), ("horn of blasting", 1, "2 turns")],
)
def test_the_wait_for_an_item_goes_with_it(table, item, uses, wait, by_the_ground):
    table.gain("Ann", item)
    table.add("Bandit", hp=99, dice=Seeded(1))
    for _ in range(uses):
        table.use("Ann", item, "Bandit", dice=Seeded(1))
    if by_the_ground:
        table.drop("Ann", item)
        table.take("Bo", item)
    else:
        table.hand("Ann", item, "Bo")
    assert not table.has("Ann")
    table.remove("Ann")
    with pytest.raises(Refusal, match="Spent"):
        table.use("Bo", item, "Bandit")
    table.tick(wait)
    assert table.use("Bo", item, "Bandit", dice=Seeded(1)).events(ev.Used)


def test_taking_off_a_ring_frees_its_animals_and_leaves_it_spent(table):
    table.gain("Ann", "ring of animal control (worn)")
    table.add("Wolf", hp=9)
    for _ in range(2):
        table.tick("2 turns")
        table.use("Ann", "ring", "Wolf", dice=Seeded(1))
        assert table.has("Wolf") == ["controlled"]
    table.ready("Ann", "no ring")
    assert (table.has("Wolf"), table.has("Ann")) == ([], ["animal command spent"])


def test_a_blow_of_a_staff_takes_it_in_hand(table):
    table.join("Cy", hp=9, class_name="cleric")
    table.gain("Cy", "mace, shield, staff of striking (3 charges)")
    table.use("Cy", "staff of striking", "Rival", dice=[19, 3, 3])
    assert (table.holds("Cy"), table["Cy"].sheet.ac) == ({"staff of striking"}, 10)


def test_a_scroll_that_cannot_be_read_is_not_swapped_for_one_with_its_words(table):
    table.join("Cy", hp=9, class_name="cleric", level=2)
    table.gain("Cy", "scroll of light (magic-user), scroll of cure light wounds")
    with pytest.raises(Refusal, match="cannot make the scroll of light"):
        table.use("Cy", "scroll of light", "Cy")


def test_twin_rings_guard_as_well_before_they_are_revealed_as_after(table):
    looks = [table.find("ring of protection", ready=True) for _ in range(2)]
    for look in (*looks, None):
        (blow,) = table.attack("Rival", "Ann", dice=[1]).events(ev.Attacked)
        assert table["Ann"].sheet.ac - blow.roll.bonus == 11 - table["Rival"].sheet.bonus
        if look:
            table.reveal(look)


def test_a_thing_that_is_not_carried_is_not_called_an_ability(table):
    with pytest.raises(Refusal, match="Ann carries nothing called “rations”"):
        table.use("Ann", "rations")


def test_of_two_staves_the_one_in_hand_spends_its_charge(table):
    table.gain("Bo", "staff of wizardry (9 charges)")
    table.gain("Bo", "staff of power (1 charge), staff of power (4 charges)")
    table.ready("Bo", "staff of power")
    table.use("Bo", "staff strike", "Rival", dice=[1])
    assert sorted((s.charges, s.ready) for s in table["Bo"].gear) == [
        (0, True),
        (4, False),
        (9, False),
    ]


@pytest.mark.parametrize(
    ("who", "typed", "whose"),
    [
        ("Cy", "2 scrolls of light", "cleric"),
        ("Cy", "scroll of light (magic-user)", "magic-user"),
        ("Bo", "scroll of light", "magic-user"),
    ],
)
def test_a_bare_scroll_is_one_that_its_owner_can_read(table, who, typed, whose):
    table.join("Cy", hp=9, class_name="cleric", level=2)
    table.gain(who, typed)
    assert list(table.owns(who)) == [f"scroll of light ({whose})"]


def test_an_items_wait_must_be_a_condition():
    with pytest.raises(Refusal, match=r"gong\.waits"):
        GearTable(**house_book('[items.gong]\nwaits = ["no such thing"]'))


def test_a_staff_heals_once_between_nights_and_leaves_the_shield_up(table):
    table.join("Cy", hp=9, class_name="cleric")
    table.gain("Cy", "mace, shield, staff of healing")
    table.remove("Rival")
    table.damage("Ann", 20)
    table.use("Cy", "staff of healing", "Ann", dice=[3])
    table.use("Cy", "staff of healing", "Ann")
    table.rest("night")
    table.use("Cy", "staff of healing", "Ann", dice=[3])
    assert (table["Ann"].hp, table.holds("Cy")) == (38, {"mace", "shield"})


def test_the_referee_is_told_which_look_a_monsters_item_has(table):
    said = table.gain("Rival", "potion of healing, potion of poison", dice=Seeded(1))
    for stack in table["Rival"].gear:
        assert f"{stack.look}: {stack.name}" in said.referees_text and stack.name not in said
