"""What magic items do, and that nothing tells what one is until the referee does."""

from pathlib import Path

import pytest

from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.controls.deeds import options_of
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.gear.take import Take
from bot.engine.books.loader import shipped_book, shipped_treasury
from bot.engine.model import events as ev
from bot.engine.model.abilities import Give, Remind, UseAbility
from bot.engine.refusal import Question
from bot.engine.views.encounter import actor_views
from tests.engine.treasure.rig import Table, finding
from tests.support.fight import Seeded

MAGIC = {key: item for key, item in shipped_treasury("ose").items.items() if item.look}


def seen_by_ann(table):
    looks = ShowSheet(), ShowParty()
    return [table.show("Ann", by="Ann"), *(table.look(each, by="Ann") for each in looks)]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("sword +1", "cursed sword -1"),
        ("sword +1, +3 vs undead", "Sword -2, cursed"),
        ("chain mail +1", "chain mail -1"),
        ("shield +2", "shield -2 (cursed)"),
        ("ring of protection", "ring of weakness"),
        ("ring of water walking", "cursed ring of Orcus"),
    ],
)
def test_a_cursed_thing_reads_just_like_a_good_one(good, bad):
    def transcript(typed):
        table, _, told = finding(typed)
        told += seen_by_ann(table)
        weapon = None if "word" in typed else "fists"
        told.append(table.attack("Ann", "Orc", weapon, dice=[1]).text)
        told.append(table.attack("Orc", "Ann", dice=[1]).text)
        return told

    if "Orcus" in bad:
        assert transcript(bad)[0] == transcript(good)[0]
    else:
        assert transcript(bad) == transcript(good)


@pytest.mark.parametrize(
    ("typed", "name", "noun"),
    [
        ("Dagger +2, +3 vs orcs, goblins, and kobolds", "dagger against goblinoids", "dagger"),
        ("Sword +1, Flaming", "flaming sword", "sword"),
        ("Potion (healing)", "potion of healing", "potion"),
        ("scroll of light", "scroll of light (magic-user)", "scroll"),
        ("spell scroll (sleep)", "spell scroll (sleep)", "scroll"),
        ("wand of sparks", "wand of sparks", "wand"),
        ("horn of ale", "horn of ale", ""),
        ("ring of gold 50 gp", "ring of gold", ""),
    ],
)
def test_what_is_hidden_behind_a_look(typed, name, noun):
    table = Table("Ann")
    table.loot(typed)
    assert [(s.name, s.look.partition(" ")[2]) for s in table.chest.gear] == [(name, noun)]


def test_an_unknown_sword_acts_and_hides_its_sums_until_it_is_revealed():
    table, look, _ = finding("sword -2")
    said = table.attack("Ann", "Orc", dice=[18, 7])
    (blow,) = said.events(ev.Attacked)
    assert (blow.roll.bonus, blow.harm.amount) == (-2, 5)
    assert "7" not in said and "16" not in said and "7" in said.referees_text
    assert "sword -2 (cursed)" in table.look(ShowParty())
    assert "sword -2, and is cursed" in table.reveal(look)
    said = table.attack("Ann", "Orc", dice=[18, 7])
    assert said.events(ev.Attacked)[0].harm.amount == 5 and "7" in said
    assert table["Ann"].gear[0].ready


def test_unknown_armour_guards_without_showing_on_the_sheet():
    table, look, _ = finding("chain mail +2")
    assert table["Ann"].sheet.ac == 14
    assert table.attack("Orc", "Ann", dice=[15]).events(ev.Attacked)[0].result == "miss"
    table.reveal(look)
    assert table["Ann"].sheet.ac == 16


@pytest.mark.parametrize(
    ("thing", "armour"),
    [("chain mail +2", "AC 3 [16]"), ("shield -2", "AC 10 [9]"),
     ("ring of protection", "AC 8 [11]")],
)  # fmt: skip
def test_the_referee_sees_the_true_armour_class(thing, armour):
    table, _, _ = finding(thing)
    viewers = (table.context().viewer, table.context(by="Ann").viewer)
    views = [actor_views(each, table.encounter, {table["Ann"].id})[0] for each in viewers]
    assert [each.armour for each in views] == [armour, ""]


def test_a_bane_counts_against_its_foe_alone():
    table, _, _ = finding("Sword +1, +3 vs Dragons")
    table.add("Red Dragon", hp=50)
    bonuses = [
        table.attack("Ann", foe, dice=[1]).events(ev.Attacked) for foe in ("Orc", "Red Dragon")
    ]
    assert [blow.roll.bonus for (blow,) in bonuses] == [1, 3]


def test_a_potion_is_drunk_by_its_look():
    table, look, _ = finding("potion of healing")
    table.damage("Ann", 10)
    said = table.use("Ann", look, dice=[4])
    assert (table["Ann"].hp, table["Ann"].gear) == (25, ())
    assert "healing" not in said.text.lower()


def test_a_potion_is_poured_into_a_dying_friend():
    table, look, _ = finding("potion of healing")
    table.join("Bo", hp=3)
    table.damage("Bo", 5)
    table.use("Ann", look, "Bo", dice=[1])
    assert (table["Bo"].hp, table.has("Bo")) == (2, [])


def test_the_panel_tells_no_potion_from_another():
    def options(name):
        table, _, _ = finding(f"potion of {name}")
        return list(options_of(table.context("Ann"), table["Ann"])), seen_by_ann(table)

    assert options("poison") == options("healing") == options("speed")


