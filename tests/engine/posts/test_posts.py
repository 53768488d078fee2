"""What a table reads: a referee's words, each thing once, and short enough for a phone."""

import re
from math import ceil

import pytest

from bot.engine.actions.conditions.fire import PressFire, PressOdds
from bot.engine.actions.controls.open_panel import OpenPanel
from bot.engine.actions.controls.panel_taps import TapDeed
from bot.engine.model.events import Attacked, Reason, ref
from bot.engine.views.panels import PanelId, key_of
from bot.render.controls.panel_post import panel_post
from bot.render.core.entries import plural
from bot.render.core.reasons import why_each
from tests.support.fight import Fight, Seeded
from tests.support.refusals import refused

SAVES = "D12 W13 P14 B15 S16"
PARTY = ("Ann", "Bo", "Cyra", "Dain")


@pytest.fixture
def fight():
    fight = Fight()
    for name in PARTY:
        fight.join(name, hp=30, ac="15", numbers=SAVES)
    return fight


@pytest.mark.parametrize("seed", range(20))
def test_six_ghouls_fit_a_phone_and_every_wound_is_told(fight, seed):
    fight.add("Ghoul", 6, hp=9)
    said = fight.all_attack("Ghoul 1", dice=Seeded(seed))
    lines = said.text.split("\n")
    assert sum(ceil(len(line) / 42) for line in lines) <= 24
    for name in PARTY:
        (line,) = (each for each in lines if re.search(f"(hits?|miss|misses) {name}", each))
        hp = fight[name].hp
        assert line.endswith(f"{name} for {30 - hp} · {hp}/30 HP" if hp < 30 else name)
    assert said.text.count("so also Helpless") <= 1


def test_a_crowd_is_told_by_target_with_every_die(fight):
    fight.add("Imp", 4, hp=4, ac=12)
    said = fight.attack("Imp 1-4", "Ann, Bo", dice=[15, 2, 3, 16, 4, 5])
    assert said.text.split("\n") == [
        "⚔️ Imp 1–4 attack",
        "Imp 1, 3 hit Ann for 6 · 24/30 HP",
        "Imp 1: 15 → 1d6 (2) · Imp 3: 16 → 1d6 (4) · against AC 4 [15]",
        "Imp 2, 4 miss Bo",
        "Imp 2: 3 · Imp 4: 5 · against AC 4 [15]",
    ]


def test_those_who_missed_are_not_named_with_a_hit_that_was_blocked(fight):
    fight.edit("Ann", class_name="fighter")
    fight.add("Imp", 4, hp=4, ac=12)
    fight.attack("Imp 1-4", "Ann", dice=[2, 19, 3, 4, 5])
    assert "Imp 2 harmlessly hits Ann" in fight.use("Ann", "splinter shield").text.split("\n")


def test_a_crowds_last_word_on_hit_points_is_the_true_one():
    house = """
    name = "Thorns"
    extends = "ose"
    [weapons.barb]
    damage = "1"
    on_hit = [{ do = "damage", amount = 2 }]
    """
    fight = Fight(house=house)
    fight.join("Ann", hp=30, ac="15")
    fight.add("Imp", 4, hp=4, ac=12, weapon="barb")
    said = fight.attack("Imp 1-4", "Ann", dice=[19] * 4)
    told = [int(line.split("· ")[-1][:2]) for line in said.text.split("\n") if "/30 HP" in line]
    assert told == sorted(told, reverse=True) and told[-1] == fight["Ann"].hp == 18


def test_a_condition_from_two_attackers_is_told_once_with_its_longer_time(fight):
    fight.add("Ghoul", 2, hp=9, ac=6, attacks="claw 1d3 + paralysis")
    said = fight.attack("Ghoul 1-2", "Ann", dice=[19, 1, 2, 4, 4, 1, 1])
    assert [line for line in said.text.split("\n") if "🔸" in line] == [
        "🔸 Ann is Paralysed for 8 turns (2d4)"
    ]


@pytest.mark.parametrize("turns", [(6, 2), (2, 6)])
def test_two_venomous_bites_are_told_with_the_earlier_death(fight, turns):
    fight.add("Giant Rattler", hp=9)
    said = fight.attack("Giant Rattler", "Ann", dice=[19, 1, 1, turns[0], 19, 1, 1, turns[1]])
    (line,) = (each for each in said.text.split("\n") if "Envenomed" in each)
    assert "Ann is Envenomed for 2 turns" in line


