"""What an invented block says of its riders and traits wins over the book, or is told."""

import pytest

from bot.engine import limits
from bot.engine.model import events as ev
from tests.support.fight import Fight

SAVES = "D12 W13 P14 B15 S16, CON 9, STR 9"
HIT = [15, 1]  # to hit, and for damage


def bitten(rider, rule, book="ose"):
    fight = Fight(book)
    fight.join("Ann", hp=50, ac=10, numbers=SAVES)
    said = fight.paste(f"Cave Mite: AC 9 [10], HD 1, Att 1 × bite (1d2 + {rider})\n{rule}")
    return fight, " ".join(said.events(ev.Pasted)[0].left_out)


def reminders(said):
    return " ".join(each.text for each in said.events(ev.Reminded))


def rounds_left(fight, name="Ann"):
    (active,) = fight[name].conditions
    return active.ends - fight.encounter.round + 1


def test_a_poison_that_sickens_does_not_kill():
    fight = Fight("ose")
    fight.join("Ann", hp=50, ac=10, numbers=SAVES)
    fight.paste(
        "Cave Mite: AC 9 [10], HD 1, Att 1 × bite (poison)\n"
        "Poison: Sick for ten days (save versus poison)."
    )
    fight.attack("Cave Mite", "Ann", dice=[15, 12])
    assert fight.has("Ann") == []
    fight.attack("Cave Mite", "Ann", dice=[15, 11])
    assert (fight["Ann"].hp, fight.has("Ann")) == (50, ["sick"])
    assert rounds_left(fight) == pytest.approx(10 * 24 * 360, abs=1)


@pytest.mark.parametrize(
    ("rule", "bonus"),
    [
        ("Poison: Causes death (save versus poison with +2 bonus).", 2),
        ("Poison: Save with a -4 penalty.", -4),
        ("Its venom is thin, and victims must save vs. Poison at +3 or die.", 3),
        ("Special: lethal poison (+1 save)", 1),
    ],
)
def test_a_printed_bonus_is_added_to_the_save(rule, bonus):
    fight, _ = bitten("poison", rule)
    fight.attack("Cave Mite", "Ann", dice=[*HIT, 12 - bonus])
    assert fight.has("Ann") == []
    fight.attack("Cave Mite", "Ann", dice=[*HIT, 11 - bonus])
    assert fight.has("Ann") == ["dead"]


@pytest.mark.parametrize(
    ("rider", "rule", "condition", "rounds"),
    [
        ("poison", "Poison: Death in 1d4 turns (save versus poison).", "envenomed", 180),
        ("poison", "Poison: Save versus poison or sleep for 1d6 turns.", "sleeping", 180),
        ("poison", "Special: poison (save or be paralyzed 1-6 rounds), climbs", "paralysed", 3),
        ("poison, save or sleep for 1d6 turns", "", "sleeping", 180),
        ("venom", "Poison: Save or be blinded. It lasts for 1d8 rounds.", "blind", 3),
        ("paralysis", "Paralysis: For 1d4 rounds.", "paralysed", 3),
        ("paralysis", "Paralysis: For 1d4 rounds (save versus paralysis).", "paralysed", 3),
        ("disease", "Disease: Save versus poison or die in 1d4 hours.", "mortally ill", 1080),
        ("frost", "Frost: Save versus spells or be stunned for 1d4 rounds.", "stunned", 3),
    ],
)
def test_a_failed_save_brings_what_is_printed(rider, rule, condition, rounds):
    fight, _ = bitten(rider, rule)
    fight.attack("Cave Mite", "Ann", dice=[*HIT, 2, 3])
    assert fight.has("Ann") == [condition]
    assert rounds_left(fight) == pytest.approx(rounds, abs=1)


@pytest.mark.parametrize(
    ("rule", "dice", "hp"),
    [
        ("Poison: Save versus poison or take 2d6 damage.", [2, 4, 4], 41),
        ("Poison: 2d6 damage (save versus poison for half).", [19, 4, 4], 45),
        ("Poison: 1d6 damage, no save.", [4], 45),
    ],
)
def test_a_poison_may_only_hurt(rule, dice, hp):
    fight, _ = bitten("poison", rule)
    fight.attack("Cave Mite", "Ann", dice=[*HIT, *dice])
    assert (fight["Ann"].hp, fight.has("Ann")) == (hp, [])


