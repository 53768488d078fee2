import random

import pytest
from msgspec.structs import astuple, replace

from bot.engine import limits
from bot.engine.dice import parse
from bot.engine.parsing.statblock.printed import PrintedAttack, StatBlock, Unreadable
from bot.engine.parsing.statblock.reading import read_blocks
from bot.engine.refusal import Refusal
from tests.engine.pasted.blocks import BLOCKS
from tests.engine.pasted.rig import one

HOUND = StatBlock(
    name="Mire Hound",
    hit_dice="2d8+1",
    hp=11,
    ac=13,
    bonus=2,
    saves={"death": 12, "wands": 13, "paralysis": 14, "breath": 15, "spells": 16},
    morale=8,
    routines=((PrintedAttack("claw", 2, "1d3", ""), PrintedAttack("bite", 1, "1d6", "poison")),),
    left_out=(),
    level=2,
    xp=35,
    stars=1,
    speed=40,
    treasure="None",
)
NUMBERS = (
    "AC 6 [13], HD 2+1* (11hp), Att 2 × claw (1d3), 1 × bite (1d6 + poison), THAC0 17 [+2], "
    "MV 120' (40'), SV D12 W13 P14 B15 S16 (2), ML 8, AL Neutral, XP 35, NA 1d4 (2d6), TT None"
)
ROWS = [
    ("Armour Class", "6 [13]"),
    ("Hit Dice", "2+1* (11hp)"),
    ("Attacks", "2 × claw (1d3), 1 × bite (1d6 + poison)"),
    ("THAC0", "17 [+2]"),
    ("Movement", "120’ (40’)"),
    ("Saving Throws", "D12 W13 P14 B15 S16 (2)"),
    ("Morale", "8"),
    ("XP", "35"),
    ("Treasure Type", "None"),
]
DESCRIPTION = (
    "Lean, wet dogs with\nlamp-like eyes. Attacks from the reeds, and\n"
    "attacks anything of HD 2 or less."
)
ABILITIES = (
    "▶ Poison: Save or take 1d4 damage a round.\n"
    "▶ Pack mother: HD 4 (20hp), AC 4 [15].\n"
    "Morale: 10 while she lives.\n"
    "Pups: One in six has HD 1 and AC 9 [10]."
)


def rows(pattern):
    return "\n".join(pattern.format(*row) for row in ROWS)


SHAPES = {
    "one line": f"Mire Hound: {NUMBERS}",
    "name above": f"Mire Hound\n{NUMBERS}.",
    "no punctuation": f"Mire Hound {NUMBERS.replace(',', '').replace('3) 1', '3), 1')}",
    "in brackets": f"Mire Hound ({NUMBERS}) guards the ford.",
    "description first": f"**Mire Hound:** A lean, wet dog. {NUMBERS}",
    "captioned": f"Name: Mire Hound\n{NUMBERS}",
    "other signs": f"Mire Hound — {NUMBERS.replace('×', 'x').replace(' ', chr(0xA0))}",
    "long labels": f"Mire Hound\n{DESCRIPTION}\n{rows('{} {}')}\n{ABILITIES}",
    "web page": f"Mire Hound\n\n{DESCRIPTION}\n\n{rows('{}' + chr(9) + '{}')}\n\n{ABILITIES}",
    "values below labels": "Mire Hound\r\n" + rows("{}\r\n\r\n{}\r\n"),
    "bold labels": f"## [Mire Hound](https://example.org/a)\n*Wet.*\n\n{rows('**{}:** {}')}",
    "bullets": f"### Mire Hound\n#### Stats\n{rows('- **{}** {}')}",
    "quoted": f"> __Mire Hound__\n{rows('> {}: {}')}",
    "table": f"# Mire Hound\n\n| Stat | Value |\n|:--|--:|\n{rows('| **{}** | {} |')}",
    "table with a title": f"| Mire Hound | |\n|---|---|\n{rows('| {} | {} |')}",
    "wide table": "| Name | {} |\n|---|---|\n| Mire Hound | {} |".format(
        *(" | ".join(column) for column in zip(*ROWS, strict=True))
    ),
    "unknown fields": "Mire Hound\n" + rows("{}: {}").replace("THAC0", "Size: Small\nTHAC0"),
}


def numbers_of(text):
    words = dict.fromkeys(("left_out", "leftovers", "abilities"), ())
    return [
        replace(block, **words, routines=tuple(map(no_riders, block.routines)))
        for block in read_blocks(text)
    ]


