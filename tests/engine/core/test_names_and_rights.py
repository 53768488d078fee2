import pytest

from bot.engine import limits
from bot.engine.actions.core import names
from bot.engine.actions.core.name_finder import Nobody
from bot.engine.model import events as ev
from bot.engine.refusal import Question
from tests.support.fight import REF, STRANGER, Fight
from tests.support.refusals import refused

GOBLINS = [f"Goblin {n}" for n in range(1, 11)]


@pytest.fixture
def crowd():
    fight = Fight()
    fight.join("Zoë", hp=10)
    fight.add("Goblin", 10, hp=5)
    fight.add("Bog Lurker", side="Swamp")
    return fight


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  zoe ", ["Zoë"]),
        ("me", ["Zoë"]),
        ("goblin  1", ["Goblin 1"]),
        ("lurker", ["Bog Lurker"]),
        ("Goblin 1, ZOE, goblin 1,", ["Goblin 1", "Zoë"]),
        ("Goblin 9–10", ["Goblin 9", "Goblin 10"]),
        ("Goblin 1, 3, 5-6", ["Goblin 1", "Goblin 3", "Goblin 5", "Goblin 6"]),
        ("swamp", ["Bog Lurker"]),
        ("foes", GOBLINS),
        ("all foes", GOBLINS),
        ("all goblins", GOBLINS),
        ("All enemies", [*GOBLINS, "Bog Lurker"]),
        ("enemies except goblins", ["Bog Lurker"]),
        ("all friends", ["Zoë"]),
        ("All except Goblin 2-10, me", ["Goblin 1", "Bog Lurker"]),
    ],
)
def test_targets_as_typed(crowd, typed, meant):
    assert [actor.name for actor in names.several(crowd.context(by="Zoë"), typed)] == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Bo", "Did you mean Bog Lurker?"),
        ("goblin", "could be Goblin 1, Goblin 2"),
        ("Goblin 1, Orc", "Nobody here is called “Orc”"),
        ("Goblin 9-11", "Nobody here is called “goblin 11”"),
        ("all except all", "leaves nobody"),
        ("all enemies", "Whose enemies?"),
    ],
)
def test_one_bad_name_changes_nobody(crowd, typed, why):
    with refused(why):
        crowd.damage(typed, 1)
    assert crowd["Goblin 1"].hp == 5


def test_all_enemies_are_those_of_the_actor_that_the_referee_names():
    fight = Fight()
    fight.join("Ann", hp=10, ac=10)
    fight.add("Brute", 2, hp=5, ac=10)
    fight.attack("Brute 1", "all enemies", dice=[19, 3])
    assert [actor.hp for actor in fight.encounter.actors.values()] == [7, 5, 5]


def test_groups_leave_out_the_away_and_a_range_spans_a_gap(crowd):
    crowd.edit("Goblin 4-10", away=True)
    crowd.remove("Goblin 2")
    for typed in ("foes", "Goblin 1-3"):
        assert [actor.name for actor in names.several(crowd.context(), typed)] == [
            "Goblin 1",
            "Goblin 3",
        ]


def test_reinforcements_go_on_numbering_and_roll_their_own_hit_points():
    fight = Fight()
    fight.add("Orc", 2, hp="1d8", ac=13, dice=[3, 7])
    fight.add("orc", dice=[5])
    assert [(a.name, a.hp, a.sheet.ac) for a in fight.encounter.actors.values()] == [
        ("Orc 1", 3, 13),
        ("Orc 2", 7, 13),
        ("Orc 3", 5, 13),
    ]


def test_a_player_with_two_characters_acts_with_the_first_unless_they_name_the_other(ose):
    ose.join("Rex", by="Ann")
    assert "Rex misses" in ose.attack("Rex", "Gob", by="Ann", dice=[2])
    assert "Ann misses" in ose.attack(None, "Gob", by="Ann", dice=[2])


def test_a_referee_acts_for_whoever_has_the_turn(striker):
    striker.add("Orc")
    striker.initiative(dice=[1, 2, 20])
    assert "Orc misses" in striker.attack(None, "Ann", dice=[2])


def test_joining_opens_an_encounter_whose_seat_goes_to_the_first_who_needs_it():
    fight = Fight(start=False)
    fight.join("Ann")
    assert (fight.encounter.open, fight.encounter.referees) == (True, ())
    assert "is the referee" in fight.tick(by=7)
    with refused("Only the referee"):
        fight.tick(by="Ann")


def test_an_encounter_that_opened_itself_can_be_started_properly_and_no_other_can():
    fight = Fight(start=False)
    fight.join("Ann")
    fight.give("Ann", "blind", by="Ann")
    fight.start("Ambush", "striker")
    assert (fight.encounter.rules, fight.has("Ann")) == ("striker", ["blinded"])
    with refused("Another referee's encounter"):
        fight.start(by="Ann")
    with refused("/encounter end"):
        fight.start()