@pytest.mark.parametrize(
    "rule", ["Paralysis: For 1d4 rounds. Elves are unaffected.", "Elves are unaffected."]
)
def test_those_whom_it_spares_do_not_save(rule):
    fight, _ = bitten("paralysis", rule)
    fight.join("Lin", hp=9, ac=10, class_name="elf")
    assert not fight.attack("Cave Mite", "Lin", dice=HIT).events(ev.Tested)
    assert fight.attack("Cave Mite", "Ann", dice=[*HIT, 20]).events(ev.Tested)


def test_a_reminder_keeps_the_time_of_a_condition_that_the_book_lacks():
    fight = Fight("5e")
    fight.join("Ann", hp=50, ac=10)
    fight.paste("Mite: AC 9, HD 1, Att bite (1d2 + ague)\nAgue: DC 12 CON or sick for 3 rounds.")
    assert reminders(fight.attack("Mite", "Ann", dice=[*HIT, 2])) == "Sick for 3 rounds."
    assert rounds_left(fight) == pytest.approx(3, abs=1)


def test_printed_drains_replace_the_books():
    fight, _ = bitten("energy drain", "Energy drain: The victim loses two levels.")
    fight.join("Bo", hp=30, ac=10, class_name="fighter", level=5)
    fight.attack("Cave Mite", "Bo", dice=HIT)
    assert fight["Bo"].sheet.level == 3

    fight, _ = bitten("blood drain", "Blood drain: 2d4 automatic damage per round.")
    fight.attack("Cave Mite", "Ann", dice=HIT)
    fight.tick(dice=[4, 4])
    assert fight["Ann"].hp == 41


@pytest.mark.parametrize(
    ("rider", "rule"),
    [
        ("disease", "Disease: The victim's hair falls out by the new moon."),
        ("disease", "It inflicts the grey disease on those that it wounds."),
        ("grab", "Grab: The victim is held. DC 15 Strength check to break free."),
        ("poison", "Special: non-lethal poison"),
        ("poison", "Its poison is mild, and only itches."),
        ("poison", "Poison: Save versus poison or die, and save versus spells or weep."),
        ("paralysis", "Paralysis: Of one limb, on a 1-in-6 chance."),
    ],
)
def test_a_rule_that_is_not_understood_is_told_and_never_replaced(rider, rule):
    fight, report = bitten(rider, rule)
    said = fight.attack("Cave Mite", "Ann", dice=HIT)
    assert rule.rpartition(": ")[2] in reminders(said)
    assert (fight.has("Ann"), said.events(ev.Tested)) == ([], [])
    assert f"“{rider}” is yours to apply" in report


@pytest.mark.parametrize(
    "exception", ["Dwarves are unaffected.", "It works only on those who have eaten."]
)
def test_with_an_exception_that_is_not_understood_the_referee_confirms(exception):
    fight, _ = bitten("poison", f"Poison: Save versus poison or die. {exception}")
    said = fight.attack("Cave Mite", "Ann", dice=[*HIT, 2])
    assert exception in reminders(said)
    assert fight.has("Ann") == []
    fight.take_offer(said)
    assert fight.has("Ann") == ["dead"]


@pytest.mark.parametrize("more", ["", "A small, poisonous pest.", "It is immune to poison."])
def test_the_books_rider_is_for_a_block_that_says_no_more_and_is_reported(more):
    fight, report = bitten("poison", more)
    fight.attack("Cave Mite", "Ann", dice=[*HIT, 2])
    assert fight.has("Ann") == ["dead"]
    assert "“poison” has no rule in the block" in report


def test_the_referee_may_choose_the_books_rider_for_a_rule_that_is_not_understood():
    fight, _ = bitten("poison", "Alchemists prize its poison.")
    fight.take_offer(fight.attack("Cave Mite", "Ann", dice=HIT), dice=[2])
    assert fight.has("Ann") == ["dead"]


