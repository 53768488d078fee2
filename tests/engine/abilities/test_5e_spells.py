"""The fifth edition spells that follow a pattern, and a check that no spell goes untested."""

import pytest

from bot.engine.books.loader import shipped_book
from bot.engine.model import events as ev
from tests.engine.abilities.fifth_rig import cast, caster_and_foe, lost
from tests.support.readings import bonus, edge

ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ENERGIES = ["acid", "cold", "fire", "lightning", "thunder"]
ANIMALS = [
    "bull's strength",
    "cat's grace",
    "bear's endurance",
    "fox's cunning",
    "owl's wisdom",
    "eagle's splendor",
]

# The dice at its own level and from a slot two higher, their sides, the type, and what it gives.
ATTACKS = {
    "chill touch": (2, 2, 8, "necrotic", ["chilled"]),
    "fire bolt": (2, 2, 10, "fire", []),
    "produce flame": (2, 2, 8, "fire", []),
    "ray of frost": (2, 2, 8, "cold", ["frosted"]),
    "shocking grasp": (2, 2, 8, "lightning", ["shocked"]),
    "guiding bolt": (4, 6, 6, "radiant", ["glittering"]),
    "inflict wounds": (3, 5, 10, "necrotic", []),
    "acid arrow": (4, 6, 4, "acid", ["acid-splashed"]),
    "flame blade": (3, 4, 6, "fire", []),
    "vampiric touch": (3, 5, 6, "necrotic", []),
}
# The same, then the save, and whether passing it halves the damage.
BLASTS = {
    "acid splash": (2, 2, 6, "acid", "Dexterity", False),
    "poison spray": (2, 2, 12, "poison", "Constitution", False),
    "sacred flame": (2, 2, 8, "radiant", "Dexterity", False),
    "vicious mockery": (2, 2, 4, "psychic", "Wisdom", False),
    "burning hands": (3, 5, 6, "fire", "Dexterity", True),
    "hellish rebuke": (2, 4, 10, "fire", "Dexterity", True),
    "thunderwave": (2, 4, 8, "thunder", "Constitution", True),
    "flaming sphere": (2, 4, 6, "fire", "Dexterity", True),
    "moonbeam": (2, 4, 10, "radiant", "Constitution", True),
    "shatter": (3, 5, 8, "thunder", "Constitution", True),
    "call lightning": (3, 5, 10, "lightning", "Dexterity", True),
    "fireball": (8, 10, 6, "fire", "Dexterity", True),
    "glyph of warding": (5, 7, 8, "", "Dexterity", True),
    "lightning bolt": (8, 10, 6, "lightning", "Dexterity", True),
    "spirit guardians": (3, 5, 8, "radiant", "Wisdom", True),
    "wind wall": (3, 3, 8, "bludgeoning", "Strength", True),
}
CURES = {
    "cure wounds": (1, 8),
    "healing word": (1, 4),
    "prayer of healing": (2, 8),
    "mass healing word": (1, 4),
}
# The save, what failing it gives, and for how many rounds.
HEXES = {
    "animal friendship": ("Wisdom", "befriended", 14_400),
    "bane": ("Charisma", "baned", 10),
    "charm person": ("Wisdom", "befriended", 600),
    "command": ("Wisdom", "commanded", 1),
    "entangle": ("Strength", "restrained", 10),
    "faerie fire": ("Dexterity", "outlined", 10),
    "grease": ("Dexterity", "prone", 0),
    "hideous laughter": ("Wisdom", "laughing", 10),
    "blindness": ("Constitution", "blinded", 10),
    "deafness": ("Constitution", "deafened", 10),
    "calm emotions": ("Charisma", "calm emotions ", 10),
    "reduce": ("Constitution", "reduced", 10),
    "enthrall": ("Wisdom", "enthralled", 10),
    "hold person": ("Wisdom", "paralyzed", 10),
    "suggestion": ("Wisdom", "suggestion ", 4_800),
    "web": ("Dexterity", "restrained", 600),
    "zone of truth": ("Charisma", "zone of truth ", 100),
    "fear": ("Wisdom", "frightened", 10),
    "hypnotic pattern": ("Wisdom", "hypnotised", 10),
    "sleet storm": ("Dexterity", "prone", 0),
    "slow": ("Wisdom", "slowed", 10),
} | {
    f"curse of {name}": ("Wisdom", f"curse of {name}", 10)
    for name in (*ABILITIES, "fumbling", "idleness", "wounds")
}
# Cast on Ann: a roll, the dice after its d20, and the bonus that it then has.
SHIELDS = {"shield": 5, "shield of faith": 2, "haste": 2}
BONUSES = {
    "guidance": (("check", "Ann", "Arcana"), [3], 3),
    "resistance": (("save", "Ann", "Con"), [3], 3),
    "bless": (("attack", "Ann", "Gob"), [3], 3),
    "magic weapon": (("attack", "Ann", "Gob"), [], 1),
    "pass without trace": (("check", "Ann", "Stealth"), [], 10),
}
EDGES = {
    "protection from evil and good": (("attack", "Imp", "Ann"), "disadvantage"),
    "magic circle": (("attack", "Imp", "Ann"), "disadvantage"),
    "blur": (("attack", "Gob", "Ann"), "disadvantage"),
    "enlarge": (("save", "Ann", "Str"), "advantage"),
    "invisibility": (("attack", "Ann", "Gob"), "advantage"),
    "beacon of hope": (("save", "Ann", "Wis"), "advantage"),
    "gaseous form": (("save", "Ann", "Con"), "advantage"),
} | {
    name: (("check", "Ann", skill), "advantage")
    for name, skill in zip(ANIMALS, ABILITIES, strict=True)
}
WARDS = {f"protection from {type}": type for type in (*ENERGIES, "poison")}
REMINDERS = {"sanctuary": "Wisdom save", "mirror image": "an image"}
# These are tested one by one, in test_5e_special_spells.py.
OTHERS = {
    "eldritch blast", "scorching ray", "magic missile", "shillelagh", "alter self",
    "true strike", "color spray", "sleep", "divine favor", "branding smite", "hunter's mark",
    "false life", "goodberry", "heroism", "mage armor", "barkskin", "aid", "gust of wind",
    "heat metal", "lesser restoration", "remove curse", "ray of enfeeblement", "see invisibility",
    "silence", "spike growth", "spiritual weapon", "warding bond", "blink", "revivify",
    "stinking cloud", "spare the dying",
}  # fmt: skip
# Left to the referee: the level, and whether it takes concentration.
JUDGED = {
    "detect magic": (1, True),
    "expeditious retreat": (1, True),
    "feather fall": (1, False),
    "fog cloud": (1, True),
    "longstrider": (1, False),
    "silent image": (1, True),
    "darkness": (2, True),
    "misty step": (2, False),
    "spider climb": (2, True),
    "conjure animals": (3, True),
    "counterspell": (3, False),
    "dispel magic": (3, False),
    "fly": (3, True),
    "major image": (3, True),
}


