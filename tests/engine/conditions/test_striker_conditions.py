"""Each rule of the Striker conditions, beside its nearest non-case."""

import pytest

from bot.engine.actions.conditions.change import ToggleCondition
from bot.engine.refusal import Refusal
from tests.support.readings import edge
from tests.support.refusals import refused

GOOD_THEN_BAD = [15, 3]


def test_the_blinded_fail_checks_that_need_their_primary_sense(striker):
    striker.give("Ann", "blinded")
    assert "Fails with no roll: Ann is Blinded" in striker.check("Ann", "Perception", 2)
    assert "Fails with no roll" in striker.check("Ann", "Insight", 2, sense="sight")
    assert "passes" in striker.check("Ann", "Perception", 2, sense="hearing", dice=[2])
    assert "passes" in striker.check("Ann", "Strength", 2, dice=[2])


@pytest.mark.parametrize("detail", ["darkness", "eyes gouged", "sound grenade", "acid touch"])
def test_a_note_on_blindness_does_not_give_sight_back(striker, detail):
    striker.give("Ann", "blinded", detail=detail)
    assert edge(striker.check, "Ann", "Perception", sense="sight") == "fails"
    assert edge(striker.check, "Ann", "Perception", sense="hearing") == "plain"


@pytest.mark.parametrize(
    ("detail", "lost"),
    [
        ("ringing ears", {"hearing"}),
        ("sense of smell", {"smell"}),
        ("Smell and taste", {"smell", "taste"}),
        ("smell, from the gas", {"smell"}),
        ("sonar", {"sonar", "hearing"}),
    ],
)
def test_a_detail_says_which_senses_are_dulled(striker, detail, lost):
    striker.give("Ann", "dulled", detail=detail)
    for sense in ("hearing", "smell", "taste", "sonar"):
        said = striker.check("Ann", "Perception", 10, sense=sense, dice=[10])
        assert ("Dulled" in said) == (sense in lost)


@pytest.mark.parametrize("sense", ["smell", "touch", "taste", "listen", "thermosense"])
def test_the_blinded_perceive_by_any_other_sense_in_brackets(striker, sense):
    striker.give("Ann", "blinded")
    assert edge(striker.check, "Ann", f"Perception ({sense})") == "plain"
    assert edge(striker.check, "Ann", "Perception (traps)") == "fails"


def test_a_primary_sense_need_not_be_sight(striker):
    striker.give("Ann", "blinded", detail="echosense")
    assert "Fails with no roll" in striker.check("Ann", "Insight", 2, sense="echosense")
    assert "passes" in striker.check("Ann", "Perception", 2, sense="lightsense", dice=[2])


@pytest.mark.parametrize("condition", ["Blinded", "Restrained", "Stunned", "Enthralled"])
@pytest.mark.parametrize("kind", ["melee", "ranged"])
def test_attacks_against_it_have_advantage_and_are_not_critical(striker, condition, kind):
    striker.give("Gob", condition)
    said = striker.attack("Ann", "Gob", kind=kind, dice=[3, 15, 2])
    assert f"Advantage: Gob is {condition}" in said
    assert striker["Gob"].hp == 18


@pytest.mark.parametrize(
    "condition", ["Blinded", "Restrained", "Dazed", "Sickened", "Frightened", "Enthralled"]
)
def test_its_own_attacks_have_disadvantage(striker, condition):
    striker.give("Ann", condition)
    said = striker.attack("Ann", "Gob", kind="ranged", dice=GOOD_THEN_BAD)
    assert "misses" in said and f"Disadvantage: Ann is {condition}" in said


def test_a_dulled_sense_is_a_reminder_and_no_penalty(striker):
    striker.give("Ann", "dulled")
    said = striker.check("Ann", "Perception", 10, sense="hearing", dice=[10])
    assert "passes" in said and "Ann is Dulled: it has lost that sense" in said
    assert "Dulled" not in striker.check("Ann", "Perception", 10, dice=[10])


def test_confusion_notes_its_flavour_and_plays_the_same(striker):
    assert "Confused 1 (paranoid)" in striker.give("Ann", "confused", detail="paranoid")


