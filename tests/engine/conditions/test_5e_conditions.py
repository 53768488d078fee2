"""Each sentence of the fifth edition's conditions, in the order in which they are printed."""

import pytest

from bot.engine.mechanics.conditions.condition_views import condition_views
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from bot.render.conditions.cards import card
from tests.support.fight import Fight, ann_against
from tests.support.readings import edge, health
from tests.support.refusals import is_forbidden

HELD = ["paralyzed", "petrified", "stunned", "unconscious"]


def card_of(fight, name):
    return "\n".join(card(fight.book, fight.book.conditions[name]))


def test_a_card_finishes_its_rule_before_the_exceptions(fifth):
    assert "attacks have disadvantage, unless it is blinded" in card_of(fifth, "dodging")


def test_a_condition_from_two_sources_keeps_both_times_and_gets_no_worse(fifth):
    fifth.give("Ann", "poisoned", source="a dart", duration="1")
    fifth.give("Ann", "poisoned", source="a fume", duration="2")
    assert edge(fifth.check, "Ann", "Strength") == "disadvantage"
    fifth.tick()
    assert fifth.has("Ann") == ["poisoned"]
    fifth.tick()
    assert fifth.has("Ann") == []


@pytest.mark.parametrize(
    ("name", "lost", "kept"), [("blinded", "sight", "hearing"), ("deafened", "hearing", "sight")]
)
@pytest.mark.parametrize("detail", [None, "flash powder"])
def test_a_check_that_needs_a_lost_sense_fails(fifth, name, lost, kept, detail):
    fifth.give("Ann", name, detail=detail)
    assert edge(fifth.check, "Ann", "Perception", sense=lost) == "fails"
    assert edge(fifth.check, "Ann", "Perception", sense=kept) == "plain"
    assert edge(fifth.check, "Ann", "History") == "plain"


@pytest.mark.parametrize(
    ("name", "own", "against"),
    [
        ("blinded", "disadvantage", "advantage"),
        ("deafened", "plain", "plain"),
        ("frightened", "disadvantage", "plain"),
        ("grappled", "plain", "plain"),
        ("invisible", "advantage", "disadvantage"),
        ("poisoned", "disadvantage", "plain"),
        ("prone", "disadvantage", "advantage"),
        ("restrained", "disadvantage", "advantage"),
    ],
)
def test_attacks_by_and_against_the_bearer(fifth, name, own, against):
    fifth.give("Ann", name)
    assert (edge(fifth.attack, "Ann", "Gob"), edge(fifth.attack, "Gob", "Ann")) == (own, against)


def test_the_charmed_cannot_harm_the_charmer_and_can_harm_others(fifth):
    fifth.add("Orc", hp=9, ac=12)
    fifth.edit("Ann", numbers="spell attack +5")
    fifth.give("Ann", "charmed", source="Gob")
    assert is_forbidden(fifth.attack, "Ann", "Gob") and is_forbidden(
        fifth.cast, "Ann", "fire bolt", "Gob"
    )
    assert edge(fifth.cast, "Ann", "fire bolt", "Orc") == "plain"
    fifth.cast("Ann", "bless", "Gob")
    assert fifth.has("Gob") == ["blessed"]


@pytest.mark.parametrize(
    "deed",
    [
        lambda fight, **who: fight.give("Gob", "prone", **who),
        lambda fight, **who: fight.give("Gob", "unconscious", **who),
        lambda fight, **who: fight.custom("Gob", "Hexed", attack=-2, **who),
        lambda fight, **who: fight.custom("Gob", "Exposed", ac=-2, **who),
        lambda fight, **who: fight.custom("Gob", "Bleeding", each_round="1d4", **who),
        lambda fight, **who: fight.save("Gob", "wisdom", 30, on_fail="prone", dice=[1], **who),
    ],
)
def test_a_charmed_player_cannot_type_a_hindrance_for_the_charmer(fifth, deed):
    fifth.give("Ann", "charmed", source="Gob")
    with pytest.raises(Refusal, match="Ann is Charmed"):
        deed(fifth, by="Ann")
    deed(fifth)
    assert fifth.has("Gob")


