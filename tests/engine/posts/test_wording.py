"""How results read: the outcome first, dice as subtext, and one entry for those who fared alike."""

from random import Random

import pytest

from bot.engine.actions.core.attempts import obstacle_in, own_reasons
from bot.engine.model.events import ActorRef
from bot.engine.model.viewer import PUBLIC
from bot.engine.views.encounter import encounter_view
from bot.render.actors.roster import roster
from bot.render.conditions.cards import card
from bot.render.core.entries import Entry, shared_lines
from bot.render.core.phrases import span
from bot.render.core.text import length, struck, unmarked
from bot.render.history.logs import LogFile, entries_of, exported_entries
from bot.render.posts.records import RecordRenderer
from tests.support.fight import Fight, Seeded

SAVES = "D12 W13 P14 B15 S16"


@pytest.fixture
def fight():
    fight = Fight()
    for name in ("Ann", "Bo"):
        fight.join(name, hp=14, ac="15", numbers=SAVES)
    return fight


def lines(said):
    return RecordRenderer(PUBLIC, {}).lines(said.record, said.record.outcomes)[0]


def test_a_side_attacks_under_a_heading_with_one_entry_for_each_routine(fight):
    fight.add("Ghoul", 2, hp=9)
    dice = [16, 2, 14, 3, 15, 1, 5, 3, 4, *[2, 3, 4]]
    assert lines(fight.attack("Ghoul 1-2", "Ann, Bo", dice=dice)) == [
        "### ⚔️ Ghoul 1–2 attack",
        "**Ghoul 1** hits **Ann** for **3** · 11/14 HP",
        "-# claw 16+1 → 1d3 (2) · claw 3+1 misses · bite 15+1 → 1d3 (1) · against AC 4 [15]",
        "-# Ann's Paralysis save: 14 passes, 5 fails, needing 14",
        "🔸 Ann is **Paralysed** for 7 turns (2d4)",
        "-# so also Helpless",
        "**Ghoul 2** misses **Bo**",
        "-# claw 2+1 · claw 3+1 · bite 4+1 · against AC 4 [15]",
    ]


def test_a_condition_that_a_routine_gives_twice_is_told_once_as_it_stands(fight):
    fight.add("Ghoul", hp=9, ac=6, attacks="3 × claw 1d3 + paralysis")
    said = fight.attack("Ghoul", "Ann", dice=[2, 16, 1, 5, 1, 1, 4, 4])
    assert [line for line in lines(said) if "🔸" in line] == [
        "🔸 Ann is **Paralysed** for 8 turns (2d4)"
    ]


def test_those_who_miss_one_target_share_an_entry(fight):
    fight.add("Imp", 3, hp=4, ac=12)
    assert lines(fight.attack("Imp 1-3", "Ann", dice=[2, 15, 4, 3]))[1:] == [
        "**Imp 1, 3** miss **Ann**",
        "-# Imp 1 (2), Imp 3 (3), against AC 4 [15]",
        "**Imp 2** hits **Ann** for **4** · 10/14 HP",
        "-# d20 (**15**) against AC 4 [15] · damage 1d6 (4)",
    ]


def test_a_fire_ball_on_six_takes_a_handful_of_lines(fight):
    fight.add("Imp", 5, hp=4, ac=12, numbers=SAVES)
    said = fight.cast("Ann", "fire ball", "Bo, Imp 1-5", 3, dice=[3, 3, 3, 16, 2, 17, 4, 5, 18])
    assert lines(said) == [
        "### ✨ Ann casts Fire Ball",
        "-# Damage: 3d6 (3, 3, 3) [fire] = 9",
        "💥 Bo, Imp 2, 5 **pass** the Spells save and take **4** fire (half)"
        " · Bo 10/14 HP; Imp 2, 5 down",
        "-# Bo (16), needing 16 · Imp 2 (17), Imp 5 (18)",
        "💥 Imp 1, 3–4 **fail** the Spells save and take **9** fire · down",
        "-# Imp 1 (2), Imp 3 (4), Imp 4 (5)",
        "💀 Imp 1–5 are **Dead**",
        "🏁 **No foe is left.** `/explore` goes on, and `/encounter end` closes with a recap.",
    ]


def test_a_reroll_stands_apart_with_what_it_replaced(fight):
    said = fight.reroll(fight.save("Ann, Bo", "Death", dice=[2, 3]), which=0, dice=[4])
    assert said.text.split("\n") == [
        "❌ Ann fails the Death save",
        "d20 (4), needing 12",
        "↪️ Rerolled by someone. Was: ❌ Ann fails the Death save · d20 (2), needing 12",
        "❌ Bo fails the Death save",
        "d20 (3), needing 12",
    ]


@pytest.mark.parametrize("seed", range(40))
def test_sharing_entries_keeps_each_actors_own_story_in_order(seed):
    random, actors = Random(seed), [ActorRef(id, name) for id, name in enumerate("ABCD", 1)]
    told = [(random.choice(actors), random.choice("xyz")) for _ in range(14)]
    shown = shared_lines(Entry("", who, (("cannot", f" {what}"),)) for who, what in told)
    for actor in actors:
        story = [line[-1] for line in shown for _ in range(line.count(actor.name))]
        assert story == [what for who, what in told if who == actor]


def test_the_dice_of_a_crowd_stay_subtext_in_lines_that_fit_a_message(fight):
    fight.add("Imp", 200, hp=40, ac=12, numbers=SAVES)
    shown = lines(fight.save("foes", "Breath", dice=Seeded(1)))
    assert sum(not line.startswith("-# ") for line in shown) == 2
    assert max(map(length, shown)) < 1000
    assert "".join(line for line in shown if line.startswith("-# ")).count("(") == 200


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        (1, "1 round"),
        (20, "20 rounds"),
        (21, "4 minutes"),
        (360, "6 turns"),
        (450, "7 turns 5 minutes"),
        (1650, "4 hours 35 minutes"),
        (2880, "8 hours"),
        (8640 * 2 + 360, "2 days 1 hour"),
    ],
)
def test_long_times_read_in_turns_or_by_the_clock(rounds, words):
    assert span(rounds, 10, 600) == words


