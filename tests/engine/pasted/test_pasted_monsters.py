"""Invented stat blocks, pasted into a fight and played."""

import pytest

from bot.engine.mechanics.pasted.printed_reminders import told
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.engine.pasted.blocks import BEAST
from tests.support.fight import Fight

DRAKE = """Fen Drake
Large dragon, neutral evil
Armor Class 15 (natural armor)
Hit Points 60 (8d10+16)
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 15 (+2) 8 (-1) 10 (+0) 14 (+2)
Saving Throws Con +5
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks that \
aren't silvered
Condition Immunities frightened
Challenge 5 (1,800 XP)

Magic Resistance. The drake has advantage on saving throws against spells.

Regeneration. The drake regains 5 hit points at the start of its turn if it has at least 1 hit \
point.

Innate Spellcasting. The drake casts with Charisma (spell save DC 13, +5 to hit with spell attacks).

Last Gasp. When the drake dies, each creature beside it must succeed on a DC 10 Constitution \
saving throw or take 3 (1d6) poison damage.

Actions

Multiattack. The drake makes two attacks: one with its bite and one with its tail.

Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 9 (1d10+4) piercing damage, \
and the target is grappled (escape DC 14). Until this grapple ends, the target is restrained.

Tail. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 7 (1d6+4) bludgeoning \
damage, and the target must succeed on a DC 14 Strength saving throw or be knocked prone.

Breath Weapons (Recharge 5-6). The drake uses one of the following breath weapons.

Acid Breath. Each creature in a line must make a DC 13 Dexterity saving throw, taking 7 (2d6) \
acid damage on a failed save, or half as much damage on a successful one.

Marsh Breath. Each creature in a cone must succeed on a DC 13 Constitution saving throw or be \
poisoned for 1 minute.
"""


@pytest.fixture
def fight():
    fight = Fight("5e")
    fight.join("Ann", hp=50, ac=15, numbers="spell dc 15")
    fight.paste(DRAKE)
    return fight


def pasted(block):
    fight = Fight("ose")
    fight.join("Ann", hp=50, ac=10, numbers="D12 W13 P14 B15 S16, CON 9")
    fight.paste(block)
    return fight


def test_a_multiattack_has_its_own_bonuses_and_riders(fight):
    said = fight.attack("Fen Drake", "Ann", dice=[8, 1, 9, 2, 1, 13])
    assert [blow.roll.bonus for blow in said.events(ev.Attacked)] == [7, 6]
    assert (fight["Ann"].hp, fight.has("Ann")) == (40, ["held fast", "prone"])
    assert "needing 14" in fight.use("Ann", "escape", "Fen Drake", dice=[13])
    assert "held fast" in fight.has("Ann")
    fight.use("Ann", "escape", "Fen Drake", dice=[14])
    assert fight.has("Ann") == ["prone"]


def test_its_breaths_share_one_recharge(fight):
    fight.use("Fen Drake", "acid breath", "Ann", dice=[13, 3, 4])
    assert fight["Ann"].hp == 47
    fight.tick(dice=[4])
    with pytest.raises(Refusal, match="breath weapons"):
        fight.use("Fen Drake", "marsh breath", "Ann")
    fight.tick(dice=[5])
    fight.use("Fen Drake", "marsh breath", "Ann", dice=[12])
    assert fight.has("Ann") == ["poisoned"]


def test_it_saves_against_magic_with_advantage_and_regenerates(fight):
    fight.cast("Ann", "poison spray", "Fen Drake", dice=[2, 10])
    fight.damage("Fen Drake", 20, "cold")
    fight.tick()
    assert fight["Fen Drake"].hp == 55


def test_silver_gets_past_its_resistance(fight):
    fight.attack("Ann", "Fen Drake", "mace", dice=[15, 6])
    fight.attack("Ann", "Fen Drake", "silver mace 1d6[bludgeoning]", dice=[15, 6])
    assert fight["Fen Drake"].hp == 60 - 3 - 6


def test_it_casts_with_its_printed_numbers_and_bursts_when_dead(fight):
    assert fight.cast("Fen Drake", "bane", "Ann", dice=[13]).events(ev.Tested)[0].roll.vs == 13
    fight.damage("Fen Drake", 60)
    fight.use("Fen Drake", "last gasp", "Ann", dice=[9, 4])
    assert fight["Ann"].hp == 46