def test_the_confused_take_no_re_acts_but_can_move(striker):
    striker.give("Ann", "confused")
    with refused("Ann is Confused"):
        striker.act("Ann", "re-act")
    assert striker.act("Ann", "move").text == "Ann moves"


@pytest.mark.parametrize("action", ["main-act", "bonus-act"])
def test_the_confused_act_only_on_a_d12_over_their_level(striker, action):
    striker.give("Ann", "confused", level=3)
    said = striker.act("Ann", action, dice=[3])
    assert said.asked == [12] and "cannot act this round" in said and "takes a" not in said
    with refused("has failed this round's roll to act"):
        striker.act("Ann", action)
    striker.tick()
    assert f"Ann takes a {action}" in striker.act("Ann", action, dice=[4])


def test_the_d12_gates_attacks_and_is_rolled_once_a_round(striker):
    striker.give("Ann", "confused", level=2)
    assert striker.attack("Ann", "Gob", dice=[3, 12, 1]).asked == [12, 20, 6]
    assert striker.attack("Ann", "Gob", dice=[12, 1]).asked == [20, 6]
    striker.tick()
    striker.attack("Ann", "Gob", dice=[1])
    assert striker["Gob"].hp == 18


@pytest.mark.parametrize("skill", ["Focus", "Perception", "Resolve", "Insight"])
def test_the_confused_have_disadvantage_on_four_skills(striker, skill):
    striker.give("Ann", "confused")
    assert "fails" in striker.check("Ann", skill, 10, dice=GOOD_THEN_BAD)
    assert "fails" in striker.save("Ann", skill, 10, dice=GOOD_THEN_BAD)
    assert "passes" in striker.check("Ann", "Agility", 10, dice=[15])


@pytest.mark.parametrize("category", ["knowledge", "engineering"])
def test_the_confused_cannot_use_knowledge_or_engineering(striker, category):
    striker.give("Ann", "confused")
    with refused("Ann is Confused"):
        striker.check("Ann", category, 10)
    with refused("Ann is Confused"):
        striker.check("Ann", "Astronomy", 10, category=category)
    assert "passes" in striker.check("Ann", "Astronomy", 10, dice=[10])


@pytest.mark.parametrize("skill", ["Knowledge", "Engineering"])
def test_the_confused_fail_a_save_that_they_may_not_roll(striker, skill):
    striker.give("Ann", "confused")
    said = striker.save("Ann, Gob", skill, 10, damage="4", half=True, on_fail="dazed", dice=[15])
    assert "Fails with no roll: Ann is Confused" in said
    assert (striker["Ann"].hp, striker["Gob"].hp) == (16, 18)
    assert [active.name for active in striker["Ann"].conditions] == ["confused", "dazed"]
    assert "Ann fails" in striker.save("Ann", skill, 10)


@pytest.mark.parametrize(
    ("level", "ends"), [(1, 1), (2, 10), (3, 100), (4, 600), (5, 14_400), (6, 0)]
)
def test_confusion_lasts_by_its_level(striker, level, ends):
    striker.give("Ann", "confused", level=level)
    striker.give("Gob", "confused", level=level, duration="2")
    assert (striker["Ann"].conditions[0].ends, striker["Gob"].conditions[0].ends) == (ends, 2)


def test_confusion_gives_an_insanity_mishap(striker):
    striker.give("Ann", "confused", level=2)
    assert "suffers the insanity mishap" in striker.check("Ann", "mishap insanity", dice=[2])
    assert "avoids" in striker.check("Ann", "mishap", dice=[3])


def test_the_dazed_have_disadvantage_on_checks_and_saves_but_not_damage(striker):
    striker.give("Ann", "dazed")
    assert "fails" in striker.check("Ann", "Strength", 10, dice=GOOD_THEN_BAD)
    assert "fails" in striker.save("Ann", "Strength", 10, dice=GOOD_THEN_BAD)
    assert striker.attack("Ann", "Gob", dice=[15, 15, 6]).asked == [20, 20, 6]


