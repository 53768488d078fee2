"""Reading a key: what is a room, what is read aloud, and what is named as not read."""

import pytest

from bot.engine import limits
from bot.engine.parsing.rooms.form import boxes_of, text_of
from bot.engine.parsing.rooms.provisos import DEPENDS
from bot.engine.refusal import Refusal
from tests.engine.rooms.keys import GUARD_ROOM, read, room, unread

ALOUD = "A brazier smokes beside a barred door."
MONSTERS = "4 Goblins (hp 3, 4, 5, 2), Ogre; at 40 ft"
TREASURE = "600 gp, gem 100 gp, potion of healing"
TRAP = "2-in-6, 1d6, save vs Breath for half"
HOUND = "AC 7 [12], HD 2* (9hp), Att 1 × bite (1d6), THAC0 18 [+1], ML 8"


def with_labels(shape):
    text = GUARD_ROOM
    for label in ("Monsters", "Treasure", "Trap"):
        text = text.replace(f"{label}: ", shape.format(label))
    return text


def test_the_example_is_read_in_full():
    (reading,) = read(GUARD_ROOM).rooms
    assert (reading.name, reading.aloud, reading.feet) == ("3. Guard room", ALOUD, 40)
    assert reading.monsters == ["4 × Goblin (hp 3, 4, 5, 2)", "Ogre"]
    assert reading.treasure[0] == "600 gp" and len(reading.treasure) == 3
    assert reading.traps == [TRAP] and not reading.unread


SAVED_AS = {
    "Windows line ends": GUARD_ROOM.replace("\n", "\r\n"),
    "a byte-order mark": f"\ufeff{GUARD_ROOM}",
    "front matter": f"---\ntags: [dungeon]\ntreasure: none\n# a comment\n---\n{GUARD_ROOM}",
    "links": GUARD_ROOM.replace("Goblins", "[[Goblin]]s")
    .replace("Ogre;", "[[Bestiary/Ogre]];")
    .replace("barred door", "[[9. Secret vault|barred door]]")
    .replace("potion of healing", "[potion of healing](https://example.com/a_(b))"),
    "a callout": GUARD_ROOM.replace("> A", "> [!quote]+ For the players\n> A"),
    "a titled callout": GUARD_ROOM.replace("> A", "> [!note] Read aloud\n> A"),
    "an admonition": GUARD_ROOM.replace(f"> {ALOUD}", f"```ad-readaloud\n{ALOUD}\n```"),
    "a label to read": GUARD_ROOM.replace("> ", "**Read aloud:** "),
    "a wrapped quote in italics": GUARD_ROOM.replace(ALOUD, f"*{ALOUD}*").replace(
        " beside", "*\n> *beside"
    ),
    "comments": GUARD_ROOM.replace("door.", "door. %%a mimic%%<!-- x\n## 4. Old -->"),
    "blank lines": GUARD_ROOM.replace("\n", "  \n\n"),
    "no-break spaces": GUARD_ROOM.replace(" ", "\u00a0"),
    "escapes": GUARD_ROOM.replace("3. ", "3\\. ").replace("-in-", "\\-in\\-"),
    "a deeper heading": f"# The Barrow\nBy me.\n## Level 1\nDamp.\n##{GUARD_ROOM}",
    "an underlined heading": GUARD_ROOM.replace("## 3. Guard room", "3. Guard room\n---"),
    "a bold heading": GUARD_ROOM.replace("## 3. Guard room", "# Barrow\n\n**3. Guard room**"),
    "no heading marks": GUARD_ROOM.replace("## ", ""),
    "capitals": GUARD_ROOM.replace("Monsters", "MONSTERS").replace("Trap", "trap"),
    "one line": GUARD_ROOM.replace("\nTr", ". Tr"),
    "a wrapped line": GUARD_ROOM.replace("4, 5", "4,\n5"),
    "lists": GUARD_ROOM.replace(MONSTERS, "\n- 4 Goblins (hp 3, 4, 5, 2)\n- Ogre\n- at 40 ft")
    .replace(TREASURE, "\n\n* 600 gp\n* gem 100 gp\n* potion of healing")
    .replace(TRAP, "\n1. 2-in-6\n2. 1d6\n3. save vs Breath for half"),
    "sub-headings": with_labels("### {}\n").replace("The ogre", "### Notes\nThe ogre"),
    **{
        shape: with_labels(shape)
        for shape in ("**{}:** ", "- **{}**: ", "**{}.** ", "__{}__ ", "{} – ", "| {} | ", "> {}: ")
    },
    "symbols": with_labels("⚔️ **{}:** "),
    "callouts as labels": with_labels("\n> [!danger] {}\n> ").replace("The ogre", "\nThe ogre"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_key_as_people_save_it_reads_as_a_clean_one(way):
    saved = read(SAVED_AS[way])
    assert saved.rooms == read(GUARD_ROOM).rooms and not saved.unread


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("# Barrow\n## Background\nOld.\n## 1. Hall\nx\n## Crypt\nx", ["1. Hall", "Crypt"]),
        ("# Barrow\n> Motto\n## Hall\n> x\n### The altar\nx\n## Crypt\nx", ["Hall", "Crypt"]),
        ("# Level 1\n## Hall\nx\n# Level 2\n## Crypt\nx", ["Hall", "Crypt"]),
        ("# Barrow\n## East\nx\n### Hall\n> x\n## West\n### Crypt\n> x", ["Hall", "Crypt"]),
        ("# Hall\n> x\nMonsters: Ogre\n## The altar\nx", ["Hall"]),
        ("## 3. Hall\nx\n### 3a. Closet\nx\n### 2 Chests\nx", ["3. Hall", "3a. Closet"]),
        ("# 1. Upper\n## Room 1: Hall\nx\n## B2 – Crypt\nx", ["Room 1: Hall", "B2 – Crypt"]),
        (
            "## 1. Hall\n```\n# map\n```\n## Wandering monsters\nx\n## Appendix A\n### Rat",
            ["1. Hall"],
        ),
        (
            "# Level 1\n## 1. Hall\n# Level 2\n## 1. Hall",
            ["1. Hall (Level 1)", "1. Hall (Level 2)"],
        ),
        ("## Hall\n> x\n## Hall\n> y\n## Pit trap\n> z", ["Hall", "Hall (2)", "Pit trap"]),
        ("# Hall\nMonsters: Ogre\n1. Pull the lever.\n\n**2. Run**", ["Hall"]),
        (
            "## 1. Hall\n> x\n## Final thoughts\n> Fun\n## Vault\n> y",
            ["1. Hall", "Vault"],
        ),
        ("**1. Hall.** Dusty.\n\n**2. Crypt:** Cold.", ["1. Hall", "2. Crypt"]),
    ],
)
def test_which_headings_are_rooms(key, names):
    assert [each.name for each in read(key).rooms] == names