def test_damage_that_fits_no_attack_is_reported():
    said = Fight().paste("Eel: AC 7, HD 1, #At 1 bite, Dam 1d4 bite, dizziness")
    assert any("dizziness" in line for line in said.events(ev.Pasted)[0].left_out)


def test_a_bonus_to_its_own_saves_forces_no_save():
    fight, _ = bitten("poison", "Special: +2 on saves vs. spells, climbs")
    assert [each.steps for each in fight["Cave Mite"].sheet.abilities] == [()]


def test_a_rule_under_no_name_is_quoted_in_the_report():
    _, report = bitten("poison", "It is grey. Whoever smells it has -2 to hit.")
    assert "Not played: “Whoever smells it has -2 to hit.”" in report


def test_a_save_in_a_sentence_about_an_attack_is_told_when_that_hits():
    fight = Fight("ose")
    fight.join("Ann", hp=50, ac=10)
    fight.paste(
        "Gnat: AC 9, HD 1, Att 1 × sting (1d2)\nThose who feel its sting must save or itch."
    )
    assert "save or itch" in reminders(fight.attack("Gnat", "Ann", dice=HIT))


def wounds_by(rule, weapon):
    fight, _ = bitten("poison", rule)
    fight.edit("Cave Mite", hp=30)
    fight.attack("Ann", "Cave Mite", weapon, dice=[15, 4])
    return 30 - fight["Cave Mite"].hp


@pytest.mark.parametrize(
    ("rule", "plain", "silver", "magic"),
    [
        ("Only harmed by silver weapons or magic.", 0, 4, 5),
        ('Hide: Only harmed by [silver weapons](/a "A b") or magic.', 0, 4, 5),
        ("Mites can only be hit by magical weapons.", 0, 0, 5),
        ("Special: climbs, hit only by magic or silver weapons", 0, 4, 5),
        ("Special Defenses: +1 or better weapon to hit", 0, 0, 5),
        ("Immune to non-magical weapons.", 0, 0, 5),
        ("Shell: Half damage from silver weapons.", 4, 2, 5),
    ],
)
def test_a_stated_defence_is_played(rule, plain, silver, magic):
    weapons = ("dagger", "silver dagger", "dagger +1")
    assert [wounds_by(rule, weapon) for weapon in weapons] == [plain, silver, magic]


@pytest.mark.parametrize(
    "rule", ["Only harmed by cold iron or magic.", "When it is wet, it is only harmed by magic."]
)
def test_a_defence_that_is_not_understood_is_told_to_the_referee_alone(rule):
    fight, report = bitten("poison", rule)
    said = fight.damage("Cave Mite", 1)
    assert rule in report
    assert rule in said.referees_text
    assert "harmed" not in said.text


def fifth(*paragraphs):
    fight = Fight("5e")
    fight.join("Ann", hp=50, ac=10)
    head = "Bog Hulk\nLarge Giant, Unaligned\nAC 12\nHP 40 (8d8 + 4)\nCR 1 (XP 200; PB +2)"
    said = fight.paste("\n".join([head, *paragraphs]))
    return fight, " ".join(said.events(ev.Pasted)[0].left_out)


SLAM = "Slam. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6) Bludgeoning damage."
HEALS = "Regeneration. The hulk regains 5 Hit Points at the start of each of its turns"


def test_regeneration_is_played_or_offered_with_its_strings():
    fight, _ = fifth(f"{HEALS} if it has at least 1 Hit Point.")
    fight.damage("Bog Hulk", 20)
    fight.tick()
    assert fight["Bog Hulk"].hp == 25

    fight, _ = fifth(f"{HEALS}. {'It is very slow. ' * 12}Salt stops this.")
    fight.damage("Bog Hulk", 20)
    said = fight.tick()
    assert "Salt stops this." in reminders(said)
    fight.take_offer(said)
    assert fight["Bog Hulk"].hp == 25