@pytest.fixture
def fight():
    return caster_and_foe()


def test_every_spell_is_tested():
    tables = (ATTACKS, BLASTS, CURES, HEXES, BONUSES, EDGES, WARDS, REMINDERS, OTHERS, JUDGED)
    tables += (SHIELDS,)
    assert set().union(*tables) == shipped_book("5e").spells.keys()


@pytest.mark.parametrize("higher", [0, 2])
@pytest.mark.parametrize("spell", ATTACKS)
def test_a_spell_attack(fight, spell, higher):
    low, high, sides, type, gives = ATTACKS[spell]
    count = high if higher else low
    said = cast(fight, spell, higher, dice=[7, *[2] * count])
    assert (said.asked, said.events(ev.Attacked)[0].harm.type) == ([20, *[sides] * count], type)
    assert (lost(fight), fight.has("Gob")) == (2 * count, gives)


@pytest.mark.parametrize(("higher", "face"), [(0, 12), (2, 12), (0, 13)])
@pytest.mark.parametrize("spell", BLASTS)
def test_a_save_against_damage(fight, spell, higher, face):
    low, high, sides, type, save, half = BLASTS[spell]
    count = 0 if face == 13 and not half else high if higher else low
    said = cast(fight, spell, higher, dice=[face, *[2] * count])
    assert (said.asked, said.events(ev.Tested)[0].skill) == ([20, *[sides] * count], save)
    assert {harm.type for harm in said.events(ev.Harmed)} <= {type}
    assert lost(fight) == (count if face == 13 else 2 * count)