@pytest.mark.parametrize(
    ("name", "undead"), [("Skeleton", True), ("Bog Skeleton", True), ("Skeleton Crab", False)]
)
def test_a_namesake_in_the_bestiary_says_whether_it_is_undead(name, undead):
    fight = pasted(f"{name}: AC 7 [12], HD 1, Att 1 × claw (1d4)")
    assert ("undead" in fight[name].sheet.traits) == undead


@pytest.mark.parametrize(
    ("line", "death"), [("Save As: Normal Man", 14), ("Save As: Fighter: 4", 10), ("", 12)]
)
def test_its_saves_are_those_named_or_those_usual_for_its_level(line, death):
    fight = pasted(
        f"Mudlark\nArmor Class: 12\nHit Dice: 2\nNo. of Attacks: 1 club\nDamage: 1d4\n{line}"
    )
    assert fight["Mudlark"].sheet.scores["death"] == death


def test_a_rider_among_its_specials_can_be_used():
    fight = pasted(
        "Reed Asp: HD 1; AC 7[12]; Atk 1 bite (1d3); Save 17; Special: lethal poison, swims."
    )
    fight.use("Reed Asp", "poison", "Ann", dice=[11])
    assert "dead" in fight.has("Ann")


def stalker(rider):
    fight = Fight("5e")
    fight.join("Ann", hp=50, ac=10)
    fight.paste(
        "Reed Stalker\nMedium Beast, Unaligned\nAC 12 Initiative +5 (15)\nHP 11 (2d8 + 2)\n"
        "CR 1 (XP 200; PB +2)\nActions\n"
        f"Peck. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Piercing damage{rider}"
    )
    return fight


def test_its_printed_initiative_is_its_bonus():
    assert stalker(".")["Reed Stalker"].sheet.initiative == 5


@pytest.mark.parametrize(
    ("rider", "given", "later"),
    [
        (", and the target is knocked prone.", ["prone"], ["prone"]),
        (". The target is restrained by reeds.", ["restrained"], ["restrained"]),
        (", and it has the Poisoned condition until the end of its next turn.", ["poisoned"], []),
        (". The target is marked, and a prone target cannot hide.", [], []),
    ],
)
def test_a_hit_gives_a_condition_that_allows_no_save(rider, given, later):
    fight = stalker(rider)
    fight.attack("Reed Stalker", "Ann", dice=[15, 1])
    assert fight.has("Ann") == given
    fight.tick()
    assert fight.has("Ann") == later


def test_a_condition_after_an_if_is_the_referees_to_give():
    fight = stalker(". If the target is Small, it has the Prone condition.")
    said = fight.attack("Reed Stalker", "Ann", dice=[15, 1])
    assert fight.has("Ann") == []
    fight.take_offer(said)
    assert fight.has("Ann") == ["prone"]


def test_whom_a_save_spares_is_still_shown():
    fight = stalker(
        ". If the target is no gnome, it must succeed on a DC 10 Wisdom saving throw or be stunned."
    )
    assert "no gnome" in fight.attack("Reed Stalker", "Ann", dice=[15, 1, 2]).referees_text
    assert fight.has("Ann") == ["stunned"]


@pytest.mark.parametrize(
    ("group", "one"),
    [
        ("Goblins", "Goblin"),
        ("Dire Wolves", "Dire Wolf"),
        ("Harpies", "Harpy"),
        ("ZOMBIES", "ZOMBIE"),
        ("Giant Leeches", "Giant Leech"),
        ("War Horses", "War Horse"),
        ("Lizardmen", "Lizardman"),
        ("Men-at-Arms", "Man-at-Arms"),
        ("Hounds of the Mists", "Hound of the Mists"),
        ("Cyclops", "Cyclops"),
        ("Giant Octopus", "Giant Octopus"),
        ("Troll", "Troll"),
    ],
)
def test_each_of_a_pasted_group_has_the_singular_name(group, one):
    fight = Fight()
    fight.paste(f"2 × {group}: AC 6, HD 1 (4hp), Att 1 × bite (1d6)", count=0)
    assert [actor.name for actor in fight.encounter.actors.values()] == [f"{one} 1", f"{one} 2"]
    if one != group:
        assert len(fight.damage(group, 1).events(ev.Harmed)) == 2


def test_a_pasted_group_has_the_traits_of_its_kind():
    fight = Fight()
    fight.paste("Skeletons: AC 7, HD 1 (4hp), Att 1 × sword (1d6)", count=2)
    assert "undead" in fight["Skeleton 2"].sheet.traits