def test_an_unknown_target_can_be_added_on_the_spot_by_a_referee_only(ose):
    with pytest.raises(Question) as asked:
        ose.ignite("Cart")
    assert [label for _, label in asked.value.choices] == ["Add Cart and go on"]
    ose.ignite("Cart", pick="Add Cart")
    assert ose["Cart"].fire.die == 6
    with pytest.raises(Nobody):
        ose.give("Wagon", "prone", by="Ann")


def test_a_player_removes_only_what_they_gave_and_cannot_take_over_anothers(ose):
    ose.give("Gob", "blind", by="Ann")
    ose.lift("Gob", "blind", by="Ann")
    ose.give("Ann", "blind", duration="2")
    ose.give("Ann", "blind", by="Ann")
    with refused("You did not give Ann Blind"):
        ose.lift("Ann", "blind", by="Ann")
    with refused("Only the referee can declare someone Dead"):
        ose.give("Gob", "dead", by="Ann")


def test_a_barred_player_cannot_come_back(ose):
    ose.join("Rex", by="Ann")
    ose.remove("Ann", bar=True)
    assert [actor.name for actor in ose.encounter.actors.values()] == ["Gob"]
    with refused("barred you"):
        ose.join("Ann again", by="Ann")


def test_referees_are_added_and_dropped_and_a_manager_takes_over(ose):
    def name(seat, **who):
        return ose.referee(seat, **who)

    with refused("You are the only referee"):
        name(REF)
    with refused("Only the referee"):
        name(STRANGER, by=STRANGER)
    assert "takes over" in name(STRANGER, by=STRANGER, manager=True)
    name(REF, by=STRANGER)
    assert ose.encounter.referees == (STRANGER,)


def test_an_erased_referees_seat_is_empty_if_it_held_no_secret():
    ose = Fight()
    ose.join("Ann", hp=9)
    ose.erased = frozenset({REF})
    assert "is the referee" in ose.tick(by="Ann")


def test_the_party_comes_to_the_next_encounter_as_it_was(ose):
    ose.give("Ann", "dazed", source="Gob", duration="5")
    ose.give("Ann", "blind", sustained_by="Gob")
    ose.give("Ann", "grappled", source="Gob")
    ose.damage("Ann", 6)
    ose.tick()
    ose.end()
    ose.start(party=True)
    (ann,) = ose.encounter.actors.values()
    assert (ann.hp, ann.seat, ose.encounter.round) == (14, ose.seats["Ann"], 1)
    assert [(entry.name, entry.source, entry.ends) for entry in ann.conditions] == [
        ("dazed", "Gob", 4)
    ]


def test_the_rolls_of_a_tick_are_bounded_when_conditions_are_given(ose):
    ose.add("Rat", limits.ACTORS - 2)
    ose.custom("all", "Rot", each_round="1")
    ose.give("all", "dazed", save="Death 12")
    with refused("500 effects and saves"):
        ose.custom("Ann", "Rust", each_round="1")
    assert "Ann is Prone" in ose.give("Ann", "prone")


def test_limits_are_refused_by_name(ose):
    for deed, why in (
        (lambda: ose.add("Rat", limits.ACTORS), "250 actors"),
        (lambda: ose.add("Rat", hp=100_000), "99,999"),
        (lambda: ose.add("R" * 61), "60 characters"),
        (lambda: ose.add("ALL"), "has a meaning as a target"),
        (lambda: ose.add("Foes"), "has a meaning as a target"),
        (lambda: ose.edit("Gob", "party"), "has a meaning as a target"),
        (lambda: ose.custom("Gob", "Rot", each_round="21d6"), "20 dice"),
    ):
        with refused(why):
            deed()
    for number in range(limits.CONDITIONS):
        ose.custom("Gob", f"Tag {number}")
    with refused("30 conditions"):
        ose.give("Gob", "prone")
    ose.damage("Gob", 20)
    assert "dead" in ose.has("Gob")


@pytest.mark.parametrize(("target", "pick"), [("all enemies", ()), (None, "All enemies")])
def test_foes_with_no_numbers_are_enemies_in_a_list_and_in_a_menu(target, pick):
    fight = Fight("5e")
    fight.join("Ann", hp=10, numbers="spell dc 13")
    fight.add("Gronk", 2)
    said = fight.cast("Ann", "bane", target, pick=pick, dice=[5, 5])
    assert {event.who.name for event in said.events(ev.Tested)} == {"Gronk 1", "Gronk 2"}


def test_the_name_of_a_kind_means_the_last_of_it_that_is_alive(crowd):
    crowd.damage("Goblin 1-8", 5)
    with refused("could be Goblin 9 or Goblin 10"):
        crowd.damage("goblin", 1)
    crowd.damage("Goblin 9", 5)
    crowd.damage("goblin", 1)
    assert crowd["Goblin 10"].hp == 4
    with refused("could be Goblin 1, Goblin 2"):
        crowd.remove("goblin")


def test_a_word_in_two_names_is_no_clearer_for_one_being_dead(crowd):
    crowd.add("Cave Lurker", hp=1)
    crowd.damage("Cave Lurker", 1)
    with refused("could be Bog Lurker or Cave Lurker"):
        crowd.heal("lurker", 1)