@pytest.mark.parametrize(
    "more",
    [
        "and its Hit Point maximum decreases by as much",
        "and the target has the Prone condition and the Restrained condition",
    ],
)
@pytest.mark.parametrize("lead", [SLAM, "Wither."])
def test_what_else_a_failed_save_does_is_told_when_it_fails(lead, more):
    rule = f"Constitution Saving Throw: DC 12. Failure: 3 (1d6) Cold damage, {more}."
    fight, report = fifth(f"{lead} {rule}")

    def rolled(*dice):
        if lead == SLAM:
            return fight.attack("Bog Hulk", "Ann", dice=[*HIT, *dice])
        return fight.use("Bog Hulk", "wither", "Ann", dice=dice)

    assert not reminders(rolled(12))
    assert more in reminders(rolled(11, 1))
    assert "does more than is played" in report


@pytest.mark.parametrize(("second", "then"), [(11, ["petrified"]), (12, [])])
def test_a_second_save_ends_the_first_condition_or_brings_a_worse(second, then):
    fight, _ = fifth(
        "Stare. Constitution Saving Throw: DC 12. First Failure: The target has the Restrained "
        "condition, and repeats the save at the end of its next turn. Second Failure: It has the "
        "Petrified condition instead."
    )
    fight.use("Bog Hulk", "stare", "Ann", dice=[11])
    assert fight.has("Ann") == ["restrained"]
    fight.tick(dice=[second])
    assert fight.has("Ann") == then


def test_a_trait_that_is_not_played_is_told_at_its_moment():
    fight, report = fifth("Stubborn. If damage reduces the hulk to 0 Hit Points, it may hang on.")
    assert not reminders(fight.damage("Bog Hulk", 39))
    assert "hang on" in reminders(fight.damage("Bog Hulk", 1))
    assert "Yours to apply, and on its card: Stubborn." in report


def test_a_long_rule_is_clipped_on_the_card_and_whole_when_used():
    fight, _ = fifth(f"Drone (1/Day). It goes on{' and on' * 50} until dawn.")
    assert len(fight["Bog Hulk"].sheet.abilities[0].text) == limits.NOTE
    assert reminders(fight.use("Bog Hulk", "drone", "Ann")).endswith("until dawn.")


@pytest.mark.parametrize(
    ("hit", "thrown"),
    [
        ("9 (2d6 + 2) piercing damage.", "2d6+2[piercing]"),
        (
            "9 (2d6 + 2) piercing damage in melee or 5 (1d6 + 2) piercing damage at range.",
            "1d6+2[piercing]",
        ),
    ],
)
def test_a_weapon_that_is_melee_or_ranged_is_both(hit, thrown):
    fight, _ = fifth(f"Javelin. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. Hit: {hit}")
    weapons = fight["Bog Hulk"].sheet.all_weapons()
    assert [(each.kind, each.damage, each.note) for each in weapons] == [
        ("melee", "2d6+2[piercing]", ""),
        ("thrown", thrown, ""),
    ]


def test_a_button_says_what_it_does_and_rolls_no_save_that_is_not_printed():
    fight, _ = bitten("stun", "Stun: On a natural 20 the victim is stunned for 1 round.")
    said = fight.attack("Mite", "Ann", dice=HIT)
    assert [each.caption for each in said.events(ev.Offered)] == ["Give Stunned to Ann"]
    fight.take_offer(said)
    assert fight.has("Ann") == ["stunned"]


def stung(rule):
    fight = Fight("striker")
    fight.join("Ann", hp=50, ac=10)
    fight.paste(f"Mite: TC 12, HP 3, Att bite +2 (1d2 + poison)\n{rule}")
    return fight


@pytest.mark.parametrize(
    ("rule", "level", "rounds"),
    [
        ("Poisoned 2 for 1 minute (save vs Health 13).", 2, 10),
        ("The victim is Poisoned 3 for 1 scene unless it passes a Health save (14).", 3, 100),
        ("Poisoned 2 rounds (save vs Health 13).", 1, 2),
    ],
)
def test_a_button_gives_the_level_that_is_printed(rule, level, rounds):
    fight = stung(f"Poison: {rule}")
    fight.take_offer(fight.attack("Mite", "Ann", dice=HIT))
    assert (fight["Ann"].conditions[0].level, rounds_left(fight)) == (level, rounds)


@pytest.mark.parametrize(("save", "levels"), [(12, [2]), (13, [])])
def test_a_rule_in_the_words_that_can_be_typed_is_played(save, levels):
    fight = stung("Poison: save vs Health 13 or Poisoned 2 for 1 minute.")
    fight.attack("Mite", "Ann", dice=[*HIT, save])
    assert [each.level for each in fight["Ann"].conditions] == levels