def test_missing_saves_are_warned_of_once():
    said = Fight().paste("Mire Hound: AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), THAC0 18, ML 8")
    assert said.events(ev.Pasted)[0].left_out == ("Took its XP and saves from its hit dice.",)


def test_a_printed_magic_weapons_trait_beats_resistance_to_what_is_not_magic():
    fight = Fight("5e")
    fight.join("Ann", hp=20, ac=10)
    fight.edit("Ann", resist="nonmagical slashing")
    fight.paste(
        "Glass Knight\nArmor Class 12\nHit Points 18 (4d8)\n"
        "Magic Weapons. Its blade is enchanted.\nActions\n"
        "Blade. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d8) slashing damage."
    )
    fight.attack("Glass Knight", "Ann", dice=[15, 8])
    assert fight["Ann"].hp == 12


@pytest.mark.parametrize(
    ("block", "points"),
    [
        ("Bandits (2): AC 6 [13], HD 1, Att 1 × sword (1d8)", {"Bandit 1": 4, "Bandit 2": 4}),
        ("Orcs (2): AC 6 [13], HD 1 (hp 5, 6), Att 1 × axe (1d6)", {"Orc 1": 5, "Orc 2": 6}),
        ("Orc (2): AC 6 [13], HD 1, hp 5, 6, Att 1 × axe (1d6)", {"Orc 1": 5, "Orc 2": 6}),
        ("Orcs (2) AC 6, hp 5, 6, Att 1 × axe (1d6), ML 8", {"Orc 1": 5, "Orc 2": 6}),
        ("Wolves (x2)\nAC 7 [12], HD 2, Att 1 × bite (1d6)", {"Wolf 1": 9, "Wolf 2": 9}),
        ("Hydra (5): AC 5 [14], HD 5, Att 5 × bite (1d10)", {"Hydra": 22}),
        ("Cyclops (5): AC 5 [14], HD 5, Att 1 × club (3d10)", {"Cyclops": 22}),
    ],
)
def test_a_count_after_the_name_brings_so_many(block, points):
    fight = Fight("ose")
    fight.paste(block, count=0)
    assert {actor.name: actor.hp for actor in fight.encounter.actors.values()} == points


def worm_fight(multiattack):
    fight = Fight("5e")
    fight.join("Ann", hp=50, ac=15)
    report = fight.paste(
        "Silt Worm\nArmor Class 14\nHit Points 27 (6d8)\nSpeed 30 ft.\nActions\n"
        f"Multiattack. The worm makes {multiattack}.\n"
        "Coils. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) slashing damage.\n"
        "Jaws. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage."
    )
    return fight, report.events(ev.Pasted)[0].left_out


def worms_blows(fight, dice):
    blows = fight.attack("Silt Worm", "Ann", dice=dice).events(ev.Attacked)
    return [(blow.weapon, blow.result) for blow in blows]


@pytest.mark.parametrize(
    "sequel",
    [
        "If that attack hits, the worm can make one jaws attack against the same target",
        "If the coils hit, it can make one jaws attack too",
        "If this attack hits, the silt worm makes one attack with its jaws",
    ],
)
def test_an_attack_that_follows_a_hit_is_rolled_after_the_hit(sequel):
    fight, left_out = worm_fight(f"one attack with its coils. {sequel}")
    assert not any("note" in line for line in left_out)
    assert worms_blows(fight, [2]) == [("Coils", "miss")]
    assert worms_blows(fight, [15, 3, 2]) == [("Coils", "hit"), ("Jaws", "miss")]
    assert worms_blows(fight, [15, 3, 15, 6]) == [("Coils", "hit"), ("Jaws", "hit")]
    assert fight["Ann"].hp == 50 - 5 - 5 - 8


@pytest.mark.parametrize(("damage", "rolls", "dealt"), [(None, [3], 5), ("1", [], 1)])
def test_an_attack_follows_a_hit_of_the_weapon_that_was_named(damage, rolls, dealt):
    sequel = "If that attack hits, it can make one jaws attack"
    fight, _ = worm_fight(f"one attack with its coils. {sequel}")
    fight.attack("Silt Worm", "Ann", "coils", damage=damage, dice=[15, *rolls, 15, 6])
    assert fight["Ann"].hp == 50 - dealt - 8
    assert len(fight.attack("Silt Worm", "Ann", "jaws", dice=[15, 6]).events(ev.Attacked)) == 1


def test_an_attack_that_follows_two_hits_waits_for_both():
    fight, _ = worm_fight("two coils attacks. If both attacks hit, it can make a jaws attack")
    assert worms_blows(fight, [15, 3, 2]) == [("Coils", "hit"), ("Coils", "miss")]
    assert worms_blows(fight, [15, 3, 15, 3, 2])[2] == ("Jaws", "miss")