def test_a_charmed_player_can_help_the_charmer_and_hinder_others(fifth):
    fifth.add("Orc", hp=9)
    fifth.give("Ann", "charmed", source="Gob")
    fifth.give("Gob", "invisible", by="Ann")
    fifth.custom("Gob", "Guarded", ac=2, attack=1, by="Ann")
    fifth.give("Orc", "prone", by="Ann")
    assert (fifth.has("Gob"), fifth.has("Orc")) == (["guarded", "invisible"], ["prone"])


@pytest.mark.parametrize("rules", ["ose", "striker"])
def test_no_condition_of_the_two_lists_bars_only_what_is_harmful(rules):
    conditions = Fight(rules).book.conditions.values()
    assert not any("harmful" in getattr(e, "when", ()) for c in conditions for e in c.effects)


def test_the_charmer_has_advantage_on_social_checks(fifth):
    fifth.add("Orc", hp=9)
    fifth.give("Ann", "charmed", source="Gob")
    assert edge(fifth.check, "Gob", "Persuasion", 10, against="Ann") == "advantage"
    assert edge(fifth.check, "Gob", "Athletics", 10, against="Ann") == "plain"
    assert edge(fifth.check, "Orc", "Persuasion", 10, against="Ann") == "plain"


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_exhaustion_has_the_effects_of_its_level_and_all_below(fifth, level):
    fifth.give("Ann", "exhaustion", level=level)
    third = "disadvantage" if level >= 3 else "plain"
    assert edge(fifth.check, "Ann", "Stealth") == "disadvantage"
    assert (edge(fifth.attack, "Ann", "Gob"), edge(fifth.save, "Ann", "Wisdom")) == (third, third)
    fifth.heal("Ann", 20)
    assert fifth["Ann"].hp == (10 if level >= 4 else 20)
    if level == 5:
        assert is_forbidden(fifth.act, "Ann", "move")
    else:
        assert ("speed is halved" in fifth.act("Ann", "move")) == (level >= 2)


def test_exhaustion_adds_up_from_any_source_and_its_sixth_level_kills(fifth):
    fifth.give("Ann", "exhaustion", level=2)
    fifth.give("Ann", "exhaustion", level=2)
    fifth.give("Ann", "exhaustion", source="Gob")
    assert fifth["Ann"].hp == 10 and "dead" not in fifth.has("Ann")
    fifth.give("Ann", "exhaustion", source="the cold")
    assert "dead" in fifth.has("Ann")


def test_a_long_rest_takes_one_level_of_exhaustion_and_the_last_ends_it(fifth):
    fifth.give("Ann", "exhaustion", source="thirst")
    fifth.give("Ann", "exhaustion", source="the cold", level=3)
    for left in (3, 2, 1, 0):
        fifth.rest("long")
        assert sum(active.level for active in fifth["Ann"].conditions) == left
        assert fifth["Ann"].hp == 20


def test_fear_hinders_checks_while_its_source_is_in_sight_and_bars_the_way_to_it(fifth):
    fifth.give("Ann", "frightened", source="Gob")
    assert edge(fifth.check, "Ann", "Arcana") == "disadvantage"
    assert edge(fifth.save, "Ann", "Wisdom") == "plain"
    assert is_forbidden(fifth.act, "Ann", "move", "Gob") and fifth.act("Ann", "move").events(
        ev.Acted
    )
    fifth.toggle("Ann", "frightened")
    assert edge(fifth.attack, "Ann", "Gob") == "plain"


@pytest.mark.parametrize("name", ["grappled", "restrained", *HELD])
def test_these_cannot_move(fifth, name):
    fifth.give("Ann", name)
    assert is_forbidden(fifth.act, "Ann", "move")


@pytest.mark.parametrize("name", ["incapacitated", "dead", *HELD])
def test_a_grapple_ends_when_the_grappler_is_incapacitated(fifth, name):
    fifth.give("Ann", "grappled", source="Gob")
    assert fifth.has("Gob") == []
    fifth.give("Gob", name)
    assert fifth.has("Ann") == []