def test_a_reason_a_reminder_and_a_caution_are_each_given_once(fight):
    fight.add("Imp", 3, hp=4, ac=12)
    fight.use("Ann", "flee")
    fight.initiative(dice=[1, 6])
    fight.attack("Imp 1-3", "Ann", dice=[2, 2, 2])
    said = fight.attack("Imp 1-3", "Ann", dice=[19, 1, 19, 1, 2])
    assert said.text.count("Retreating") == 1
    assert "+2: Ann is Retreating (its shield does not count)" in said
    assert said.text.startswith("❗ Imp 1–3 have acted already in this round\n⚔️")


def test_one_rolls_advantage_does_not_cancel_anothers_disadvantage(fight):
    up, down = (Reason(does, ref(fight["Ann"]), "Odd") for does in ("advantage", "disadvantage"))
    assert "cancel" not in " ".join(why_each([[up], [down]]))
    assert "cancel" in " ".join(why_each([[up, down], []]))


def test_all_attack_has_undo(fight):
    fight.add("Ogre", hp=20)
    assert "Undo" in fight.all_attack("Ogre", dice=[1]).buttons
    assert "Undo" not in fight.attack("Ann", "Ogre", dice=[1]).buttons


def test_a_weapon_with_no_name_is_not_named(fight):
    fight.add("Orc", hp=4)
    said = fight.attack("Orc", "Ann", dice=[19, 2])
    assert said.events(Attacked)[0].weapon == "weapon"
    assert said.text.endswith("against AC 4 [15] · damage 1d6 (2)")


def test_a_weapons_note_is_small_print(fight):
    fight.add("Orc", hp=9)
    said = fight.attack("Ann", "Orc", "burning oil", dice=[19, 2])
    headline, small_print = said.text.split("\n")
    assert headline == "Ann hits Orc for 2 · hurt"
    assert small_print.endswith(fight.book.weapons["burning oil"].note)


def test_a_fire_that_is_changed_says_what_it_now_does(fight):
    fight.ignite("Ann")
    assert fight.ignite("Ann", die="8").text == "🔥 Ann now burns for d8 a round"


def test_a_second_character_with_a_loyalty_is_a_retainer_once(fight):
    fight.add("Hob", hp=4, numbers="loyalty 8", seat=fight.seats["Ann"])
    assert fight["Hob"].sheet.traits == ("retainer",)


@pytest.mark.parametrize(("ghosts", "last"), [(13, "Ghost 13"), (14, "… and all that followed")])
def test_an_undo_never_sums_up_a_single_line(fight, ghosts, last):
    fight.add("Ghost", ghosts, hp=40, ac=12)
    for number in range(1, ghosts + 1):
        fight.ignite(f"Ghost {number}")
    fight.burn_now("foes", dice=[1, 3] * ghosts)
    assert last in fight.undo().text.split("\n")[-1]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ('"3d6"', "3d6 damage"),
        ('{ of = "hp" }', "1 damage for each hit point"),
        ('{ each = "1d6", most = 10 }', "1d6 damage for each level, up to 10 times"),
    ],
)
def test_the_gist_of_a_save_gives_its_dice(damage, words):
    house = f"""
    name = "Drakes"
    extends = "ose"
    [[monsters.drake.abilities]]
    name = "Breath"
    target = "enemy"
    steps = [{{ do = "save", skill = "breath", damage = {damage}, half = true }}]
    """
    fight = Fight(house=house)
    fight.add("Drake", hp=9)
    assert f"Breath: save vs Breath or {words} (half on a save)" in fight.show("Drake")


def test_one_who_cannot_attack_is_told_of_no_rule_about_weapons(fight):
    fight.add("Skeleton", hp=4)
    fight.give("Skeleton", "turned")
    fight.give("Ann", "grappled")
    assert "Skeleton · Turned: cannot attack\n" in fight.initiative(dice=[1, 6]).text + "\n"
    assert "Grappled: cannot use weapons but Small and natural ones" in fight.next()


def test_an_empty_slot_names_the_rest_that_fills_it(fight):
    fight.join("Mo", class_name="magic-user", level=1, hp=4)
    fight.cast("Mo", "shield")
    with refused("/rest span:night brings slots back"):
        fight.cast("Mo", "shield")
    fight.rest("night")
    fight.cast("Mo", "shield")