@pytest.mark.parametrize(
    "secret",
    [
        "> [!warning]\n> Mimic",
        "> [!note]\n> Mimic",
        "> [!quote] GM only\n> Mimic",
        "> **GM note:** Mimic",
        "> The chest is a ||Mimic||",
        f"> Mimic: {HOUND}",
        f"> ## Mimic\n> {HOUND}",
        "If they open the chest:\n> Mimic",
        "### The chest\n> Mimic",
        "Mimic",
    ],
)
def test_what_may_be_a_secret_is_not_read_aloud(secret):
    assert room(f"> A chest.\n\n{secret}").aloud == "A chest."


@pytest.mark.parametrize(
    ("line", "monsters", "feet"),
    [
        ("two orcs and an ogre, 30' away", ["2 × Orc", "Ogre"], 30),
        ("Goblin x3 + Orcs (2) at 20 yards", ["3 × Goblin", "2 × Orc"], 60),
        ("1d6 Rats, Giant; 2–8 dire wolves", ["1d6 × Giant Rat", "2d4 × Dire Wolf"], None),
        (
            "3 orcs, hp 4, 5, 6, 2 goblins (3hp each)",
            ["3 × Orc (hp 4, 5, 6)", "2 × Goblin (hp 3)"],
            None,
        ),
        ("2 wolves (8hp, 10hp)", ["2 × Normal Wolf (hp 8, 10)"], None),
        ("2 orcs (hp 4, hp 6), Ogre", ["2 × Orc (hp 4, 6)", "Ogre"], None),
        ("3 orcs 4hp 5hp 6hp, 2 goblins", ["3 × Orc (hp 4, 5, 6)", "2 × Goblin"], None),
        ("Skeletons [hp 3/4]", ["2 × Skeleton (hp 3, 4)"], None),
        ("4 goblins, led by a bugbear", ["4 × Goblin", "Bugbear"], None),
        (
            "Hydra (7 HD), 2 Veterans",
            ["Hydra (HD 7)", "2 × Veteran (you choose which on opening)"],
            None,
        ),
        (f"2 Mire Hounds ({HOUND}), Orc; at 10 ft", ["2 × Mire Hound (stat block)", "Orc"], 10),
        (f"Mire Hound: {HOUND}", ["Mire Hound (stat block)"], None),
        ("7 HD Hydra", ["Hydra (HD 7)"], None),
        ("a 7-HD hydra and 2 Orcs", ["Hydra (HD 7)", "2 × Orc"], None),
        ("2 7HD Red Dragons (hp 30, 31)", ["2 × Red Dragon (hp 30, 31; HD 7)"], None),
        ("Red Dragon (HD 7, hp 30)", ["Red Dragon (hp 30; HD 7)"], None),
        ("Red Dragon (hp 30, HD 7)", ["Red Dragon (hp 30; HD 7)"], None),
        ("Red Dragon (30 hp, 7 HD)", ["Red Dragon (hp 30; HD 7)"], None),
        ("Red Dragon, HD 7, hp 30", ["Red Dragon (hp 30; HD 7)"], None),
        ("2 Orcs, Red Dragon, 7 HD", ["2 × Orc", "Red Dragon (HD 7)"], None),
        ("Two **goblins**", ["2 × Goblin"], None),
        ("none", [], None),
    ],
)
def test_monsters(line, monsters, feet):
    reading = room(f"Monsters: {line}")
    assert (reading.monsters, reading.feet, reading.unread) == (monsters, feet, [])