@pytest.mark.parametrize("name", ["incapacitated", *HELD])
@pytest.mark.parametrize("act", ["action", "bonus action", "reaction"])
def test_the_incapacitated_take_no_actions_or_reactions(fifth, name, act):
    assert f"takes a{'n' * (act == 'action')} {act}" in fifth.act("Ann", act)
    fifth.give("Ann", name)
    assert is_forbidden(fifth.act, "Ann", act)


@pytest.mark.parametrize("name", HELD)
def test_the_held_fail_strength_and_dexterity_saves_and_are_attacked_with_advantage(fifth, name):
    fifth.give("Ann", name)
    saves = [edge(fifth.save, "Ann", skill) for skill in ("Str", "Dex", "Con")]
    assert saves == ["fails", "fails", "plain"]
    assert edge(fifth.attack, "Gob", "Ann") == "advantage"


@pytest.mark.parametrize("name", HELD)
def test_only_the_stunned_among_them_can_speak(fifth, name):
    fifth.give("Ann", name)
    if name == "stunned":
        assert "falters" in fifth.act("Ann", "speak")
    else:
        assert is_forbidden(fifth.act, "Ann", "speak")


@pytest.mark.parametrize(("name", "ranged"), [("paralyzed", [3, 15]), ("unconscious", [15])])
def test_a_hit_from_within_five_feet_is_critical(fifth, name, ranged):
    fifth.give("Ann", name)
    fifth.attack("Gob", "Ann", dice=[3, 15, 1, 2])
    fifth.attack("Gob", "Ann", kind="bow", dice=[*ranged, 4])
    assert fifth["Ann"].hp == 20 - 3 - 4


@pytest.mark.parametrize("name", ["petrified", "unconscious"])
def test_the_unaware_notice_nothing(fifth, name):
    fifth.give("Ann", name)
    assert edge(fifth.check, "Ann", "Perception") == "fails"


def test_stone_resists_all_damage_and_takes_no_new_poison_but_keeps_the_old(fifth):
    fifth.give("Gob", "poisoned")
    fifth.give("Ann, Gob", "petrified")
    fifth.damage("Ann", 9, "force")
    fifth.damage("Ann", 9, "poison")
    with pytest.raises(Refusal, match="immune"):
        fifth.give("Ann", "poisoned")
    assert (fifth["Ann"].hp, fifth.has("Gob")) == (16, ["petrified", "poisoned"])


def test_the_referee_is_told_that_a_poison_waits_in_stone(fifth):
    fifth.give("Gob", "poisoned")
    assert "waits until it is flesh" in fifth.give("Gob", "petrified").referees_text
    assert "waits" not in fifth.give("Ann", "petrified").referees_text


def test_poison_hinders_checks_and_not_saves(fifth):
    fifth.give("Ann", "poisoned")
    assert edge(fifth.check, "Ann", "Con") == "disadvantage"
    assert edge(fifth.save, "Ann", "Con") == "plain"


def test_the_prone_crawl_until_they_stand_and_are_hard_to_shoot(fifth):
    fifth.give("Ann", "prone")
    assert "crawl" in fifth.act("Ann", "move")
    assert edge(fifth.attack, "Gob", "Ann", kind="ranged") == "disadvantage"
    fifth.act("Ann", "stand")
    assert fifth.has("Ann") == []


def test_the_restrained_have_disadvantage_on_dexterity_saves_alone(fifth):
    fifth.give("Ann", "restrained")
    assert edge(fifth.save, "Ann", "Dex") == "disadvantage"
    assert edge(fifth.save, "Ann", "Str") == edge(fifth.check, "Ann", "Dex") == "plain"


def test_the_unconscious_drop_what_they_hold_and_wake_prone(fifth):
    said = fifth.give("Ann", "unconscious")
    assert [remark.what for remark in said.events(ev.Remark)] == ["dropped held"]
    fifth.lift("Ann", "unconscious")
    assert fifth.has("Ann") == ["prone"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("grappled", "out of the grappler's reach"),
        ("invisible", "Noise and tracks"),
        ("petrified", "ten times"),
        ("exhaustion", "Disadvantage on its ability checks"),
    ],
)
def test_what_is_the_referees_to_judge_is_on_the_card(fifth, name, words):
    assert words in card_of(fifth, name) and "main-act" not in card_of(fifth, name)