def test_a_counter_on_a_group_passes_over_those_who_lack_it(fight):
    fight.counter("Ann, Cyra", "rations", set="5")
    fight.counter("party", "rations", change="-1")
    assert [fight[name].counters.get("rations") for name in PARTY] == [4, None, 4, None]
    with refused("Bo has no counter"):
        fight.counter("Ann, Bo", "rations", change="-1")
    with refused("no counter called “arrows”"):
        fight.counter("party", "arrows", change="-1")


def test_a_table_says_whose_roll_it_is_only_where_that_is_news(fight):
    assert fight.check(None, "surprise", dice=[5]).text == (
        "🎲 Party · Surprise: the side is ready\n1d6 (5)"
    )
    omen = '{ do = "table", dice = "1d6", rows = [{ upto = 6, text = "Rain." }] }'
    seer = Fight("Omens", f'name = "Omens"\nextends = "ose"\n[abilities.omen]\nsteps = [{omen}]')
    seer.join("Ann")
    assert seer.use("Ann", "omen", dice=[6]).text.count("Ann") == 1


@pytest.mark.parametrize(
    "verbs", ["is are", "goes go", "misses miss", "catches catch", "flies fly", "dies die"]
)
def test_a_verb_agrees_with_several_names(verbs):
    one, several = verbs.split()
    assert plural(one) == several


def test_one_who_is_done_says_who_is_awaited(fight):
    fight.edit("Dain", hidden=True)
    fight.initiative(dice=[3])
    assert fight.next(by="Ann").text == "✔️ Ann is done · waiting for Bo, Cyra"


def test_a_returning_party_shows_what_it_brings_but_no_secret():
    house = """
    name = "Marks"
    extends = "ose"
    conditions.doomed = { secret = true }
    """
    fight = Fight(house=house)
    fight.join("Ann", hp=8)
    for condition in ("blind", "doomed"):
        fight.give("Ann", condition)
    fight.end()
    said = fight.start(party=True)
    assert "🟢 Ann joins · 8/8 HP · Blind" in said.text.splitlines()
    assert "Blind, Doomed" in said.referees_text


def test_a_new_fire_offers_its_odds_and_no_way_round_the_rule(fight):
    assert fight.ignite("Ann").buttons == ["Smother", "Odds", "Burn now"]
    fight.ignite("Bo", die="12")
    number = fight.encounter.number
    assert fight.do(PressOdds(number, fight["Ann"].id), by="Bo").fire.die == 6
    assert fight.do(PressOdds(number), by="Ann", pick="Bo").fire.die == 12


def test_one_who_is_immune_is_said_not_to_be_so(fight):
    fight.add("Skeleton", hp=4)
    assert fight.give("Ann, Skeleton", "sleeping").text.endswith("Skeleton is not Sleeping")


def test_a_spell_that_only_keeps_time_says_how_long_it_lasts(fight):
    assert fight.cast("Ann", "floating disc").text.endswith("Ann's Floating Disc lasts for 6 turns")


def test_a_torch_is_lit_and_goes_out_in_its_own_words(fight):
    fight.counter("Ann", "torches", set="3")
    assert fight.use("Ann", "torch").text.split("\n") == [
        "🕯️ Ann lights a torch · 6 turns",
        "Ann's torches: 2 (-1)",
    ]
    assert fight.give("Bo, Cyra", "torch").text == "🕯️ Bo, Cyra light a torch · 6 turns"
    assert fight.lift("Bo, Cyra", "torch").text.split("\n") == [
        "🔹 Bo's torch goes out",
        "🔹 Cyra's torch goes out",
    ]
    assert "⏳ Ann's torch goes out" in fight.explore(6, chance="off")


def test_a_books_own_sentences_stay_text_and_keep_a_level_and_a_spells_heading():
    house = """
    name = "Damp"
    extends = "ose"
    conditions.wet = { levelled = true, start_says = "gets *soaked*", end_says = "dries off" }
    spells.rain = { level = 1, steps = [{ do = "give", condition = "wet", level = 2 }] }
    """
    fight = Fight(house=house)
    fight.join("Ann", hp=8)
    assert fight.cast("Ann", "rain").text == "✨ Ann casts Rain\n🔸 Ann gets *soaked* · Wet 2"
    assert fight.lift("Ann", "wet").text == "🔹 Ann dries off"


def test_losses_bring_the_morale_button_and_no_line_that_repeats_it(fight):
    fight.add("Goblin", 4, hp=4)
    said = fight.damage("Goblin 1", 4)
    assert said.text.endswith("Goblin 1 is Dead") and said.buttons == ["Check morale: foes"]