def no_riders(routine):
    return tuple(replace(attack, riders=()) for attack in routine)


def attacks_of(fields):
    routines = one(f"Fen Thing: HD 2, {fields}").routines
    return [[astuple(attack)[:4] for attack in routine] for routine in routines]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_the_same(shape):
    assert numbers_of(SHAPES[shape]) == [HOUND]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("shape", SHAPES)
def test_several_blocks_are_read_at_once(shape, gap):
    second = SHAPES[shape].replace("Mire Hound", "Ash Newt")

    assert numbers_of(SHAPES[shape] + gap + second) == [HOUND, replace(HOUND, name="Ash Newt")]


@pytest.mark.parametrize("layout", ["{}\n{}\n", "{}: {}\n", "{}: {}. "])
def test_a_name_may_begin_like_a_label(layout):
    names = ["Treasure Golem", "Attack Goose", "Speed imp", "Al the Damp"]

    blocks = read_blocks("".join(layout.format(name, "AC 4, HD 2, ML 7") for name in names))

    assert [block.name for block in blocks] == names


def test_an_ability_that_opens_with_a_sign_is_no_part_of_the_last_field():
    assert one("Salt eel HD 2, ML 7\n+1 to hit in water").morale == 7


def test_a_pdf_may_break_the_line_at_any_space():
    for at in (at for at, character in enumerate(NUMBERS) if character == " "):
        broken = f"Mire Hound\n{NUMBERS[:at]}\n{NUMBERS[at + 1 :]}"

        assert numbers_of(broken) == [HOUND], broken


def test_a_pdf_may_break_a_word():
    assert attacks_of("Att 8 × ten-\ntacle (sti\ufb00ness)") == [
        [("tentacle", 8, None, "stiffness")]
    ]


def test_a_two_column_block_from_the_basic_rules():
    block = one(
        "GLASS BADGER*\n"
        "Armor Class: 4      No. Appearing: 1-4 (2-8)\n"
        "Hit Dice: 3+1**     Save As: Fighter: 3\n"
        "Move: 90' (30')     Morale: 9\n"
        "Attacks: 2 claws/1 bite   Treasure Type: Nil\n"
        "Damage: 1-3/1-3/2-8   Alignment: Neutral\n"
        "Glass badgers dig through stone."
    )

    assert astuple(block)[:7] == ("GLASS BADGER", "3d8+1", 14, 15, None, {}, 9)
    assert block.routines == (
        (PrintedAttack("claws", 2, "1d3", ""), PrintedAttack("bite", 1, "2d4", "")),
    )
    assert block.left_out == (
        "Took its armour class of 4 to be descending.",
        "The * after its name is not played. It may mean that only special weapons harm it.",
    )


def test_a_block_inside_a_sentence_of_an_old_module():
    block = one(
        "Behind the door of the larder sleep 4 soot imps (AC 7; HD 1-1; hp 2 each; #AT 1; "
        "D 1-4; Save NM; ML 6). They wake at any light."
    )

    assert astuple(block)[:4] == ("soot imps", "1d8-1", 2, 12)
    assert block.routines == ((PrintedAttack("attack", 1, "1d4", ""),),)
    assert block.number == 4


@pytest.mark.parametrize(
    ("name", "number"),
    [
        *[(name, 3) for name in ("3 Imps", "3 × Imp", "3x Imp", "Imp x3", "Imps, x3", "Imps (3)")],
        *[(name, 3) for name in ("Imps [3]", "Imps (x3)", "Imp (× 3)", "Imp (3X)", "Imps(3)")],
        *[(name, 1) for name in ("12 Imp", "Imp (5)", "2d4 Imps", "Imps (2d4)", "Imps (200)")],
    ],
)
def test_how_many_there_are_is_read_only_where_it_is_plain(name, number):
    block = one(f"{name}: AC 7 [12], HD 2, Att 1 × bite (1d6), THAC0 18 [+1], ML 8")
    assert (block.name.removesuffix("s"), block.number) == ("Imp", number)
    assert ("to be no count" in "".join(block.left_out)) == (number == 1)


def test_a_whole_block_leaves_nothing_out():
    assert one("Fen Thing: AC 9, HD 1, Att None, AB +1, SV D9 W10 P11 B12 S13, ML 7").left_out == ()


def test_abilities_are_kept_under_their_own_monster():
    hound, newt = read_blocks(f"Mire Hound: {NUMBERS}\n{ABILITIES}\nAsh Newt: {NUMBERS}")

    assert [each.name for each in hound.abilities] == ["Poison", "Pack mother", "Morale", "Pups"]
    assert newt.abilities == ()