def test_a_made_up_tag_reads_as_a_thing_or_as_a_state(fight):
    assert fight.custom("Ann", "Torch").text == "🔸 Ann has Torch"
    assert fight.custom("Ann, Bo", "Muddied").text == "🔸 Ann, Bo are Muddied"
    assert fight.lift("Ann", "Torch").text == "🔹 Ann no longer has Torch"


def test_a_reminder_is_its_own_words_and_no_more(fight):
    fight.give("Ann", "blind")
    assert fight.act("Ann", "move").text.endswith("pursuit movement")


def test_only_a_striker_table_reads_of_main_acts():
    def cards(rules):
        book = Fight(rules).book
        return "\n".join(line for rule in book.conditions.values() for line in card(book, rule))

    assert "-act" not in cards("ose") and "It cannot act" in cards("ose")
    assert "main-acts" in cards("striker")


def test_what_is_struck_out_keeps_its_size():
    assert struck("-# d20 (~~3~~, 9)") == "-# ~~d20 (3, 9)~~"
    assert struck("### Ann casts") == "~~**Ann casts**~~"
    assert struck("> *Ha!*") == "> ~~*Ha!*~~"


def test_the_log_and_the_export_hold_none_of_discords_own_markup(fight):
    record = fight.cast("Ann", "cure light wounds", "Bo", dice=[3]).record
    assert exported_entries(record, False)[0].text == (
        "✨ Ann casts Cure Light Wounds\n💚 Bo regains no hit points · 14/14 HP\n1d6 (3) + 1 = 4"
    )
    log = LogFile(10_000)
    log.add(entries_of(record, False, RecordRenderer(PUBLIC, {})))
    _, entries = log.post("Log").file[1].decode().split("## Round 1\n\n")
    assert entries.startswith("- **✨ Ann casts Cure Light Wounds**") and "#" not in entries


@pytest.mark.parametrize("name", ["-# small", "### big"])
def test_a_name_like_our_markup_stays_text(fight, name):
    fight.add(name, hp=4, ac=12)
    line = lines(fight.damage(name, 1))[0]
    assert "\\#" in line and name in unmarked(line)


def test_a_reminder_about_a_side_names_the_side_and_none_of_its_members():
    house = """
    name = "Omens"
    extends = "ose"
    abilities.omen = { when = "hurt", steps = [{ do = "remind", text = "Hush.", about = "side" }] }
    """
    fight = Fight(house=house)
    fight.add("Goblin", 4, hp=4)
    assert lines(fight.damage("Goblin 1", 1))[-1] == "📜 **Foes** · Omen: Hush."


def test_the_roster_shows_the_fuel_that_is_left(fight):
    fight.ignite("Ann", fuel="3")
    fight.tick(dice=[1, 3])
    shown = "\n".join(roster(encounter_view(PUBLIC, fight.encounter)))
    assert "🔥 d6 (fuel for 2 rounds)" in shown


def test_all_that_one_cause_does_is_told_together(fight):
    fight.join("Cy", class_name="fighter", level=1, hp=8, numbers="STR 16")
    said = fight.attack("Cy", "Ann", bonus=1, dice=[15, 1])
    assert "d20 (15) + 2 + 1 = 18" in said and "+2 to the roll, +2 damage: Cy's Strength" in said


def test_a_score_that_sways_several_is_theirs(fight):
    for name in ("Cy", "Di"):
        fight.join(name, class_name="fighter", level=1, hp=8, numbers="STR 16")
    assert "+2: Cy and Di's Strength" in fight.attack("Cy, Di", "Ann", dice=[1, 1])


def test_undoing_a_reroll_says_what_stands_again(delvers):
    delvers.add("Ghoul", hp=9)
    said = delvers.attack("Ghoul", "Bo", dice=[19, 2, 1, 2, 2])
    delvers.reroll(said, which=1, dice=[20, 2, 2])
    undone = delvers.undo()
    assert "reroll is taken back" in undone and "Paralysed" in undone and "hits" not in undone
    assert "reroll is brought back" in delvers.redo()


def test_a_refusal_names_a_condition_once_though_what_it_implies_forbids_too():
    fight = Fight("5e")
    fight.join("Ann", hp=9)
    fight.give("Ann", "paralyzed")
    reasons = own_reasons(fight.context(), fight["Ann"], {"move", "main-act"})
    assert obstacle_in(fight.context(), fight["Ann"], reasons) == "Ann is Paralyzed"


def test_advantage_and_disadvantage_that_cancel_are_both_named(striker):
    striker.give("Ann", "dazed")
    said = striker.attack("Ann", "Gob", edge="advantage", dice=[2])
    assert (
        "Disadvantage: Ann is Dazed · Advantage: the situation · Advantage and disadvantage cancel"
        in said
    )


def test_a_reroll_tells_its_bonus_and_what_was_waived(striker):
    striker.give("Ann", "dazed")
    said = striker.reroll(striker.attack("Ann", "Gob", force=True, bonus=3, dice=[2]), dice=[4])
    assert said.asked == [20] and "d20 (4) + 3" in said and "waived" in said


def test_an_act_is_not_said_to_be_done_on_its_own_actor(ose):
    ose.give("Ann", "prone")
    assert ose.act("Ann", "stand", "Ann").text.splitlines()[0] == "Ann stands up"