def test_an_old_douse_button_is_the_referees_but_the_command_is_still_a_players(fight):
    fight.ignite("Ann, Bo")
    press = PressFire(fight.encounter.number, "douse", fight["Ann"].id)
    with refused("the referee's"):
        fight.do(press, by="Ann")
    fight.do(press)
    fight.douse("me", "a bucket", by="Bo")
    assert not fight["Ann"].fire and not fight["Bo"].fire


def panel_text(fight, name):
    now = fight.encounter
    post = panel_post(
        fight.do(OpenPanel(PanelId(now.number, now.turn_id, fight[name].id)), by=name)
    )
    return "\n".join(
        each if isinstance(each, str) else getattr(each, "text", "") for each in post.lines
    )


def test_a_panel_gives_once_what_applies_to_every_foe(fight):
    fight.add("Orc", 6, hp=4)
    fight.give("Ann", "weary")
    fight.give("Orc 2", "retreating")
    text = panel_text(fight, "Ann")
    assert text.count("Ann is Weary") == text.count("Orc 2 is Retreating") == 1


def test_a_bonus_against_every_foe_is_not_repeated_beside_a_like_one_against_some(fight):
    fight.join("Pip", class_name="halfling", hp=6, weapon="sling")
    fight.add("Orc", hp=4, distance=30)
    fight.add("Elk", hp=4, distance=60)
    text = panel_text(fight, "Pip")
    assert text.count("+1: Pip's Halfling Aim") == text.count("Halfling Aim") == 1
    assert text.count("+1: short range") == 1


def test_a_panel_says_that_one_foes_edge_cancels_the_edge_against_all():
    fight = Fight("5e")
    fight.join("Ann", hp=9)
    fight.add("Orc", 2, hp=4)
    fight.give("Ann", "poisoned")
    fight.give("Orc 2", "restrained")
    assert panel_text(fight, "Ann").count("Advantage and disadvantage cancel") == 1


def test_douse_is_on_the_referees_panel_and_not_on_a_players(fight):
    fight.ignite("Ann")
    now = fight.encounter
    place = PanelId(now.number, now.turn_id, fight["Ann"].id)
    assert "Douse" not in str(panel_post(fight.do(OpenPanel(place), by="Ann")))
    tap = TapDeed(place, key_of("Douse Ann's fire"))
    with refused("can no longer"):
        fight.do(tap, by="Ann")
    assert "Douse Ann's fire" in str(panel_post(fight.do(OpenPanel(place))))
    fight.do(tap)
    assert fight["Ann"].fire is None


@pytest.mark.parametrize(("undead", "dice"), [("Ghoul", [6, 6, 1, 1]), ("Mummy", [6, 6, 6, 6])])
def test_a_failed_turning_says_so_and_keeps_its_reason_from_the_players(fight, undead, dice):
    fight.join("Pia", class_name="cleric", level=1, hp=6)
    fight.add(undead, 2, hp=9)
    said = fight.use("Pia", "turn undead", "foes", dice=dice)
    assert said.text.endswith(f"🛡️ {undead} 1–2 are not Turned")
    assert "are not Turned: " in said.referees_text


def test_a_blow_that_cannot_give_its_condition_says_what_the_target_is_not():
    house = """
    name = "Dozing"
    extends = "ose"
    weapons.sap = { damage = "1", on_hit = [{ do = "give", condition = "sleeping" }] }
    """
    fight = Fight(house=house)
    fight.join("Ann", hp=8)
    fight.add("Skeleton", hp=4)
    assert fight.attack("Ann", "Skeleton", "sap", dice=[19]).text.endswith("is not Sleeping")


def test_a_long_routine_names_its_weapon_once(fight):
    fight.add("Kraken", hp=9, ac=6, attacks="6 × arm 1d3")
    said = fight.attack("Kraken", "Ann", dice=[2, 3, 4, 5, 6, 19, 2])
    assert "arm 2, 3, 4, 5, 6, 19 → 1d3 (2)" in said


def test_an_ability_that_comes_to_nothing_does_not_call_its_user_unaffected():
    pray = 'steps = [{ do = "if", chance = "50%", then = [{ do = "ignite" }] }]'
    fight = Fight(house=f'name = "ours"\nextends = "ose"\n[abilities.pray]\n{pray}')
    fight.add("Orc", hp=9)
    assert fight.use("Orc", "pray", dice=[90]).text.endswith("Nothing comes of it")
