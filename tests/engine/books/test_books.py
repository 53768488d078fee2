"""The shipped books hold together, the manual's examples play, and a misspelt word is an error."""

import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from bot.engine.books.checking import check
from bot.engine.books.compiling import RulesFile
from bot.engine.books.house_rules import read_house_rules, template
from bot.engine.books.loader import FOLDER, shipped_book, shipped_books
from bot.engine.books.vocabulary import check_words
from bot.engine.model import abilities, rules
from bot.engine.model.book import spellings_of
from bot.engine.model.effects import Does
from bot.engine.model.treasure import Find
from bot.engine.refusal import Refusal
from tests.support.examples import FEN, GASLIGHT
from tests.support.fight import Fight
from tests.support.refusals import is_forbidden


@pytest.mark.parametrize("name", shipped_books())
def test_every_word_in_a_shipped_book_means_one_thing(name):
    book = shipped_book(name)
    for part in (book.rules, book.catalogue):
        check(book, part)
        check_words(book, part)
    assert not spellings_of(book.catalogue.conditions).keys() & book.spellings.keys()
    files = [msgspec.toml.decode(file.read_bytes()) for file in (FOLDER / name).rglob("*.toml")]
    keys = [(section, key) for file in files for section in file for key in file[section]]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("name", shipped_books())
def test_the_templates_examples_suit_every_book(name):
    text = re.sub(r"(?m)^# (\[|\]|\w+ = |    \{)", r"\1", template(name).decode())
    assert {"bog newt"} == read_house_rules(text.encode()).monsters.keys()


def test_a_shipped_book_can_be_uploaded_as_a_tables_own():
    text = FOLDER.joinpath("striker.toml").read_text(encoding="utf-8")
    own = read_house_rules(text.replace('name = "striker"', 'name = "ours"').encode())
    assert own.conditions.keys() == shipped_book("striker").conditions.keys()


def test_old_line_ends_and_capitals_in_other_names_make_no_difference():
    text = GASLIGHT.replace("[system]", '[system]\ncounters = { "Grit Points" = "GP" }')
    assert read_house_rules(text.replace("\n", "\r").encode()).system.counters == {
        "grit points": "gp"
    }


def test_the_examples_of_abilities_play_as_the_manual_says():
    fight = Fight(house=FEN)
    fight.join("Ann", hp=20, ac=12, level=3, numbers="spell dc 13")
    fight.add("Bog Newt", dice=[8, 8, 8])
    assert (
        fight.cast("Ann", "thorn lash", "Bog Newt", 3, dice=[12, 1, 1, 1, 1]).asked[1:] == [6] * 4
    )
    assert (fight["Bog Newt"].hp, fight.has("Bog Newt")) == (20, ["restrained"])
    fight.attack("Bog Newt", "Ann", dice=[8, 8, 6, 10])
    fight.attack("Ann", "Bog Newt", dice=[12, 1, 4])
    assert (fight["Ann"].hp, fight.has("Ann")) == (10, ["poisoned"])
    fight.use("Ann", "catch breath", dice=[2])
    assert fight["Ann"].hp == 15
    with pytest.raises(Refusal, match="catch breath"):
        fight.use("Ann", "catch breath")


@pytest.mark.parametrize(
    ("line", "key", "word"),
    [
        ('steps = [{ do = "end", conditions = ["ratled"] }]', "steps[0].conditions", "rattled"),
        ('steps = [{ do = "give", condition = "ratled" }]', "steps[0].condition", "rattled"),
        ('affects = { never = ["wonded"] }', "affects.never", "wounded"),
        ('steps = [{ do = "if", who = { only = ["fleed"] } }]', "steps[0].who.only", "fled"),
        ('affects = { skill = "nerv" }', "affects.skill", "nerve"),
        ('tags = ["tuant"]', "tags", "taunt"),
        ('given = ["mele"]', "given", "melee"),
        ('effects = [{ does = "immune", to = ["ratled"] }]', "effects[0].to", "rattled"),
        ('effects = [{ does = "hit", when = ["versus:ratled"] }]', "effects[0].when", "rattled"),
        ('steps = [{ do = "heal", amount = { of = "nerv" } }]', "steps[0].amount.of", "nerve"),
        (
            'steps = [{ do = "chart", dice = "1d6", columns = [{}], rows = [["rout"]], '
            'results = [{ name = "routs", steps = [] }] }]',
            "steps[0].rows",
            "routs",
        ),
    ],
)
def test_a_misspelt_word_is_an_error_that_names_its_key_and_the_right_word(line, key, word):
    with pytest.raises(Refusal) as refusal:
        read_house_rules(f"{GASLIGHT}\n[abilities.glare]\n{line}".encode())
    assert str(refusal.value).startswith(f"At abilities.glare.{key}: ")
    assert word in str(refusal.value).partition("”.")[2]


def test_the_manual_names_every_key_of_a_rules_file():
    docs = Path(__file__).parents[3] / "docs" / "reference"
    pages = ("house-rules.md", "abilities.md", "campaign-keys.md")
    text = "".join((docs / page).read_text(encoding="utf-8") for page in pages)
    steps = get_args(abilities.Step)
    shapes = [RulesFile, abilities.Ability, abilities.Filter, *steps, rules.System, rules.RollRule]
    shapes += [
        rules.Skill,
        rules.Condition,
        rules.Act,
        rules.Monster,
        rules.CharacterClass,
        rules.Rest,
        rules.Creation,
        rules.Travel,
        rules.Terrain,
        rules.PursuitRules,
        rules.Item,
        rules.Coin,
        rules.LoadRules,
        rules.Treasure,
        Find,
    ]
    words = {key for shape in shapes for key in shape.__struct_encode_fields__} - {"book"}
    words |= {
        *get_args(abilities.Trigger),
        *get_args(Does),
        *(s.__struct_config__.tag for s in steps),
    }
    assert {word for word in words if not re.search(rf"`\[?{word}[`.\]]", text)} == set()


BARE = 'name = "Bare"\n[system]\ndamage_types = ["ion"]\n'


def test_an_attack_is_a_main_act_unless_the_book_says_otherwise():
    fight = Fight(
        house=BARE + '[conditions.down]\neffects = [{ does = "forbid", when = ["main-act"] }]'
    )
    fight.join("Ann", hp=9, ac=10)
    fight.add("Drone", hp=9, ac=10)
    fight.give("Ann", "down")
    assert is_forbidden(fight.attack, "Ann", "Drone")


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (
            "[rolls]\nattack = { count = 3, sides = 6, critical_on = [20] }",
            "critical_on: 3d6 never",
        ),
        ("[rolls]\nsave = { count = 2, sides = 6, fails_on = [1] }", "fails_on: 2d6 never"),
        ('[weapons]\nzap = { damage = "1d6[iron]" }', "zap.damage: .* Did you mean ion"),
        ('[spells.zap]\nsteps = [{ do = "damage", amount = "1d6[iron]" }]', "Did you mean ion"),
    ],
)
def test_a_total_or_a_damage_type_that_could_never_come_up_is_an_error(lines, error):
    with pytest.raises(Refusal, match=error):
        read_house_rules((BARE + lines).encode())


def test_a_listed_damage_type_may_be_magical():
    rules = read_house_rules(f'{BARE}[weapons]\nzap = {{ damage = "1d6[magic ion]" }}'.encode())
    assert rules.weapons["zap"].damage == "1d6[magic ion]"