@pytest.mark.parametrize(
    ("line", "monsters", "named"),
    [
        ("young White Dragon (4 HD)", ["White Dragon (HD 4)"], "young"),
        ("a young White Dragon (HD 4, hp 20)", ["White Dragon (hp 20; HD 4)"], "young"),
        ("3 sleeping orcs (hp 3, 4, 5)", ["3 × Orc (hp 3, 4, 5)"], "sleeping"),
        ("2 dead orcs", [], "2 dead orcs"),
    ],
)
def test_a_word_before_a_monster_is_named(line, monsters, named):
    reading = room(f"Monsters: {line}")
    assert (reading.monsters, unread(reading)) == (monsters, [named])


def test_numbers_beside_a_known_name_are_no_stat_block_for_the_other_rooms():
    key = read("## 1. Den\nMonsters: Ogre (AC 5, HD 6, hp 30)\n## 2. Hall\nMonsters: Ogre")
    assert [each.monsters for each in key.rooms] == [["Ogre (hp 30)"], ["Ogre"]]


@pytest.mark.parametrize(
    "words",
    [
        "Goblin King",
        "3 goblin skeletons",
        "Orc (hp 3/7)",
        "3 Gobblins",
        "Goblins",
        "4 Goblins (hp 3, 4)",
        "0 Goblins",
        "900 Goblins",
    ],
)
def test_monsters_that_cannot_be_read_are_named_and_the_rest_come(words):
    reading = room(f"Monsters: {words}, Ogre")
    assert (reading.monsters, unread(reading)) == (["Ogre"], [words])


@pytest.mark.parametrize(
    ("body", "monsters"),
    [
        (f"Dusty.\n3 Mire Hounds: {HOUND}\nThey can be fed.", ["3 × Mire Hound (stat block)"]),
        (f"Three mire hounds ({HOUND}) sleep here.", ["3 × Mire Hound (stat block)"]),
        (f"- **1d4 Mire Hounds:** {HOUND}", ["1d4 × Mire Hound (stat block)"]),
        (
            f"Monsters: 2 Mire Hounds\n### Mire Hound\nLean.\n\n{HOUND}",
            ["2 × Mire Hound (stat block)"],
        ),
        (f"Monsters: Orc\n```\nMire Hound\n{HOUND}\n```", ["Orc", "Mire Hound (stat block)"]),
    ],
)
def test_a_stat_block_counts_as_monsters(body, monsters):
    reading = room(body)
    assert (reading.monsters, reading.unread) == (monsters, [])