@pytest.mark.parametrize(
    ("level", "count"), [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4), (30, 4)]
)
def test_a_cantrip_grows_with_its_caster(fight, level, count):
    fight.edit("Ann", level=level)
    cast(fight, "fire bolt", dice=[7, *[1] * count])
    cast(fight, "eldritch blast", dice=[7, 1] * count)
    assert lost(fight) == 2 * count


@pytest.mark.parametrize("higher", [0, 2])
@pytest.mark.parametrize("spell", CURES)
def test_healing_adds_the_spell_modifier(fight, spell, higher):
    count, sides = CURES[spell][0] + higher, CURES[spell][1]
    fight.damage("Gob", 50)
    assert cast(fight, spell, higher, dice=[2] * count).asked == [sides] * count
    assert lost(fight) == 50 - 2 * count - 3


@pytest.mark.parametrize("spell", HEXES)
def test_a_save_against_a_condition(fight, spell):
    save, condition, rounds = HEXES[spell]
    cast(fight, spell, dice=[13])
    assert fight.has("Gob") == []
    assert cast(fight, spell, dice=[12]).events(ev.Tested)[0].skill == save
    assert (fight["Gob"].conditions[0].name, fight["Gob"].conditions[0].ends) == (condition, rounds)


@pytest.mark.parametrize("spell", BONUSES)
def test_a_bonus_to_a_roll(fight, spell):
    (command, *names), dice, worth = BONUSES[spell]
    fight.cast("Ann", spell)
    assert bonus(getattr(fight, command)(*names, dice=[2, *dice])) == worth
    assert bool(fight.has("Ann")) == (spell not in ("guidance", "resistance"))


@pytest.mark.parametrize("spell", EDGES)
def test_an_edge_on_a_roll(fight, spell):
    (command, *names), expected = EDGES[spell]
    fight.paste("Imp\nTiny fiend, lawful evil\nArmor Class 13\nHit Points 10 (3d4+3)")
    fight.edit("Ann", ac=30)
    fight.cast("Ann", spell, dice=[1, 1] * (spell == "bear's endurance"))
    assert edge(getattr(fight, command), *names) == expected


@pytest.mark.parametrize("spell", WARDS)
def test_a_ward_halves_one_type(fight, spell):
    cast(fight, spell)
    fight.damage("Gob", 10, WARDS[spell])
    fight.damage("Gob", 10, "force")
    assert lost(fight) == 15


@pytest.mark.parametrize("spell", REMINDERS)
def test_an_attacker_is_reminded(fight, spell):
    fight.cast("Ann", spell)
    assert REMINDERS[spell] in fight.attack("Gob", "Ann", dice=[2])


@pytest.mark.parametrize(
    ("spell", "roll", "expected"),
    [
        ("faerie fire", ("attack", "Ann", "Gob"), "advantage"),
        ("reduce", ("check", "Gob", "Athletics"), "disadvantage"),
        ("enthrall", ("check", "Gob", "Perception"), "disadvantage"),
        ("curse of fumbling", ("attack", "Gob", "Ann"), "disadvantage"),
        *((f"curse of {name}", ("save", "Gob", name), "disadvantage") for name in ABILITIES),
    ],
)
def test_what_a_failed_save_does_to_later_rolls(fight, spell, roll, expected):
    cast(fight, spell, dice=[2])
    assert edge(getattr(fight, roll[0]), *roll[1:]) == expected


@pytest.mark.parametrize("spell", JUDGED)
def test_a_spell_that_the_referee_judges_takes_its_slot_and_its_concentration(fight, spell):
    level, concentration = JUDGED[spell]
    fight.cast("Ann", "bless", "Ann")
    fight.counter("Ann", f"level {level} spells", set="2")
    fight.cast("Ann", spell)
    assert fight["Ann"].counters[f"level {level} spells"] == 1
    assert ("blessed" in fight.has("Ann")) != concentration


@pytest.mark.parametrize(("spell", "more"), SHIELDS.items())
def test_a_shield_raises_armour_class_while_it_lasts(fight, spell, more):
    before = fight["Ann"].sheet.ac
    fight.cast("Ann", spell)
    assert fight["Ann"].sheet.ac == before + more
    fight.tick("1 hour")
    assert fight["Ann"].sheet.ac == before