def test_a_potion_lasts_a_secret_time_and_a_second_sickens():
    table, look, _ = finding("3 potions of speed")
    table.remove("Orc")
    assert "turn" not in table.use("Ann", look, dice=[1])
    assert "hasted" in table.has("Ann")
    table.tick("7 turns")
    table.tick()
    assert table.has("Ann") == []
    table.use("Ann", look, dice=[1])
    table.use("Ann", look)
    assert table.has("Ann") == ["helpless"]


def test_a_delusion_reads_as_the_potion_that_it_passes_for():
    def drunk(name):
        table, look, _ = finding(f"potion of {name}")
        return table.use("Ann", look, dice=[1]).text

    assert drunk("delusion") == drunk("treasure finding")


def test_a_wand_spends_charges_that_only_the_referee_sees():
    table, look, _ = finding("wand of cold (13 charges)", "magic-user")
    table.use("Ann", look, "Orc", dice=Seeded(1))
    assert table["Orc"].hp < 99 and table["Ann"].gear[0].charges == 12
    table.reveal(look)
    assert not any("12 " in text.partition("wand")[2] for text in seen_by_ann(table))
    assert "12 charges" in table.look(ShowParty())


def test_a_scroll_casts_its_spell_with_no_slot():
    table, look, _ = finding("scroll of magic missile", "magic-user")
    slots = table["Ann"].counters
    table.use("Ann", look, "Orc", dice=[3])
    assert (table["Orc"].hp, table["Ann"].gear, table["Ann"].counters) == (95, (), slots)


def test_two_rings_are_worn_at_once_and_strength_is_replaced():
    table = Table()
    table.join("Ann", hp=9, class_name="fighter", numbers="str 16")
    table.add("Orc", hp=99)
    table.do(AddGear("ring of protection, ring of weakness, ring of wishes"), by="Ann", dice=[2])
    table.do(Ready("ring of protection, ring of weakness"), by="Ann")
    assert table.attack("Ann", "Orc", dice=[1]).events(ev.Attacked)[0].roll.bonus == -3
    table.do(Ready("ring of wishes"), by="Ann")
    assert [stack.ready for stack in table["Ann"].gear] == [False, True, True]


def test_a_monsters_magic_is_hidden_however_it_is_taken():
    table = Table("Ann")
    table.add("Orc", hp=1)
    table.do(AddGear("sword -1 (in hand)", "Orc"), dice=[1])
    assert table["Orc"].gear[0].ready
    table.damage("Orc", 5)
    assert "takes an ancient sword" in table.do(Take("all"), by="Ann")


def test_a_referee_is_asked_before_a_curse_is_posted():
    with pytest.raises(Question, match="cursed"):
        Table("Ann").do(AddGear("potion of poison", "Ann"))


@pytest.mark.soak
@pytest.mark.parametrize("name", [n for n, item in shipped_book("ose").items.items() if item.look])
def test_every_item_can_be_found_readied_and_used(name):
    item = shipped_book("ose").items[name]
    used = [each for each in item.abilities if each.when == "used"][:1]
    caster = "cleric" if any("arcane" in each.user.never for each in used) else "magic-user"
    table, look, told = finding(name, "dwarf" if "dwarven" in name else caster)
    assert not any(name in text for text in told) or name.endswith(item.look)
    for ability in (each for each in used if each.affects == type(each.affects)()):
        target = "Orc" if ability.target == "enemy" else "Ann"
        assert table.use("Ann", look, target, dice=Seeded(1)).events(ev.Used)


def test_the_manual_counts_those_that_act_and_those_that_remind():
    def only_tells(step):
        book = shipped_book("ose")
        rule = isinstance(step, Give) and book.rule_of(book.find_condition(step.condition))
        is_a_label = rule and step.detail and not (rule.effects or rule.abilities or rule.notes)
        return is_a_label or isinstance(step, Remind)

    def acts(item):
        steps = (step for ability in item.abilities for step in ability.steps)
        deeds = [step for step in steps if not only_tells(step)]
        is_timer = all(isinstance(s, UseAbility) and "potion" in s.ability for s in deeds)
        return bool(item.effects or item.plus) or not is_timer

    acting = sum(map(acts, MAGIC.values()))
    counts = f"Of the {len(MAGIC)} named items, {acting} act and {len(MAGIC) - acting} remind"
    assert counts in " ".join(
        (Path(__file__).parents[3] / "docs/reference/treasure.md")
        .read_text(encoding="utf-8")
        .split()
    )


@pytest.mark.parametrize("revealed", [True, False])
@pytest.mark.parametrize(
    ("item", "score"), [("gauntlets of ogre power", 18), ("ring of weakness", 3)]
)
def test_an_item_that_sets_strength_sets_what_a_check_of_it_needs(veterans, item, score, revealed):
    veterans.edit("Bo", numbers="str 10")
    veterans.own("Bo", item, ready=True, revealed=revealed)
    assert "passes" in veterans.check("Bo", "strength", dice=[score])
    assert "fails" in veterans.check("Bo", "strength", dice=[score + 1])


def test_an_unknown_scroll_of_touch_is_spent_before_its_range_shows():
    table, look, _ = finding("scroll of cure light wounds", "cleric")
    for name in ("Bo", "Cy"):
        table.join(name, hp="1/9")
    table.order("Bo / Cy / Ann")
    table.use("Ann", look, "Bo", by="Ann", dice=[3])
    assert table["Bo"].hp == 5 and not table["Ann"].gear
    assert table["Ann"].place == table["Cy"].place