@pytest.mark.parametrize(
    "sequel",
    [
        "If the coils hit, it can make one jaws attack against a different target",
        "If that attack hits a prone target, it can make one jaws attack",
        "If that attack hits, it can make one sting attack",
    ],
)
def test_anything_else_that_follows_a_hit_is_told_on_pasting_and_on_the_hit(sequel):
    fight, left_out = worm_fight(f"one attack with its coils. {sequel}")
    assert any(sequel[:30] in line for line in left_out)
    routines = fight["Silt Worm"].sheet.routines
    assert [[weapon.name for weapon in each] for each in routines] == [["Coils"], ["Jaws"]]
    assert not fight.attack("Silt Worm", "Ann", dice=[2]).events(ev.Attacked)[0].note
    assert sequel in fight.attack("Silt Worm", "Ann", dice=[15, 3]).events(ev.Attacked)[0].note
    assert fight["Ann"].hp == 45


REGROWS = """Regeneration. The beast regains 7 hit points at the start of its turn. Salt stops it \
for a turn. The beast dies only if it starts its turn with 0 hit points and doesn't regenerate."""


def test_one_that_may_yet_regenerate_can_be_brought_back_as_it_drops(fifth):
    fifth.paste(BEAST + REGROWS)
    fifth.take_offer(fifth.damage("Moor Beast", 60), "Regenerate")
    assert (fifth["Moor Beast"].hp, fifth.has("Moor Beast")) == (7, [])


def test_a_long_rule_is_told_in_whole_sentences():
    first, second = f"It {'slowly ' * 20}creeps.", f"Then it {'softly ' * 20}bites."
    assert [step.text for step in told(f"{first} {second}")] == [first, second]


def test_a_pasted_casters_cantrip_grows_with_its_printed_level(fifth):
    fifth.paste(f"{BEAST}Spellcasting. The beast is a 4th-level spellcaster (spell save DC 11).")
    fifth.cast("Moor Beast", "sacred flame", "Ann", dice=[1, 3])
    assert fifth["Ann"].hp == 17


def weaver(heading, first=""):
    """Ann, against a monster whose first attack has a limit."""
    fight = Fight("5e")
    fight.join("Ann", hp=90, ac=10)
    fight.paste(
        f"Weaver\nArmor Class 13\nHit Points 20\nActions\n{first}"
        f"{heading}. Ranged Weapon Attack: +4 to hit, range 30/60 ft., one target. "
        "Hit: 3 (1d6) acid damage.\n"
        "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. "
        "Hit: 4 (1d8) piercing damage."
    )
    return fight


def weapons_in(said):
    return [blow.weapon for blow in said.events(ev.Attacked)]


def test_an_attack_spends_its_recharge_and_waits_for_it():
    fight = weaver("Spit (Recharge 5-6)")
    assert "Not played" not in fight.show("Weaver")
    assert "Spit" in fight.attack("Weaver", "Ann", "spit", dice=[1]).text
    with pytest.raises(Refusal, match="out of spit"):
        fight.attack("Weaver", "Ann", "spit")
    with pytest.raises(Refusal, match="/attack weapon:Spit"):
        fight.use("Weaver", "spit", "Ann")
    fight.tick(dice=[5])
    assert weapons_in(fight.attack("Weaver", "Ann", "spit", dice=[1])) == ["Spit"]


@pytest.mark.parametrize(
    ("name", "limit", "dice"),
    [("Spit", "Recharge 6", [5]), ("Spit", "1/Day", []), ("Arrow", "1/Day", [])],
)
def test_all_attack_turns_to_another_attack_once_a_limited_one_is_spent(name, limit, dice):
    fight = weaver(f"{name} ({limit})")
    assert weapons_in(fight.all_attack("Weaver", dice=[1])) == [name]
    fight.tick(dice=dice)
    assert weapons_in(fight.all_attack("Weaver", dice=[1])) == ["Bite"]


def test_a_multiattack_goes_on_without_its_spent_attack():
    both = "Multiattack. It makes two attacks: one with its spit and one with its bite.\n"
    fight = weaver("Spit (Recharge 6)", both)
    assert weapons_in(fight.attack("Weaver", "Ann", dice=[1, 1])) == ["Spit", "Bite"]
    assert weapons_in(fight.attack("Weaver", "Ann", dice=[1])) == ["Bite"]