def test_a_name_and_hit_dice_are_enough_and_borrow_nothing():
    rat, bat = read_blocks("Salt rat: HD 1\nsalt bat: AC 5, HD 2")

    assert astuple(rat)[:8] == ("Salt rat", "1d8", 4, None, None, {}, None, ())
    assert rat.left_out == ("Found no armour class.", "Found no morale.", "Found no attacks.")
    assert (bat.name, bat.ac) == ("salt bat", 14)


@pytest.mark.parametrize(
    ("printed", "dice", "hp"),
    [
        ("½", "1d4", 2),
        ("1/2 (3hp)", "1d4", 3),
        ("1–1", "1d8-1", 3),
        ("6+3**", "6d8+3", 30),
        ("6 + 3 * (31 hp)", "6d8+3", 31),
        ("3* 12hp", "3d8", 12),
        ("3, hp 12", "3d8", 12),
        ("3, hp 12, 9, 20", "3d8", 12),
        ("3 (7)", "3d8", 13),
        ("2d6+2", "2d6+2", 9),
        ("1d2-3", "1d2-3", 1),
        ("1hp", "1", 1),
        ("2 [9hp]", "2d8", 9),
        ("7 + 1d6 points", "7d8+1d6", 35),
        ("8+1-2", "8d8+1d2", 37),
        ("40 hit points", "40", 40),
        ("1-4 hit points", "1d4", 2),
    ],
)
def test_hit_dice(printed, dice, hp):
    block = one(f"Fen Thing: AC 5, HD {printed}, ML 7")

    assert (block.hit_dice, block.hp) == (dice, hp)


@pytest.mark.parametrize(
    "printed", ["Varies", "3 to 50", "5 to 3", "6 HD + 1d6 HD", "1½", "0", "2000"]
)
def test_unclear_hit_dice_add_nobody(printed):
    block = one(f"Fen Thing: AC 5, HD {printed}, ML 7")

    assert isinstance(block, Unreadable)
    assert block.name == "Fen Thing"
    assert printed in block.why


def test_a_bad_block_does_not_spoil_its_neighbours():
    nameless, diceless, hound = read_blocks(
        f"{NUMBERS}\n\nAsh Newt: AC 5, ML 7\n\nMire Hound: {NUMBERS}"
    )

    assert (nameless.name, diceless.name, hound.hp) == ("", "Ash Newt", 11)
    assert "no name" in nameless.why
    assert "no hit dice" in diceless.why


def test_an_ability_is_not_taken_for_the_name_of_the_next_block():
    _, nameless = read_blocks(f"Mire Hound: {NUMBERS}.\nNight eyes: Sees in the dark.\n{NUMBERS}")

    assert isinstance(nameless, Unreadable)


@pytest.mark.parametrize(
    ("label", "printed", "field"),
    [
        ("AC", "Varies", "ac"),
        ("AC", "2 [17] or 7 [12]", "ac"),
        ("AC", "6 [16]", "ac"),
        ("THAC0", "By HD", "bonus"),
        ("THAC0", "17 [+1]", "bonus"),
        ("SV", "D12 W13 P14", "saves"),
        ("ML", "7 or 9", "morale"),
        ("ML", "15", "morale"),
        ("Att", "Varies", "routines"),
        ("Att", "1d4 × lash (1d6)", "routines"),
        ("Att", "1 × bite (1d6), 2 to 5 × head (1d4)", "routines"),
    ],
)
def test_an_unclear_field_stays_empty_and_is_reported(label, printed, field):
    block = one(f"Fen Thing: HD 2, {label} {printed}, XP 20")

    assert not getattr(block, field)
    assert any(line.startswith("Could not read") and printed in line for line in block.left_out)


@pytest.mark.parametrize(
    ("printed", "bonus"), [("19 [0]", 0), ("20 [–1]", -1), ("15", 4), ("[+3]", 3)]
)
def test_thac0_gives_the_attack_bonus(printed, bonus):
    assert one(f"Fen Thing: HD 2, THACO {printed}").bonus == bonus


def test_an_exception_to_morale_is_reported():
    block = one("Fen Thing: HD 2, ML 7 (9 with a HD 4 chief)")

    assert block.morale == 7
    assert [(each.place, each.words) for each in block.leftovers] == [
        ("morale", "9 with a HD 4 chief")
    ]


