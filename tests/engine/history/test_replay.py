"""A reroll leaves the table as if its dice had come first."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.abilities.use import Use
from bot.engine.actions.core import registry
from bot.engine.model import events as ev
from bot.engine.model.abilities import Ability, Give, SaveStep
from bot.engine.model.plans import AbilityUse, Burn
from bot.engine.refusal import Question, Refusal
from bot.upgrade.format_2 import records as format_2
from tests.support.fight import Fight
from tests.support.random_play import BOOKS, mid_fight, random_move, twin_of
from tests.support.refusals import refused


class Loaded:
    """Every die of a size shows the same face, but for the one that is thrown `nth`."""

    def __init__(self, seed, nth=None):
        self.seed, self.left = seed, nth

    def roll(self, sides):
        face = Random(f"{self.seed} {sides}").randint(1, sides)
        is_odd_one, self.left = self.left == 0, None if self.left is None else self.left - 1
        return sides + 1 - face if is_odd_one else face


def rolls_by_first_die(record):
    """The place of each roll in the post, by the number of dice that were thrown before it."""
    keys = [roll.key for outcome in record.outcomes for roll in outcome.rolls]
    dice, places, thrown = record.course.dice, {}, 0
    for place, key in enumerate(keys if keys and dice.keys() == set(keys) else ()):
        places[thrown] = place
        thrown += len(dice[key])
    return places


def is_rerolled_as_if_first(book, seed):
    """Rerolls a roll of a random move, after up to two more. False if none could be."""
    fight, random = mid_fight(book, seed, moves=4)
    twin, moves = twin_of(fight), [random_move(book, random) for _ in range(1 + seed % 3)]
    try:
        said, *_ = [move(fight, Loaded(seed)) for move in moves]
        if not (rolls := rolls_by_first_die(said.record)):
            return False
        nth, place = random.choice(list(rolls.items()))
        fight.reroll(said, which=place, dice=Loaded(seed, 0))
    except Refusal:
        return False
    for index, move in enumerate(moves):
        move(twin, Loaded(seed, None if index else nth))
    assert fight.encounter == twin.encounter, seed
    return True


@pytest.mark.parametrize("book", BOOKS)
def test_a_reroll_ends_as_the_same_dice_would_have_if_they_had_come_first(book):
    assert sum(is_rerolled_as_if_first(book, seed) for seed in range(120)) > 20


def ghouls():
    fight = Fight()
    fight.join("Ann", hp=20, ac=12, numbers="paralysis 14")
    fight.join("Bo", hp=20, ac=12, numbers="paralysis 14")
    fight.join("Cy", hp=20, ac=12, numbers="paralysis 14")
    fight.add("Ghoul", 6, hp=9)
    return fight


def test_later_attackers_choose_their_targets_anew_and_keep_their_dice():
    fight, first = ghouls(), ghouls()
    # Ghoul 1's first claw hits for 3, and paralyses. Its other blows then hit by themselves.
    hit = [20, 3, 1, 4, 4]
    said = fight.attack("Ghouls", "party", dice=[2] * 18)
    again = fight.reroll(said, which=0, dice=Padded(hit))
    direct = first.attack("Ghouls", "party", dice=Padded(hit))
    assert "paralysed" in fight.has("Ann") and fight.encounter == first.encounter
    assert [(e.who, e.target) for e in again.events(ev.Attacked)] == [
        (e.who, e.target) for e in direct.events(ev.Attacked)
    ]


class Padded:
    """These faces, and then a 2 on every die."""

    def __init__(self, faces):
        self.first = iter(faces)

    def roll(self, sides):
        return next(self.first, 2)


def test_a_spell_outlasts_a_save_that_is_rerolled_to_another_pass():
    fight = Fight()
    fight.join("Ann", hp=20, class_name="cleric", level=4)
    fight.add("Orc", hp=5)
    said = fight.cast("Ann", "silence", "Orc", dice=[19])
    after = fight["Ann"]
    fight.reroll(said, dice=[20])
    assert fight["Ann"] == after and len(after.conditions) == 1


def test_a_spell_that_a_rerolled_burn_disrupts_is_disrupted_for_that_round_alone():
    fight = Fight()
    fight.join("Ann", hp=20, class_name="magic-user")
    fight.ignite("Ann")
    fight.use("Ann", "declare")
    fight.reroll(fight.tick(dice=[2, 3]), dice=[3, 3])
    assert (fight["Ann"].hp, fight.has("Ann")) == (17, [])


def test_what_a_rerolled_save_gives_runs_out_in_the_time_that_has_passed_since(ose):
    ose.remove("Gob")
    said = ose.save("Ann", "Death", 10, on_fail="dulled", duration="2", dice=[15])
    ose.explore(1, chance="off")
    assert "no longer Dulled" in ose.reroll(said, dice=[1])
    assert ose.has("Ann") == []


def test_a_roll_to_act_that_is_rerolled_to_a_pass_lets_the_act_go_ahead(striker):
    striker.give("Ann", "confused")
    said = striker.attack("Ann", "Gob", damage="4", dice=[1])
    striker.reroll(said, dice=[12, 15])
    assert striker["Gob"].hp == 16


def test_a_kill_is_not_rerolled_into_being_once_its_victim_has_struck_another(ose):
    ose.join("Bo", hp=9, ac=10)
    ose.edit("Gob", hp=3)
    said = ose.attack("Ann", "Gob", dice=[2])
    ose.attack("Gob", "Bo", dice=[15, 4])
    with refused("played since"):
        ose.reroll(said, dice=[15, 6])
    ose.reroll(said, dice=[15, 2])
    assert (ose["Gob"].hp, ose["Bo"].hp) == (1, 5)


def test_two_posts_are_rerolled_in_any_order_and_undone_in_turn(ose):
    ose.join("Bo", hp=9, ac=10)
    ose.add("Imp", hp=9, ac=10)
    first, second = ose.attack("Ann", "Gob", dice=[2]), ose.attack("Bo", "Imp", dice=[2])
    ose.add("Rat", hp=2)
    for said, damage in ((first, 1), (second, 2), (first, 3)):
        ose.reroll(said, dice=[15, damage])
    seen = []
    for _ in range(4):
        seen.append((ose["Gob"].hp, ose["Imp"].hp, ose["Rat"].hp))
        ose.undo()
    assert seen == [(17, 7, 2), (19, 7, 2), (19, 9, 2), (20, 9, 2)]


def test_an_offer_that_was_taken_stays_taken_when_another_roll_of_its_post_changes(ose):
    ose.join("Bo", hp=9, ac=10, weapon="burning oil")
    ose.add("Imp", hp=9, ac=10)
    said = ose.attack("Ann, Bo", "Gob, Imp", dice=[2, 15, 1])
    ose.take_offer(said, "Ignite")
    ose.douse("Imp")
    again = ose.reroll(said, which=0, dice=[15, 4])
    with refused("has been done"):
        ose.take_offer(again, "Ignite")


def test_a_player_rerolls_a_save_against_a_spell_that_only_its_caster_has_saved(ose):
    ose.saved_abilities[1]["hex"] = Ability(
        name="Hex", target="enemy", steps=(SaveStep(skill="spells", vs=10, damage="3"),)
    )
    said = ose.do(Use("Hex", "Gob", "Ann"), dice=[1])
    assert ose.reroll(said, by="Ann", dice=[15]).events(ev.Tested)[0].passed
    assert ose["Ann"].hp == 20


def test_a_post_too_far_back_is_refused_but_plain_dice_never_are(ose, monkeypatch):
    monkeypatch.setattr(limits, "REPLAYED", 3)
    attack, plain = ose.attack("Ann", "Gob", dice=[2]), ose.roll("1d6", dice=[1])
    for _ in range(4):
        ose.tick()
    with refused("over 3 actions ago"):
        ose.reroll(attack)
    before = ose.encounter
    ose.reroll(plain, dice=[2])
    assert ose.encounter == before


def test_a_request_of_another_shape_has_lapsed():
    assert registry.unpack(registry.pack({"do": "tick", "span": "1"})).span == "1"
    with refused("lapsed"):
        registry.unpack(registry.pack({"do": "tick", "rounds": 1}))


def corrections(said):
    return {e.who.name: e.health.hp for e in said.events(ev.Joined) if e.how == "stands"}


@pytest.mark.parametrize(("dice", "left"), [([3], 18), ([15, 5], 13)])
def test_a_player_rerolls_an_attack_on_a_foe_that_another_has_hit_since(ose, dice, left):
    ose.join("Bo", hp=9, ac=10)
    said = ose.attack("Ann", "Gob", by="Ann", dice=[2])
    ose.attack("Bo", "Gob", dice=[19, 2])
    ose.attack("Gob", "Ann", dice=[19, 1])
    again = ose.reroll(said, by="Ann", dice=dice)
    assert (ose["Gob"].hp, ose["Ann"].hp) == (left, 19)
    assert corrections(again) == ({} if left == 18 else {"Gob": 13})


def test_a_reroll_says_that_a_later_blow_no_longer_kills_and_then_that_it_does(ose):
    ose.edit("Gob", hp=6)
    said = ose.attack("Ann", "Gob", dice=[15, 4])
    ose.damage("Gob", 3)
    assert corrections(ose.reroll(said, dice=[2])) == {"Gob": 3} and ose.has("Gob") == []
    (stands,) = ose.reroll(said, dice=[15, 4]).events(ev.Joined)
    assert [each.label for each in stands.conditions] == ["Dead"] and ose.has("Gob") == ["dead"]


def test_a_players_reroll_that_cannot_stand_is_used_up_and_shows_no_die(ose):
    ose.join("Bo", hp=9, ac=10)
    ose.edit("Gob", hp=3)
    said = ose.attack("Ann", "Gob", dice=[2], by="Ann")
    ose.attack("Gob", "Bo", dice=[15, 4])
    before = ose.snapshot()
    again = ose.reroll(said, dice=[17, 6], by="Ann")
    assert again.text.startswith(said.text) and "so it stands" in again and "17" not in again
    assert ose.snapshot() == before
    with refused("can reroll that once"):
        ose.reroll(said, by="Ann")
    ose.reroll(said, dice=[15, 2])
    assert (ose["Gob"].hp, ose["Bo"].hp) == (1, 5)


def test_a_reroll_gets_past_a_roll_of_format_2_that_gave_its_target_another_condition():
    fight = ghouls()
    said = fight.save("Ann", "paralysis", on_fail="prone", dice=[1])
    later = fight.save("Ann", "paralysis", on_fail="blind", dice=[2]).record
    step = SaveStep(skill="paralysis", on_fail=(Give(condition="blind"),))
    plan = AbilityUse(ev.Scope("", 0, fight["Ann"].id), (step,))
    outcome = format_2.Outcome(
        [*later.events()], plan, [format_2.Roll("save 1/", [2], 0, 2)], later.undo_patch.actors
    )
    fields = {name: getattr(later, name) for name in format_2.Record.__struct_fields__}
    old = format_2.Record(**fields | {"outcomes": [outcome]})
    fight.records[later.seq] = format_2.in_todays_format(old)
    fight.reroll(said, dice=[20])
    assert fight.has("Ann") == ["blind"]


def test_an_undo_names_the_reroll_though_an_earlier_part_of_its_post_was_worded_anew():
    fight = casters()
    said = fight.cast("Mo", "fire ball", "Orc 1", dice=[1, 1, 1])
    first, *rest = said.record.outcomes
    worded = replace(first, events=[*first.events, ev.Warned("As an earlier release had it.", 1)])
    fight.records[said.record.seq] = replace(said.record, outcomes=[worded, *rest])
    fight.reroll(said, which=0, dice=[20, 1, 1])
    assert "The reroll is taken back" in fight.undo()


def test_a_round_that_format_2_stored_stops_a_reroll_that_wounds_one_who_heals_each_round(ose):
    ose.custom("Gob", "Mending", each_round="heal 1")
    said = ose.attack("Ann", "Gob", dice=[2])
    passed = ose.tick().record
    ose.records[passed.seq] = replace(passed, action=None)
    with refused("played since"):
        ose.reroll(said, dice=[15, 2])


@pytest.mark.parametrize(("wound", "left"), [(2, 1), (6, None)])
@pytest.mark.parametrize(("command", "dice"), [("next", []), ("tick", [1, 6])])
def test_a_reroll_gets_past_a_turn_or_round_of_format_2_unless_it_fells_someone(
    ose, command, dice, wound, left
):
    ose.edit("Gob", hp=3)
    ose.initiative(dice=[6, 1])
    said = ose.attack("Ann", "Gob", dice=[2])
    passed = getattr(ose, command)(dice=dice).record
    ose.records[passed.seq] = replace(passed, action=None)
    if left:
        ose.reroll(said, dice=[15, wound])
        assert ose["Gob"].hp == left
    else:
        with refused("played since"):
            ose.reroll(said, dice=[15, wound])


def test_rolls_that_read_alike_are_numbered_in_order():
    fight = Fight()
    fight.join("Mo", class_name="magic-user", level=6, hp=9)
    fight.add("Beast", hp=60)
    said = fight.cast("Mo", "magic missile", "Beast", dice=[3, 5, 3])
    with pytest.raises(Question) as asked:
        fight.reroll(said)
    assert [label[:2] for _, label in asked.value.choices] == ["1.", "2.", "3."]


def casters():
    fight = Fight()
    fight.join("Mo", hp=9, level=2)
    fight.join("Cy", hp=9, class_name="cleric")
    fight.add("Orc", 3, hp=11)
    fight.add("Zombie", 3, hp=9)
    return fight


@pytest.mark.parametrize(
    ("move", "first", "label", "new", "as_if"),
    [
        (("cast", "Mo", "fire ball", "Orcs"), [1, 1, 1, 20, 1], "Dam", [6, 6], [6, 6, 1, 20, 1]),
        (("use", "Cy", "turn", "Zombies"), [2, 2, 1, 1], "Turn", [6, 6], [2, 2, 6, 6]),
        (("use", "Cy", "turn", "Zombies"), [1, 1, 5, 5], "Hit dice", [3, 3], [3, 3, 5, 5]),
        (("cast", "Mo", "sleep", "Orcs"), [8, 8, 1, 2, 3, 4], "Hit", [1, 1], [1, 1, 1, 2, 3, 4]),
    ],
)
def test_shared_dice_are_rerolled_once_by_their_player_and_other_dice_stay(
    move, first, label, new, as_if
):
    (command, user, *options), fight, direct = move, casters(), casters()
    said = getattr(fight, command)(user, *options, dice=first, by=user)
    getattr(direct, command)(user, *options, dice=as_if, by=user)
    was = fight.encounter
    with refused("Only the roller or the referee"):
        fight.reroll(said, by="Cy" if user == "Mo" else "Mo")
    fight.reroll(said, pick=label, dice=new, by=user)
    assert was != fight.encounter == direct.encounter
    with refused("can reroll that once"):
        fight.reroll(said, pick=label, by=user)
    assert "after all that" in fight.undo()
    assert fight.encounter == was


def test_shared_dice_that_were_secret_stay_secret_when_they_are_rerolled():
    fight = casters()
    said = fight.save("Mo, Cy", "breath", 15, damage="2d4", secret=True, dice=[1, 1, 2, 2])
    with refused("Only the referee"):
        fight.reroll(said, by="Mo")
    again = fight.reroll(said, which=0, dice=[3, 4])
    assert (fight["Mo"].hp, fight["Cy"].hp) == (2, 2)
    assert "2d4 (3, 4)" in again.referees_text and "2d4 (1, 1)" in again.referees_text
    assert "2d4" not in again and "Rerolled" not in again
    assert "Damage" not in fight.undo()


def test_a_burn_of_format_2_does_not_lend_its_face_to_a_die_of_another_size(ose):
    ose.edit("Gob", hp=50)
    ose.ignite("Gob", die="d6")
    said = ose.tick(dice=[2, 3])
    later = ose.tick(dice=[5, 3]).record
    rolls, before = [format_2.Roll("burn 1/", [5, 3], 0, 1)], later.undo_patch.actors
    burns = [event for event in later.events() if isinstance(event, ev.Burned)]
    outcome = format_2.Outcome(burns, Burn(ose["Gob"].id), rolls, before)
    fields = {name: getattr(later, name) for name in format_2.Record.__struct_fields__}
    old = format_2.Record(**fields | {"outcomes": [outcome]})
    ose.records[later.seq] = format_2.in_todays_format(old)
    with refused("played since"):
        ose.reroll(said, dice=[2, 6])
    ose.reroll(said, dice=[1, 3])
    assert ose["Gob"].hp == 44