@pytest.mark.parametrize(
    ("line", "trap"),
    [
        ("Pit, 10' deep (1d6 damage). 1-in-6 to spot.", "2-in-6, 1d6"),
        ("poison needle (3 in 6): save vs. poison or die", "3-in-6, save vs Death or die"),
        ("spikes 1d6, save vs poison at +2 or die", "2-in-6, 1d6, save vs Death at +2 or die"),
        ("10' pit, 2-8 damage. Spotted on a Wisdom (15) check.", "2-in-6, 2d4"),
        ("rockfall 1d10, Petrify negates", "2-in-6, save vs Paralysis or 1d10"),
        ("rockfall 1d10 (Paralysis to avoid)", "2-in-6, save vs Paralysis or 1d10"),
        ("flames 2d6, Breath halves", "2-in-6, 2d6, save vs Breath for half"),
        ("flames 2d6, save vs Breath for 1/2", "2-in-6, 2d6, save vs Breath for half"),
        ("flames 2d6, save vs Breath ½", "2-in-6, 2d6, save vs Breath for half"),
        ("2d6, 1/2 damage on a save vs Breath", "2-in-6, 2d6, save vs Breath for half"),
        ("1/2, 2d6, save vs Breath", "1-in-2, save vs Breath or 2d6"),
        ("2d6, save vs Breath, 1/2 chance", "1-in-2, save vs Breath or 2d6"),
        ("spikes 1d6, Poison or die", "2-in-6, 1d6, save vs Death or die"),
        ("a blade triggers half the time and deals 1d8", "3-in-6, 1d8"),
        ("on a roll of 1 or 2 on a d6, 1d8", "2-in-6, 1d8"),
        ("arrows 1/6 1d6 sv breath neg", "1-in-6, save vs Breath or 1d6"),
        ("darts 3-in-6, 1d4, no save", "3-in-6, 1d4"),
        ("1d4 and knocked prone", "2-in-6, 1d4, Prone"),
        ("Roof falls after 2 rounds, 2d6, save vs paralysis", "2-in-6, save vs Paralysis or 2d6"),
        ("1-2 on d6; save versus wands or take 2d6", "2-in-6, save vs Wands or 2d6"),
        (
            "always, save vs paralysis or be paralysed for 2d4 turns",
            "always, save vs Paralysis or Paralysed for 2d4 turns",
        ),
    ],
)
def test_traps(line, trap):
    reading = room(f"Trap: {line}")
    assert (reading.traps, reading.unread) == ([trap], [])


def test_the_tags_of_a_notion_callout_are_not_shown():
    assert room("<aside>\nThe lever is stiff.\n</aside>") == room("The lever is stiff.")


def test_a_trap_with_a_number_to_beat():
    line = "DC 15 to spot; DC 13 Dexterity saving throw, 7 (2d6) fire damage, half on a success"
    (trap,) = room(f"**Trap.** {line}", "5e").traps
    assert trap.lower() == "always, 2d6[fire], save vs dexterity 13 for half"


@pytest.mark.parametrize(
    "line",
    [
        "a bell rings",
        "It rusted solid and no longer does its 1d8 damage.",
        "pit 1d6, already disarmed",
        "1d6 to dwarves",
        "1d6, save vs poison or die, or go blind",
        "everyone takes 1d6",
        "1d4 darts, 1d6 each",
        "attacks as 3 HD, 1d8",
        "1d6, save vs luck",
        "1d6 per round",
        "1d6, luck negates",
        "1d6 (Breath)",
        "darts 1d4 x3, no save",
        "1d6, elves are immune",
        "save vs poison or die after 2 turns",
    ],
)
def test_a_trap_that_cannot_be_read_is_named(line):
    reading = room(f"Trap: {line}")
    assert (reading.traps, unread(reading)) == ([], [line])