def test_the_enthralled_have_disadvantage_except_about_the_source(striker):
    striker.give("Ann", "enthralled", source="Gob")
    assert "fails" in striker.check("Ann", "Insight", 10, dice=GOOD_THEN_BAD)
    assert "passes" in striker.check("Ann", "Insight", 10, related=True, dice=[15])
    assert "hits" in striker.attack("Ann", "Gob", dice=[15, 1])
    assert "passes" in striker.save("Ann", "Resolve", 10, dice=[15])


def test_the_first_attack_breaks_enthralment_hit_or_miss(striker):
    striker.give("Gob", "enthralled")
    striker.damage("Gob", 1)
    assert striker.has("Gob") == ["enthralled"]
    assert "Gob is no longer Enthralled: the attack breaks it" in striker.attack(
        "Ann", "Gob", dice=[2, 3]
    )
    assert striker.attack("Ann", "Gob", dice=[2]).asked == [20]


def test_only_the_first_blow_of_a_routine_has_advantage_on_the_enthralled(striker):
    striker.edit("Gob", attacks="2 × claw 1d4")
    striker.give("Ann", "enthralled")
    assert striker.attack("Gob", "Ann", dice=[2, 3, 4]).asked == [20, 20, 20]


def test_fear_hinders_checks_and_spares_saves(striker):
    striker.give("Ann", "frightened", source="Gob")
    assert "fails" in striker.check("Ann", "Strength", 10, dice=GOOD_THEN_BAD)
    assert "passes" in striker.save("Ann", "Strength", 10, dice=[15])


def test_fear_out_of_sight_does_not_hinder_until_it_is_back(striker):
    striker.give("Ann", "frightened", source="Gob")
    striker.toggle("Ann", "frightened", by="Ann")
    assert "passes" in striker.check("Ann", "Strength", 10, dice=[15])
    striker.toggle("Ann", "frightened")
    assert "fails" in striker.check("Ann", "Strength", 10, dice=GOOD_THEN_BAD)


def test_the_frightened_never_move_closer_toggled_or_not(striker):
    striker.add("Door")
    striker.give("Ann", "frightened", source="Gob")
    for _ in range(2):
        with refused("Ann is Frightened"):
            striker.act("Ann", "move", "Gob")
        assert "Ann moves towards Door" in striker.act("Ann", "move", "Door")
        striker.toggle("Ann", "frightened")


@pytest.mark.parametrize("condition", ["Frightened", "Enthralled"])
@pytest.mark.parametrize(
    "fate", [lambda fight: fight.damage("Gob", 20), lambda fight: fight.remove("Gob")]
)
def test_when_the_source_dies_or_leaves_the_referee_may_end_it(striker, condition, fate):
    striker.give("Ann", condition, source="Gob")
    said = fate(striker)
    assert (said.buttons, striker.has("Ann")) == ([f"End {condition}: Ann"], [condition.lower()])
    striker.take_offer(said)
    assert striker.has("Ann") == []


@pytest.mark.parametrize("condition", ["Incapacitated", "Paralysed", "Stunned", "Unconscious"])
def test_the_incapacitated_take_no_main_acts_or_re_acts_and_fail_agility_saves(striker, condition):
    striker.give("Ann", condition)
    for deed in ("main-act", "re-act"):
        with refused("Incapacitated"):
            striker.act("Ann", deed)
    with refused("Incapacitated"):
        striker.attack("Ann", "Gob")
    assert "Fails with no roll" in striker.save("Ann", "Agility", 1)
    assert "passes" in striker.save("Ann", "Health", 10, dice=[10])


def test_the_incapacitated_keep_bonus_acts_moving_speech_and_strength_saves(striker):
    striker.give("Ann", "incapacitated")
    texts = [striker.act("Ann", deed).text for deed in ("bonus-act", "move", "speak")]
    assert texts == ["Ann takes a bonus-act", "Ann moves", "Ann speaks"]
    assert "passes" in striker.save("Ann", "Strength", 10, dice=[10])
    assert "passes" in striker.check("Ann", "Agility", 10, dice=[10])