@pytest.mark.parametrize(
    ("printed", "damage", "note"),
    [
        ("1d6 or by weapon", "1d6", "or by weapon"),
        ("1d6 + 1 or by weapon + 1", "1d6+1", "or by weapon + 1"),
        ("1d6–1, disease", "1d6-1", "disease"),
        ("1d6 + 1 level drained", "1d6", "1 level drained"),
        ("1d6 + 1d4 Con", "1d6", "1d4 Con"),
        ("2d4 + 1d6 per round", "2d4", "1d6 per round"),
        ("1d8+2 fire", "1d8+2", "fire"),
        ("1d6 per HD", "2d6", ""),
        ("1d4 wisdom drain", None, "1d4 wisdom drain"),
        ("1d4+1 points of Strength", None, "1d4+1 points of Strength"),
        ("age 1d4x10 years", None, "age 1d4x10 years"),
        ("1d4x10 years older", None, "1d4x10 years older"),
        ("1d8 + 1d4 fire", "1d8+1d4", "fire"),
        ("1d4*10", "1d4*10", ""),
        ("2-7 damage", "1d6+1", ""),
        ("1hp", "1", ""),
        ("paralysis", None, "paralysis"),
        ("by weapon", None, "by weapon"),
        ("2d4 turns of sleep", None, "2d4 turns of sleep"),
        ("30' cone", None, "30' cone"),
        ("5000d6", None, "5000d6"),
    ],
)
def test_damage_is_told_from_its_note(printed, damage, note):
    assert attacks_of(f"Att 1 × touch ({printed})") == [[("touch", 1, damage, note)]]


def test_damage_that_depends_on_a_weapon_is_reported():
    block = one("Fen Thing: HD 2, Att 1 × blade (by weapon), 1 × gaze (sleep)")

    assert [line for line in block.left_out if "damage" in line] == [
        "Found no damage for “blade”, so it deals none."
    ]


@pytest.mark.parametrize(
    ("printed", "routines"),
    [
        (
            "Att [2 × hoof (1d4), 1 × horn (1d8)] or breath",
            [[("hoof", 2, "1d4", ""), ("horn", 1, "1d8", "")], [("breath", 1, None, "")]],
        ),
        ("Att 1 × bite (1d6)\n2 × fin (1)", [[("bite", 1, "1d6", ""), ("fin", 2, "1", "")]]),
        ("Att 1 × fist (1d4) or by weapon", [[("fist", 1, "1d4", "or by weapon")]]),
        ("Att 1x sword +1 (1d8+1)", [[("sword +1", 1, "1d8+1", "")]]),
        ("Att sting 1d4 + venom", [[("sting", 1, "1d4", "venom")]]),
        ("Attacks: 1 sting + venom\nDamage: 1-4 + venom", [[("sting", 1, "1d4", "venom")]]),
        ("Attacks: 1 weapon\nDamage: 1-6 or by weapon", [[("weapon", 1, "1d6", "or by weapon")]]),
        ("Attacks: 6 arms\nDamage: 2-12 each", [[("arms", 6, "2d6", "")]]),
        (
            "Attacks: 1 butt or 1 stare\nDamage: 3-18 or fear",
            [[("butt", 1, "3d6", "")], [("stare", 1, None, "fear")]],
        ),
        ("#AT 3; D 1-2/1-2/1-8", [[("attack", 2, "1d2", ""), ("attack", 1, "1d8", "")]]),
        ("Attacks: 6 arms\nDamage: 1d4 x 6", [[("arms", 6, "1d4", "")]]),
        ("Attacks: 1 ram\nDamage: 1d4 x 6", [[("ram", 1, "1d4*6", "")]]),
        ("#AT 3; D 2 x 1-4/1-8", [[("attack", 2, "1d4", ""), ("attack", 1, "1d8", "")]]),
        (
            "Attacks: 1 talon or beak\nDamage: 1d6 talon or beak",
            [[("talon", 1, "1d6", "")], [("beak", 1, "1d6", "")]],
        ),
        ("Atk fist or maul (1d8)", [[("fist", 1, "1d8", "")], [("maul", 1, "1d8", "")]]),
        ("Atk gaze or maul (1d8)", [[("gaze", 1, None, "")], [("maul", 1, "1d8", "")]]),
        ("Att 1 × tongue/bite (2d4)", [[("tongue/bite", 1, "2d4", "")]]),
        ("Att 2 or 4 × rod (1d6)", [[("rod", 2, "1d6", "")], [("rod", 4, "1d6", "")]]),
        (
            "Attacks: 2 hooves, 1 horn\nDamage: 1d8+poison horn, 1d4 hoof",
            [[("hooves", 2, "1d4", ""), ("horn", 1, "1d8", "poison")]],
        ),
        (
            "Attacks: 3 or 1 (2 fins, bite, or ram)\nDamage: 1d2/1d2/1d8 or 3d6",
            [[("fins", 2, "1d2", ""), ("bite", 1, "1d8", "")], [("ram", 1, "3d6", "")]],
        ),
        ("Attacks: Attack (2d4)", [[("Attack", 1, "2d4", "")]]),
        ("Attacks: Att 2 × fin (2d4)", [[("fin", 2, "2d4", "")]]),
        ("Atk 2 fins (1d3) 1 bite (1d6)", [[("fins", 2, "1d3", ""), ("bite", 1, "1d6", "")]]),
        ("Atk 1 leap and stab (1d6)", [[("leap/stab", 1, "1d6", "")]]),
        (
            "Attacks: 2 fins or 1 weapon\nDamage: 1d4 fin or by weapon",
            [[("fins", 2, "1d4", "")], [("weapon", 1, "1d6", "or by weapon")]],
        ),
        (
            "Attacks: 1 bite, 1 tail\nDamage: 2d6 bite 1d4 tail",
            [[("bite", 1, "2d6", ""), ("tail", 1, "1d4", "")]],
        ),
        ("Attacks: 1 bite + gulp on 19 or 20\nDamage: 1d8", [[("bite", 1, "1d8", "gulp")]]),
        ("Attacks: 1 sting\nDamage: 1d4, save or die", [[("sting", 1, "1d4", "save or die")]]),
        ("#AT 1; Dmg by weapon (1d8)", [[("attack", 1, "1d8", "by weapon")]]),
        ("#AT 1; Dmg claw 1d4", [[("attack", 1, "1d4", "claw")]]),
        (
            "#AT 1 or 2; Dmg 1-4/1-4 or 1-8",
            [[("attack", 2, "1d4", "")], [("attack", 1, "1d8", "")]],
        ),
        ("#AT 3/2; D 1-8", []),
        ("Attacks: 3 claws/1 bite\nDamage: 1-3/1-3/1-6", []),
    ],
)
def test_routines(printed, routines):
    assert attacks_of(printed) == routines


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Bring snacks on Friday.",
        "It attacks at dawn, and has 3 HD or so.",
        "It has HD 3",
        "AC 5",
    ],
)
def test_text_with_no_block_is_refused(text):
    with pytest.raises(Refusal, match="does not look like a stat block"):
        read_blocks(text)