@pytest.mark.parametrize(
    ("line", "clean"),
    [
        ("A locked chest holds 1,200 sp and 30 gp.", "1200 sp, 30 gp"),
        ("a sack with 200 ep; 5 gp under the bed", "200 ep, 5 gp"),
        ("In the coffer: 40 gp. Type C", "40 gp, Type C"),
        ("2 × 100gp gems, a 50 gp ring", "2 gems (100 gp each), a ring (50 gp)"),
        ("Urn: 6 opals worth 300gp in total", "6 opals (50 gp each)"),
        ("90 gp in all, 2 gold cups (5 gp each)", "90 gp, 2 gold cups 5 gp each"),
        ("2-8 gp", "2d4 gp"),
        ("5k gp, 10k sp, crown 2k gp", "5000 gp, 10000 sp, crown 2000 gp"),
        ("a scroll of *web* and *mirror image*", "scroll of web; scroll of mirror image"),
        ("potions of healing, speed, and rope", "potion of healing; potion of speed; rope"),
        ("scroll of web and shield", "scroll of web; shield"),
        ("three hundred and twenty-five gold pieces and a thousand sp", "325 gp, 1000 sp"),
        ("cup (two hundred gp), a dozen pearls (5 gp each)", "cup 200 gp, 12 pearls (5 gp each)"),
        ("a pair of goblets worth 30 gp each", "2 goblets (30 gp each)"),
    ],
)
def test_treasure_is_taken_out_of_its_sentence(line, clean):
    reading = room(f"Treasure: {line}")
    assert (reading.treasure, reading.unread) == (room(f"Treasure: {clean}").treasure, [])


@pytest.mark.parametrize("item", ["10 silver arrows", "2 silver daggers"])
def test_an_item_of_silver_is_no_sum_of_coins(item):
    reading = room(f"Treasure: 5 gp, {item}")
    assert (reading.treasure, reading.unread) == (["5 gp", item], [])


@pytest.mark.parametrize(
    "words",
    [
        "10 silver arrows if they search",
        "each goblin has 3 gp",
        "3d6 sp each",
        "50 gp if they search",
        "type ZZ",
        "necklace worth 1.5k gp",
        "bracelet 250",
        "opals worth 50 gp each",
        "a few hundred gp",
        "the box no longer holds 90 gp",
        "10-60 gp",
    ],
)
def test_treasure_that_cannot_be_read_is_named(words):
    reading = room(f"Treasure: 5 gp, {words}")
    assert (reading.treasure, unread(reading)) == (["5 gp"], [words])


@pytest.mark.parametrize(
    "line",
    [
        "Three hungry ghouls wait behind the door.",
        "Monstres: 2 orcs",
        "A loose stone hides 200gp.",
        "Whoever opens it must save vs poison or die.",
        "The door has AC 5 and 20 hp.",
        "The floor opens on a 1-2 in 6, 10' deep, 1-6 damage.",
        "A blade does 2-8 points of damage.",
        "There is a covered pit.",
        "Pit 1d6",
        "mon: 2 kobs",
        "Later, orcs x3",
        "A niche has forty gold pieces.",
    ],
)
def test_a_note_that_looks_playable_is_named(line):
    reading = room(f"{line}\nThe trapdoor is 10 feet up.")
    assert (reading.monsters, unread(reading)) == ([], [line])


def test_coins_beside_monsters_are_named():
    assert "1d6 sp" in unread(room("Monsters: 2 orcs with 1d6 sp each"))
    assert unread(room(f"2 Mire Hounds ({HOUND}). Each carries 1-6 sp.")) == ["1-6 sp"]


@pytest.mark.parametrize("words", ["playing dice", "(asleep)", "keep watch", "(slumped, unarmed)"])
def test_words_beside_monsters_are_named(words):
    reading = room(f"Monsters: 2 goblins {words}")
    assert reading.monsters == ["2 × Goblin"]
    assert unread(reading) == [words.strip("()").replace(",", "")]


@pytest.mark.parametrize(
    "body",
    [
        "Monsters: 3 orcs by day, 8 orcs at night",
        "Monsters: 1 ogre (only 2-in-6), 4 goblins (arrive after 3 rounds), 2 orcs (dead)",
        "Monsters: At night, 8 orcs",
        "Monsters: 2 orcs, 50% chance",
        "Monsters (at night): 3 orcs",
        "Monsters:\n- By day:\n  - 3 orcs",
        "### If the alarm is raised\nMonsters: 3 orcs\nTreasure: 5 gp",
        "If they knock:\nMonsters: 3 orcs",
        "Treasure (if they dig): 5 gp",
        f"If the altar is touched, 4 hounds ({HOUND}) rise.",
        f"Monsters: 2 Mire Hounds ({HOUND}) at night",
    ],
)
def test_what_may_not_be_there_is_named_and_left_to_the_referee(body):
    reading = room(body)
    assert (reading.monsters, reading.treasure) == ([], [])
    assert {why for _, why in reading.unread} == {DEPENDS}