@pytest.mark.parametrize("condition", ["Paralysed", "Stunned", "Unconscious"])
def test_it_cannot_move_and_fails_strength_saves_but_not_checks(striker, condition):
    striker.give("Ann", condition)
    with refused(condition):
        striker.act("Ann", "move")
    assert f"Fails with no roll: Ann is {condition}" in striker.save("Ann", "Strength", 1)
    assert "passes" in striker.check("Ann", "Strength", 10, dice=[10])


@pytest.mark.parametrize("condition", ["Paralysed", "Unconscious"])
def test_it_cannot_speak(striker, condition):
    striker.give("Ann", condition)
    with refused(condition):
        striker.act("Ann", "speak")


def test_the_stunned_speak_falteringly(striker):
    striker.give("Ann", "stunned")
    assert "its speech falters" in striker.act("Ann", "speak")


@pytest.mark.parametrize("condition", ["Paralysed", "Unconscious"])
def test_any_hit_on_it_is_critical_and_a_miss_is_a_miss(striker, condition):
    striker.give("Gob", condition)
    assert "Critical" not in striker.attack("Ann", "Gob", dice=[2, 11])
    assert "critically hits Gob for 6" in striker.attack("Ann", "Gob", dice=[2, 12])


def test_a_critical_on_the_paralysed_holds_at_any_range(striker):
    striker.give("Gob", "paralysed")
    assert "critically hits Gob for 6" in striker.attack("Ann", "Gob", kind="ranged", dice=[2, 12])


def test_the_prone_crawl_until_they_stand(striker):
    striker.give("Ann", "prone")
    assert "can only crawl" in striker.act("Ann", "move")
    assert "Ann is no longer Prone" in striker.act(None, "stand", by="Ann")
    assert striker.act("Ann", "move").text == "Ann moves"
    with refused("Ann is standing"):
        striker.act("Ann", "stand")


@pytest.mark.parametrize("weapon", ["sword", "javelin", "long bow"])
def test_the_prone_swing_throw_and_draw_a_bow_at_disadvantage(striker, weapon):
    striker.give("Ann", "prone")
    assert "misses" in striker.attack("Ann", "Gob", weapon=weapon, dice=GOOD_THEN_BAD)


def test_prone_spares_a_crossbow(striker):
    striker.give("Ann", "prone")
    assert "Prone" not in striker.attack("Ann", "Gob", weapon="crossbow", dice=[15, 1])


def test_the_prone_are_easy_in_melee_and_hard_at_range(striker):
    striker.give("Gob", "prone")
    assert "hits" in striker.attack("Ann", "Gob", dice=[15, 3, 1])
    for kind in ("thrown", "bow", "ranged"):
        assert "misses" in striker.attack("Ann", "Gob", kind=kind, dice=GOOD_THEN_BAD)


def test_the_restrained_cannot_move_or_stand(striker):
    striker.give("Ann", "restrained")
    striker.give("Ann", "prone")
    for deed in ("move", "stand"):
        with refused("Ann is Restrained"):
            striker.act("Ann", deed)
    assert "takes a main-act" in striker.act("Ann", "main-act")


def test_the_restrained_have_disadvantage_on_agility_saves_only(striker):
    striker.give("Ann", "restrained")
    assert "fails" in striker.save("Ann", "Agility", 10, dice=GOOD_THEN_BAD)
    assert "passes" in striker.save("Ann", "Strength", 10, dice=[15])
    assert "passes" in striker.check("Ann", "Agility", 10, dice=[15])


@pytest.mark.parametrize("condition", ["sickened", "poisoned"])
def test_sickness_hinders_checks_and_spares_saves(striker, condition):
    striker.give("Ann", condition, detail="electrocution")
    assert "Disadvantage: Ann is Sickened" in striker.check("Ann", "Health", 10, dice=GOOD_THEN_BAD)
    assert "passes" in striker.save("Ann", "Health", 10, dice=[15])