def mangled(generator):
    text = "\n".join(generator.choices([*SHAPES.values(), *BLOCKS], k=2))
    scraps = [*"()[]|\n\t*:,./-×½²İ#0 ", " or ", "HD ", "; D ", "Damage: ", "d", "99999", ""]
    for _ in range(generator.randint(1, 25)):
        at = generator.randrange(len(text))
        text = text[:at] + generator.choice(scraps) + text[at + generator.randint(0, 4) :]
    return text


def test_mangled_blocks_give_usable_monsters_or_a_refusal():
    generator = random.Random(1)
    monsters = []
    for _ in range(400):
        try:
            blocks = read_blocks(mangled(generator))
        except Refusal:
            continue
        monsters += [block for block in blocks if isinstance(block, StatBlock)]

    assert len(monsters) > 200
    for monster in monsters:
        assert 0 < len(monster.name) <= limits.NAME
        assert 1 <= monster.hp <= limits.HIT_POINTS
        damage = [attack.damage for routine in monster.routines for attack in routine]
        damage += [each.save.damage for each in monster.abilities if each.save]
        assert all(parse(dice).text == dice for dice in [monster.hit_dice, *damage] if dice)


@pytest.mark.parametrize("rule", [":-:", "-", ":-"])
def test_a_table_of_scores_reads_the_same_with_a_short_rule(rule):
    block = (
        "### Bog Walker\n**Armor Class** 8\n**Hit Points** 22 (3d8 + 9)\n"
        "|STR|DEX|CON|INT|WIS|CHA|\n|{0}|{0}|{0}|{0}|{0}|{0}|\n"
        "|13 (+1)|6 (-2)|16 (+3)|3 (-4)|6 (-2)|5 (-3)|\n"
        "**Damage Immunities** poison\n**Challenge** 1/4 (50 XP)"
    )
    assert one(block.format(rule)) == one(block.format(":---:"))