@pytest.mark.parametrize("name", ["Ann", "Gob"])
def test_exhaustion_halves_the_maximum_while_it_lasts_and_its_end_heals_nothing(fifth, name):
    fifth.edit(name, hp="21/21")
    fifth.give(name, "exhaustion", level=4)
    assert health(fifth, name) == (10, 10)
    fifth.give(name, "exhaustion")
    assert health(fifth, name) == (10, 10)
    fifth.lift(name, "exhaustion")
    assert health(fifth, name) == (10, 21)


def test_a_halved_maximum_counts_aid_and_can_be_typed(fifth):
    fifth.cast("Ann", "aid", "Ann", 3)
    fifth.give("Ann", "exhaustion", level=4)
    assert health(fifth) == (15, 15)
    fifth.edit("Ann", hp="12/16")
    assert health(fifth) == (12, 16)


def test_of_two_aids_the_stronger_is_shown_with_its_hit_points(fifth):
    for level in (3, 2):
        fifth.cast("Ann", "aid", "Ann", level)
    shown = condition_views(fifth.book, fifth.encounter, fifth["Ann"])
    assert [(each.label, each.level) for each in shown] == [("Aided", 10)]


@pytest.mark.parametrize(("span", "hp", "slots"), [("long", 1, 0), ("16 hours", 20, 2)])
def test_a_long_rest_that_is_begun_at_0_hit_points_does_no_good(fifth, span, hp, slots):
    fifth.remove("Gob")
    fifth.counter("Ann", "level 1 spells", set="0", max=2, reset="rest")
    fifth.damage("Ann", 20)
    fifth.give("Ann", "stable", dice=[2])
    fifth.rest(span)
    assert (fifth["Ann"].hp, fifth["Ann"].counters["level 1 spells"]) == (hp, slots)
    assert fifth.has("Ann") == []


def test_the_unconscious_are_not_offered_hit_dice(fifth):
    fifth.damage("Ann", 20)
    fifth.give("Ann", "stable", dice=[4])
    assert "hit dice" not in fifth.rest("short")


def test_the_card_of_a_condition_that_stacks_says_so(fifth):
    text = str(card(fifth.book, fifth.book.conditions["exhaustion"]))
    assert "again adds" in text and "higher stands" not in text


@pytest.mark.parametrize("foe_went_first", [False, True])
def test_with_no_turn_order_a_dodge_covers_one_go_of_the_foes(foe_went_first):
    fight = ann_against("Ogre", rules="5e", hp=30)
    if foe_went_first:
        fight.attack("Ogre", "Ann", dice=[1])
    fight.use("Ann", "dodge")
    fight.tick()
    assert fight.has("Ann") == ["dodging"] * foe_went_first


def test_dodging_ends_once_exhaustion_takes_all_speed(fifth):
    fifth.use("Ann", "dodge")
    fifth.give("Ann", "exhaustion", level=4)
    assert "dodging" in fifth.has("Ann")
    fifth.give("Ann", "exhaustion")
    assert fifth.has("Ann") == ["exhaustion"]


def test_a_turn_opens_with_the_books_word_for_an_action(fifth):
    fifth.give("Ann", "idle")
    assert "Idle: cannot take an action" in fifth.initiative(
        dice=[20, 1, 1][: len(fifth.encounter.actors)]
    )


def test_a_pasted_monster_has_no_powers_while_it_is_stone(fifth):
    fifth.paste(
        "Mender\nLarge giant, neutral\nArmor Class 15\nHit Points 40\nSpeed 30 ft.\n"
        "Regeneration. The mender regains 10 hit points at the start of its turn.\n"
        "Actions\nClaw. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. "
        "Hit: 7 (1d6 + 4) slashing damage."
    )
    fifth.damage("Mender", 25)
    fifth.give("Mender", "petrified")
    fifth.tick()
    assert fifth["Mender"].hp == 15
    fifth.lift("Mender", "petrified")
    fifth.tick()
    assert fifth["Mender"].hp == 25