def test_a_proviso_ends_with_its_heading():
    reading = room("### At night\nMonsters: 3 orcs\n### Monsters\n- Ogre")
    assert (reading.monsters, unread(reading)) == (["Ogre"], ["3 orcs"])


@pytest.mark.parametrize(
    ("prose", "names"),
    [
        ("The chief (@) and 2 guards (@).", ["Chief", "2 × Guard"]),
        (
            "Here are 3 hobs (@), led by a boss (@), with two curs (@).",
            ["3 × Hob", "Boss", "2 × Cur"],
        ),
        ("It is dusty. A troglet (@) sits here. His 2 curs (@) sleep.", ["Troglet", "2 × Cur"]),
        ("**Grell the Mighty** (@) guards 3 hobs (@)", ["Grell the Mighty", "3 × Hob"]),
    ],
)
def test_stat_blocks_in_a_sentence_are_named_by_their_monsters(prose, names):
    reading = room(prose.replace("@", HOUND))
    assert (reading.monsters, reading.unread) == ([f"{n} (stat block)" for n in names], [])


def test_rooms_in_numbered_paragraphs():
    rooms = f"1. POST: 6 kobolds ({HOUND}).\n\n2. CELLS: Damp.\n   1. One is open.\n"
    for top in ("# B0 THE CAVES\n", "# The Caves\n## Level 1\n"):
        saved = read(top + rooms)
        assert [(r.name, r.monsters) for r in saved.rooms] == [
            ("1. POST", ["6 × Kobold (stat block)"]),
            ("2. CELLS", []),
        ]
    assert unread(room("2. CELLS: Damp.")) == ["2. CELLS: Damp."]


@pytest.mark.parametrize("aside", ["> > Mimic", ">> Mimic", "> (Mimic)", "> > [!quote]\n> > Mimic"])
def test_an_aside_in_a_quote_is_kept_back_and_named(aside):
    reading = room(f"> Crates.\n{aside}")
    assert reading.aloud == "Crates." and "Mimic" in unread(reading)[0]


def test_what_lies_in_no_room_is_named():
    saved = read(f"# Barrow\nTreasure: 5 gp\n{GUARD_ROOM}\n## Monsters\n2 Orcs")
    assert unread(saved) == ["5 gp", "2 Orcs"] and saved.headings == ["Barrow", "Monsters"]
    assert saved.key == "Barrow" and saved.rooms == read(GUARD_ROOM).rooms


def test_limits():
    saved = read(f"## 1. Long\n{'x' * (limits.ROOM_TEXT + 1)}\n{GUARD_ROOM}")
    assert unread(saved) == ["1. Long"] and len(saved.rooms) == 1
    with pytest.raises(Refusal, match="1,001 rooms"):
        read("".join(f"## {n}\n" for n in range(limits.KEY_ROOMS + 1)))
    with pytest.raises(Refusal, match="no rooms"):
        read("Just some words.")


def test_a_form_gives_back_the_room_that_it_was_filled_from():
    body = GUARD_ROOM.partition("\n")[2]
    boxes = boxes_of(body)
    assert (boxes["aloud"], boxes["monsters"], boxes["trap"]) == (ALOUD, MONSTERS, TRAP)
    assert room(text_of(boxes)) == room(body)
    pasted = text_of({"monsters": f"Mire Hound\n{HOUND}", "treasure": "5 gp"})
    assert room(pasted).monsters == ["Mire Hound (stat block)"]


@pytest.mark.parametrize(
    "line",
    [
        "Monsters: 2 orcs @",
        "Monsters: @ 2 orcs",
        "Monsters: Orc (hp 4, @)",
        f"Monsters: 2 Mire Hounds ({HOUND}) @",
        "Treasure: @",
        "Treasure: 50 gp @",
        "Treasure: 50 gp (@)",
        "Treasure: 50 gp (in @)",
        "Treasure: 50 gp in the @",
        "Treasure: The @ holds 50 gp",
        "Treasure: @ with 50 gp",
        "Treasure: sword (@)",
        "Treasure: gem (@, worth 5 gp)",
        "Treasure (@): 50 gp",
        "Trap: @, 1d6",
        "Trap: 1d6 @",
        "Trap: 1d6, save vs @ poison",
        "Trap: 1d6, save vs poison or @ die",
        "Trap: 1d6, 1-in-6 to spot @",
        "Trap (@): 1d6",
        "@ trap: 1d6",
    ],
)
def test_a_word_that_nothing_is_made_of_is_named_wherever_it_stands(line):
    assert room(line.replace("@", "zorble")).unread