def test_the_poisoned_cannot_be_healed_in_any_way_but_the_sickened_can(striker):
    striker.damage("all", 5)
    striker.give("Ann", "poisoned")
    striker.give("Gob", "sickened")
    striker.custom("Ann", "Regrowth", each_round="heal 2")
    for deed in (
        lambda: striker.heal("Ann", 1),
        lambda: striker.heal("Ann", 1, temp=True),
        lambda: striker.edit("Ann", hp="20/20", by="Ann"),
        lambda: striker.edit("Ann", hp=30, by="Ann"),
    ):
        with refused("Ann is Poisoned"):
            deed()
    assert "Ann cannot be healed" in striker.heal("all", 2)
    striker.tick()
    assert (striker["Ann"].hp, striker["Gob"].hp) == (15, 17)
    striker.edit("Ann", hp="18/20")
    assert striker["Ann"].hp == 18


def test_poison_gives_a_mishap_whose_levels_add_and_that_deals_nothing(striker):
    striker.give("Ann", "poisoned", level=2, source="Gob")
    striker.give("Ann", "poisoned", source="the well")
    said = striker.check("Ann", "mishap poison", edge="advantage", dice=[3])
    assert said.text == "❌ Ann suffers the poison mishap\nd12 (3), needing over 3"
    assert "avoids" in striker.check("Ann", "mishap poison", dice=[4])
    assert striker["Ann"].hp == 20


@pytest.mark.parametrize("label", ["Confused", "Poisoned"])
def test_a_level_from_a_second_source_is_shown_with_the_level_that_counts(striker, label):
    assert "in all" not in striker.give("Ann", label, level=2, source="Gob")
    assert "in all" not in striker.give("Ann", label, level=1, source="Gob")
    assert f"{label} 2 [4 in all]" in striker.give("Ann", label, level=2, source="the well")
    assert f"{label} 2 [4 in all]" in str(striker.show("Ann"))
    striker.lift("Ann", label, source="the well")
    assert "in all" not in str(striker.show("Ann"))


def next_encounter(fight):
    fight.end()
    fight.start(party=True)


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("part", [lambda fight: fight.remove("Tick"), next_encounter])
def test_doses_still_add_when_sources_of_one_name_have_gone(striker, part, hidden):
    striker.give("Ann", "poisoned", level=1)
    for level in (2, 3):
        striker.add("Tick", hp=3, hidden=hidden)
        striker.give("Ann", "poisoned", level=level, source="Tick", duration="1 hour")
        part(striker)
    assert "needing over 6" in striker.check("Ann", "mishap", dice=[3])
    striker.give("Ann", "poisoned", level=1)
    next_encounter(striker)
    assert "needing over 6" in striker.check("Ann", "mishap", dice=[3])


def test_a_name_lifts_the_doses_of_all_who_had_it(striker):
    for _ in range(2):
        striker.add("Tick", hp=3)
        striker.give("Ann", "poisoned", source="Tick")
        striker.remove("Tick")
    striker.lift("Ann", "poisoned", source="Tick")
    assert striker.has("Ann") == []


def test_the_unconscious_are_unaware(striker):
    striker.give("Ann", "unconscious")
    assert "Fails with no roll" in striker.check("Ann", "Perception", 1, sense="hearing")
    assert "passes" in striker.check("Ann", "Health", 10, dice=[10])
    with refused("Ann is Unconscious"):
        striker.act("Ann", "bonus-act")


def test_the_unconscious_drop_things_and_are_still_prone_on_waking(striker):
    assert "Ann drops whatever is in hand" in striker.give("Ann", "unconscious", duration="1")
    with refused("Ann is Prone because of Unconscious"):
        striker.lift("Ann", "prone")
    striker.tick()
    assert striker.has("Ann") == ["prone"]
    assert "drops" not in striker.give("Gob", "paralysed")
    assert striker.has("Gob") == ["paralysed"]


def test_no_other_word_for_sight_lets_the_blinded_roll(striker):
    striker.give("Ann", "blinded")
    assert edge(striker.check, "Ann", "Perception", sense="eyes") == "fails"
    assert edge(striker.check, "Ann", "Perception", sense="smell") == "plain"
    with pytest.raises(Refusal, match="Did you mean sight"):
        striker.check("Ann", "Perception", sense="sihgt")