def test_an_ability_gives_the_level_that_is_printed():
    fight = stung("Spores: It must make a DC 13 Strength save or be poisoned 2 for 1 minute.")
    fight.use("Mite", "Spores", "Ann", dice=[12])
    assert (fight["Ann"].conditions[0].level, rounds_left(fight)) == (2, 10)


@pytest.mark.parametrize(("save", "lost"), [(13, 9), (14, 5)])
def test_a_poison_that_does_half_on_a_success(save, lost):
    rule = "Poison: Save versus poison at -2 or take 2d6 damage (half on a success)."
    fight, _ = bitten("poison", rule)
    fight.attack("Mite", "Ann", dice=[*HIT, save, 4, 4])
    assert fight["Ann"].hp == 50 - lost


def test_a_slow_poison_that_hurts_those_who_save():
    rule = "Poison: Save versus poison or die in 1d6 rounds; on a successful save take 1d4 damage."
    fight, _ = bitten("poison", rule)
    fight.attack("Mite", "Ann", dice=[*HIT, 20, 3])
    assert (fight["Ann"].hp, fight.has("Ann")) == (46, [])
    fight.attack("Mite", "Ann", dice=[*HIT, 1, 4])
    assert (fight["Ann"].hp, fight.has("Ann"), rounds_left(fight)) == (45, ["envenomed"], 4)


def test_a_state_that_the_book_lacks_is_timed():
    fight, _ = bitten("glue", "Glue: Save versus paralysis or be stuck for 1d4 rounds.")
    assert "Stuck" in reminders(fight.attack("Mite", "Ann", dice=[*HIT, 1, 3]))
    assert rounds_left(fight) == 3


def test_a_rule_that_is_told_has_its_name_and_is_listed_once():
    fight = Fight()
    fight.join("Ann", hp=50, ac=10, numbers=SAVES)
    rule = "On a 19 or 20 only, for 1d3 rounds."
    said = fight.paste(f"Mite: AC 9 [10], HD 1, Att 1 × touch (1d2 + numbness)\nNumbness: {rule}")
    assert " ".join(said.events(ev.Pasted)[0].facts).count(rule) == 1
    assert reminders(fight.attack("Mite", "Ann", dice=HIT)) == f"Numbness: {rule}"


@pytest.mark.parametrize(
    ("rule", "times"), [("Does not regenerate.", 0), ("Regenerates in mud.", 1)]
)
def test_a_span_tells_a_note_once(rule, times):
    fight, _ = bitten("special", rule)
    fight.damage("Mite", 1)
    assert len(fight.tick("5").events(ev.Reminded)) == times


def test_a_short_bullet_that_states_a_defence_is_played():
    fight, _ = bitten("paralysis", "• Half damage from cold.\n• Immune to fire.")
    sheet = fight["Cave Mite"].sheet
    assert (sheet.resist, sheet.immune) == (("cold",), ("fire",))


def test_a_short_bullet_that_nothing_plays_is_left_to_the_referee():
    _, report = bitten("paralysis", "• Always attacks last.")
    assert "Yours to apply, and on its card: Always attacks last" in report


@pytest.mark.parametrize(("book", "is_told"), [("ose", True), ("5e", False)])
def test_a_defence_that_no_weapon_of_the_book_meets_is_reported(book, is_told):
    fight = Fight(book)
    said = fight.paste("Cave Mite: AC 9 [10], HD 1\n• Half damage from piercing weapons.")
    report = " ".join(said.events(ev.Pasted)[0].left_out)
    assert fight["Cave Mite"].sheet.resist == ("piercing",)
    assert ("weapons deal no piercing damage" in report) == is_told


def test_all_attack_does_not_call_a_rider_unused():
    fight, _ = bitten("poison", "• Poison: Save vs poison at +2 or fall asleep for 1d4 turns.")
    said = fight.all_attack("Cave Mite", dice=[*HIT, 1, 2])
    assert "Sleeping" in said and "Not used" not in said.referees_text