def test_a_trap_with_a_strange_name_is_kept_and_named():
    reading = room("Trap: acid bucket, 1d6")
    assert (reading.traps, unread(reading)) == (["2-in-6, 1d6"], ["acid bucket, 1d6"])


@pytest.mark.parametrize(
    ("written", "traps", "named"),
    [
        ("3-in-6, falling stones 1d6", ["3-in-6, 1d6"], False),
        ("3-in-6, acid bucket 1d6", ["3-in-6, 1d6"], True),
        ("3-in-6, acid bucket, 1d6", ["3-in-6, 1d6"], True),
        ("3-in-6, dwarves take 1d6", [], True),
        ("3-in-6, everyone 1d6", [], True),
    ],
)
def test_the_name_of_a_trap_may_stand_between_its_chance_and_its_dice(written, traps, named):
    reading = room(f"Trap: {written}")
    assert (reading.traps, bool(reading.unread)) == (traps, named)


def test_a_thing_with_only_a_name_is_a_note_and_named():
    reading = room("Treasure: brass key, pot speed, 5 gp")
    assert (reading.treasure, unread(reading)) == (["5 gp"], ["brass key", "pot speed"])


def test_a_sentence_that_takes_its_treasure_back_is_a_note():
    sentence = "A sack holds 90 gp, but they are tin and useless"
    reading = room(f"Treasure: {sentence}. 5 sp")
    assert (reading.treasure, unread(reading)) == (["5 sp"], [sentence])


def test_a_monster_may_start_a_sentence():
    reading = room("Monsters: A wight sits on the bier, about 20 feet from the door")
    assert (reading.monsters, reading.feet, unread(reading)) == (
        ["Wight"],
        20,
        ["sits on the bier"],
    )


def test_a_stat_block_needs_no_spaces():
    assert room("Mud thing AC7 HD2 hp9 att 1d6 ML8").monsters == ["Mud thing (stat block)"]


def test_more_of_a_rooms_monsters_in_a_note_are_named():
    assert unread(room("Monsters: 2 orcs\n3 more orcs sleep.")) == ["3 more orcs sleep."]


def test_a_number_straight_after_the_hash_starts_a_room():
    rooms = read("## 1. Hall\nTreasure: 5 gp\n#2 well\nDry.\n## 3. Pit\nTreasure: 9 gp").rooms
    assert [each.treasure for each in rooms] == [["5 gp"], [], ["9 gp"]]


@pytest.mark.parametrize("title", ["#well", "**The well**", "THE WELL", "Room 2", "2) Well"])
def test_a_title_that_starts_no_room_is_named(title):
    assert unread(room(f"Treasure: 5 gp\n\n{title}\nTreasure: 9 gp")) == [title.strip("*")]


@pytest.mark.parametrize("name", ["Elven Cloak and Boots", "boots of travelling and leaping"])
def test_a_name_is_not_parted_at_its_own_and(name):
    reading = room(f"Treasure: 900 gp and {name} and 5 sp")
    assert (reading.treasure, unread(reading)) == (["900 gp", name.lower(), "5 sp"], [])


@pytest.mark.parametrize(
    ("line", "title", "monsters"),
    [
        ("Mirabel", "**Mirabel** (a werewolf)", ["Mirabel (stat block)"]),
        ("3 Cultists", "**Cultist** (2nd level)", ["3 × Cultist (stat block)"]),
        ("3 Orcs", "**Orc** (their chief)", ["3 × Orc", "Orc (their chief) (stat block)"]),
    ],
)
def test_a_line_names_a_stat_block_without_its_bracket(line, title, monsters):
    reading = room(f"Monsters: {line}\n\n{title}\n{HOUND}")
    assert (reading.monsters, reading.unread) == (monsters, [])


@pytest.mark.parametrize("numbers", ["HD 4, hp 15", "AC 4, HD 4, hp 15"])
def test_a_leaders_few_numbers_are_its_own_stat_block(numbers):
    reading = room(f"Monsters: Orc Chief ({numbers}), 2 Orcs")
    assert reading.monsters == ["Orc Chief (stat block)", "2 × Orc"]
    warned = [why.partition(".")[0] for _, why in reading.unread]
    assert warned == ["It comes with no armour class or attacks"] * ("AC" not in numbers)