def test_an_attack_on_one_with_no_tc_speaks_of_no_armour_class(striker):
    striker.add("Door")
    said = striker.attack("Ann", "Door", dice=[12, 3])
    assert said.text.startswith("Ann attacks Door · no number to beat")


def test_one_of_two_fears_is_toggled_by_its_source(striker):
    for source in ("Gob", "the dark"):
        striker.give("Ann", "frightened", source=source)
    striker.do(ToggleCondition("Ann", "frightened", "Gob"))
    assert [each.source for each in striker["Ann"].conditions if each.suspended] == ["Gob"]
    striker.check("Ann", "Strength", 10, dice=GOOD_THEN_BAD)
    striker.do(ToggleCondition("Ann", "frightened", "the dark"))
    assert "passes" in striker.check("Ann", "Strength", 10, dice=[15])


@pytest.mark.parametrize("condition", ["Incapacitated", "Paralysed", "Stunned", "Unconscious"])
def test_an_aim_is_lost_with_the_power_to_act(striker, condition):
    striker.use("Ann", "aim")
    striker.give("Ann", "dazed")
    assert "aiming" in striker.has("Ann")
    assert "no longer Aiming" in striker.give("Ann", condition)
    assert "aiming" not in striker.has("Ann")


@pytest.mark.parametrize(
    ("word", "condition"),
    [("poison", "Poisoned"), ("fear", "Frightened"), ("paralysis", "Paralysed")],
)
def test_an_immunity_keeps_off_the_condition_that_its_cause_brings(striker, word, condition):
    striker.edit("Gob", immune=word)
    with refused(f"immune to {word}"):
        striker.give("Gob", condition)
    striker.save("Gob", "Health", 30, on_fail=condition, dice=[2])
    assert striker.has("Gob") == []
    striker.give("Gob", "sickened", detail="electrocution")
    assert striker.has("Gob") == ["sickened"]


def test_one_who_is_immune_to_prone_does_not_wake_up_prone(striker):
    striker.edit("Gob", immune="prone")
    striker.give("Gob", "unconscious")
    striker.lift("Gob", "unconscious")
    assert striker.has("Gob") == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_high_level_for_a_short_time_does_not_last_as_long_as_a_low_one(striker, order):
    for condition, duration in [("poisoned 1", None), ("poisoned 3", "1")][::order]:
        striker.give("Ann", condition, duration=duration)
    assert "needing over 3" in striker.check("Ann", "mishap", dice=[9])
    striker.tick()
    assert "needing over 1" in striker.check("Ann", "mishap", dice=[9])


def test_a_level_that_is_higher_and_longer_takes_the_place_of_the_first(striker):
    striker.give("Ann", "confused 1")
    striker.give("Ann", "confused 2")
    striker.give("Ann", "confused 1")
    assert [(each.level, each.ends) for each in striker["Ann"].conditions] == [(2, 10)]


@pytest.mark.parametrize(
    ("typed", "left"), [("poisoned 1", [2]), ("poisoned 3", []), ("poisoned", [])]
)
def test_a_level_after_the_name_picks_which_dose_ends(striker, typed, left):
    striker.give("Ann", "poisoned 1", source="gas")
    striker.give("Ann", "poisoned 2", source="Gob")
    striker.lift("Ann", typed)
    assert [each.level for each in striker["Ann"].conditions] == left


@pytest.mark.parametrize("duration", ["2", "9"])
def test_a_fear_that_is_given_again_is_no_longer_suspended(striker, duration):
    striker.give("Ann", "frightened", source="Gob", duration="5")
    striker.toggle("Ann", "frightened")
    striker.give("Ann", "frightened", source="Gob", duration=duration)
    assert striker.check("Ann", "Agility", dice=[9, 9]).asked == [20, 20]


def test_a_level_picks_among_the_conditions_of_all_the_targets(striker):
    striker.give("Ann", "confused 2")
    striker.give("Gob", "confused 3")
    striker.lift("all", "Confused 2")
    assert ["confused" in striker.has(name) for name in ("Ann", "Gob")] == [False, True]
