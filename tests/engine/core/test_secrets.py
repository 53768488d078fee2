import json

import pytest

from bot.engine.actions.controls.post_buttons import PressReveal
from bot.engine.model import events as ev
from bot.engine.model.viewer import PUBLIC, REFEREE
from bot.engine.refusal import Question, Refusal
from bot.engine.views.events import private_outcomes, private_part, visible_events
from bot.render.posts.records import RecordRenderer
from tests.support.fight import Fight, Seeded
from tests.support.files import exported
from tests.support.refusals import refused


@pytest.fixture
def ambush(striker):
    striker.add("Lurker", hp=777, ac=19, hidden=True, side="shadows")
    return striker


def test_a_hidden_attacker_is_someone_unseen(ambush):
    ambush.give("Lurker", "dazed")
    said = ambush.attack("Lurker", "Ann", weapon="sword", dice=[15, 16, 4])
    assert said.text.startswith("Someone unseen hits Ann for 4") and ambush.private
    assert not any(word in said for word in ("Lurker", "Dazed", "sword"))
    assert "Lurker is Dazed" in said.referees_text


@pytest.mark.parametrize("count", [2, 6])
@pytest.mark.parametrize("first", [[2], [19, 3]])
def test_the_hidden_cannot_be_counted_by_their_blows(striker, count, first):
    striker.add("Imp", count, hp=5, damage="1d4", hidden=True)
    said = striker.attack("Imps", "Ann", dice=[*first, *[2] * (count - 1)])
    hit = f"Someone unseen hits Ann for 3 · {striker['Ann'].hp}/{striker['Ann'].max_hp} HP"
    assert said.text == (hit if first[1:] else "Someone unseen misses Ann")


def test_a_hidden_name_is_as_unknown_as_any_other(ambush):
    for typed in ("Lurker", "Lurke", "shadows"):
        with refused(f"Nobody here is called “{typed}”. Pick a name"):
            ambush.damage(typed, 1, by="Ann")
    ambush.damage("all", 1, by="Ann")
    assert ambush["Lurker"].hp == 777


def test_a_hidden_source_sustainer_or_turn_is_left_out(ambush):
    ambush.initiative(dice=[15, 5, 10])
    said = ambush.give(
        "Ann", "frightened", source="Lurker", until="end of Lurker", sustained_by="Lurker"
    )
    assert said.text == "🔸 Ann is Frightened"
    assert ambush.remove("Lurker").text == "🔹 Ann is no longer Frightened"


def test_a_hidden_actor_has_no_turn_of_its_own_but_the_referee_is_reminded(ambush):
    said = ambush.initiative(dice=[15, 5, 10])
    assert said.text == "🎲 Initiative: Ann 15 · Gob 5\n▶️ Ann's turn"
    assert "due to act around this turn: Lurker" in said.referees_text
    assert ambush.next(by="Ann").text == "▶️ Gob's turn"


def test_a_hidden_side_never_causes_a_visible_tie(ambush):
    assert ambush.initiative("side", dice=[6, 1, 6]).text.startswith(
        "🎲 Initiative: party 6 · foes 1\n"
    )


def test_names_and_numbers_never_make_room_for_the_hidden(ambush):
    ambush.add("Imp", 2, hidden=True)
    assert ambush.add("Imp", 2).text == "🟢 Imp 1–2 join"
    assert ambush.join("lurker").text == "🟢 lurker joins"
    assert sorted(a.name for a in ambush.encounter.actors.values() if a.hidden) == [
        "Imp 3",
        "Imp 4",
        "Lurker 2",
    ]


def test_revealing_an_actor_does_not_reveal_its_past(ambush):
    past = ambush.damage("Lurker", "1d6", dice=[3])
    assert ambush.edit("Lurker", hidden=False).text == "🟢 Lurker appears · hurt"
    assert past.text == ""
    ambush.undo()
    assert ambush.undo().text == ""


@pytest.mark.parametrize(
    ("amount", "word"), [(0, "unhurt"), (9, "hurt"), (10, "badly hurt"), (500, "down")]
)
def test_a_monsters_wounds_are_a_word_and_overkill_gives_nothing_away(ose, amount, word):
    assert ose.damage("Gob", amount).text.split("\n")[0] == f"💥 Gob takes {amount} · {word}"


def test_a_monsters_numbers_stay_out_of_its_rolls(ose, striker):
    ose.edit("Gob", numbers="B17, morale 9")
    striker.edit("Gob", numbers="Agility +6")
    assert ose.private and striker.private
    assert (
        ose.save("Gob", "Breath", by="Ann", dice=[4]).text
        == "❌ Gob fails the Breath save\nd20 (4)"
    )
    assert ose.check("Gob", "morale", dice=[1, 2]).text == "✅ Gob passes the morale check\n2d6 (3)"
    said = striker.save("Gob", "Agility", 12, dice=[4])
    assert said.text == "❌ Gob fails the Agility save"
    assert said.referees_text.endswith("d20 (4) + 6 = 10, needing 12")
    assert "AC" not in ose.attack("Ann", "Gob", dice=[2])
    assert (
        ose.heal("Gob", "1d6", temp=True, dice=[5]).text
        == "💚 Gob gains temporary hit points · unhurt"
    )


def test_typing_a_monsters_number_makes_the_answer_private_and_a_challenge_does_not(ose, striker):
    ose.save("Gob", "Breath", 17, dice=[4])
    striker.save("Gob", "Agility", 17, dice=[4])
    assert (ose.private, striker.private) == (True, False)
    striker.attack("Ann", "Gob", vs="17", dice=[4])
    assert striker.private


def test_a_secret_roll_hides_its_dice_and_not_its_wound(ose):
    assert ose.check("Ann", "Wisdom", 10, secret=True, by="Ann", dice=[3]).text == ""
    assert (
        ose.attack("Ann", "Gob", secret=True, by="Ann", dice=[15, 3]).text
        == "💥 Gob takes 3 · hurt"
    )
    with refused("in secret"):
        ose.save("Gob", "Death", secret=True, by="Ann")


@pytest.mark.parametrize(
    ("typed", "private"),
    [
        ("Ann, shadows", True),
        ("all except shadows", True),
        ("all except lurker", True),
        ("all", False),
        ("foes", False),
    ],
)
def test_options_that_would_give_a_hidden_name_away_make_the_answer_private(ambush, typed, private):
    ambush.damage(typed, 1)
    assert ambush.private == private


def test_a_hidden_attackers_dice_and_bonus_stay_with_the_referee(ambush):
    said = ambush.attack("Lurker", "Ann", damage="1d12+2", bonus=6, dice=[9, 3])
    assert not any(word in said for word in ("d20", "d12", "+"))
    assert "Ann" in said and "5" in said and "d12" in said.referees_text
    assert json.loads(exported(ambush))["log"][-1]["public"] == said.text


@pytest.mark.parametrize(
    "terms",
    [{"source": "the Lurker's gaze"}, {"source": "LURKERS"}, {"detail": "bitten by the lurker"}],
)
def test_words_that_name_a_hidden_actor_are_withheld_until_it_shows_itself(ambush, terms):
    said = ambush.give("Ann", "frightened", **terms)
    assert ambush.private and "lurker" not in (said.text + ambush.show("Ann", by="Ann")).lower()
    ambush.edit("Lurker", hidden=False)
    assert "lurker" in ambush.show("Ann", by="Ann").lower()


@pytest.mark.parametrize(
    "posting",
    [
        lambda fight, **more: fight.roll("1 the Lurker's stealth", **more),
        lambda fight, **more: fight.custom("Ann", "Lurker's mark", **more),
        lambda fight, **more: fight.damage("Ann", "2 lurker bite", **more),
    ],
)
def test_words_that_everyone_would_read_are_posted_only_on_the_referees_word(ambush, posting):
    with pytest.raises(Question, match="Lurker, who is hidden"):
        posting(ambush)
    assert posting(ambush, pick="Post it anyway").text


def test_a_monsters_ability_that_sways_a_roll_is_named_only_to_the_referee(ose):
    ose.add("Medusa", hp=20)
    ose.add("Red Dragon", hp=40)
    said = ose.save("Medusa", "spells", dice=[9])
    assert said.text == "❌ Medusa fails the Spells save\nd20 (9)"
    assert "+2: Medusa's Magic resistance" in said.referees_text
    said = ose.cast("Ann", "fire ball", "Red Dragon", level=1, dice=[4])
    assert "Red Dragon passes" in said and "Kindred" not in said
    assert "Succeeds with no roll: Red Dragon has Kindred element" in said.referees_text


@pytest.mark.parametrize(
    ("defence", "seen", "reason"),
    [
        ("immune", "for 0 · no harm ·", "immune to fire"),
        ("resist", "for 2 · less harm than usual", "resists fire"),
        ("weak", "for 8 · more harm than usual", "weak to fire"),
    ],
)
def test_the_table_sees_what_a_defence_did_and_the_referee_why(ose, defence, seen, reason):
    ose.edit("Gob", **{defence: "fire"})
    said = ose.attack("Ann", "Gob", "torch", dice=[19, 4])
    assert seen in said and reason not in said
    assert reason in said.referees_text
    assert private_outcomes(REFEREE, said.record.outcomes)


def test_a_group_that_does_harm_is_not_said_to_do_none(ose):
    ose.add("Wight", hp=13)
    for name, weapon in ("Di", "silver dagger"), ("Ed", "mace"), ("Fay", "mace"), ("Gus", "mace"):
        ose.join(name, hp="9", weapon=weapon)
    said = ose.attack("Di, Ed, Fay, Gus", "Wight", dice=[19, 3] * 4)
    assert "for 3 · some hits: no harm" in said


def test_what_alone_harms_a_wight_is_a_secret(ose):
    ose.add("Wight", hp=13)
    said = ose.attack("Ann", "Wight", "sword", dice=[19, 4])
    assert "no harm" in said and "silver" not in said
    assert "harmed only by silver" in said.referees_text


def test_the_referee_alone_is_told_the_reminder_of_a_monsters_trait():
    fight = Fight("5e")
    fight.join("Ann", hp=9, ac=15)
    fight.paste("Cur\nArmor Class 12\nHit Points 9 (2d8)\nChallenge 1\nPack Tactics. It hunts.")
    said = fight.attack("Cur", "Ann", "club", dice=[2])
    assert "an ally is beside" not in said and "an ally is beside" in said.referees_text
    assert private_outcomes(REFEREE, said.record.outcomes)


def test_the_note_on_a_monsters_weapon_is_for_the_referee(ose):
    ose.edit("Gob", attacks="bite 1d4 + whispers of the moon")
    said = ose.attack("Gob", "Ann", dice=[19, 2])
    assert "moon" not in said and "moon" in said.referees_text
    assert private_outcomes(REFEREE, said.record.outcomes)


def test_naming_a_hidden_actor_as_a_target_does_not_send_it_to_attack_with_its_side(ose):
    ose.add("Lurker", hp=50, hidden=True)
    ose.attack("foes", "Ann, Lurker", dice=[1])
    assert ose["Gob"].last_target and not ose["Lurker"].last_target


def test_a_player_cannot_undo_what_showed_them_a_monsters_defences():
    fight = Fight()
    fight.join("Zed", hp=8, class_name="magic-user", level=1)
    fight.add("Wight", hp=13)
    assert "unaffected" in fight.cast("Zed", "charm person", "Wight", by="Zed")
    with refused("Only the referee can undo"):
        fight.undo(by="Zed")
    fight.undo()
    assert fight["Zed"].counters == {"level 1 spells": 1}
    fight.edit("Wight", immune="fire")
    assert "no harm" in fight.damage("Wight", 3, "fire", by="Zed")
    with refused("Only the referee can undo"):
        fight.undo(by="Zed")


def test_attacking_from_behind_a_ward_does_not_show_what_is_enchanted(ose):
    ose.add("Gargoyle", hp=20)
    ose.give("Ann", "protected from evil")
    plain, enchanted = (ose.attack("Ann", foe, dice=[2], by="Ann") for foe in ("Gob", "Gargoyle"))
    assert ose.has("Gargoyle") == ["past the ward"]
    assert enchanted.text == plain.text.replace("Gob", "Gargoyle")
    assert enchanted.buttons == plain.buttons


def test_the_recap_of_an_overkill_does_not_give_hit_points_away(ose):
    ose.attack("Ann", "Gob", damage="32", dice=[15])
    assert "Ann dealt 32" in ose.end()


def test_a_dead_monster_does_not_tell_a_player_what_its_kind_is_immune_to(ose):
    ose.join("Zed", hp=8, class_name="magic-user", level=9)
    ose.add("Blob", hp=5, immune="paralysed, magic")
    ose.damage("Blob", 9)
    assert "immune" not in ose.give("Blob", "paralysed", by="Zed")
    assert "immune" not in ose.cast("Zed", "wall of fire", "Blob", by="Zed")
    with refused("Blob is Dead"):
        ose.cast("Zed", "magic missile", "Blob", by="Zed")
    with refused("immune to paralysed"):
        ose.give("Blob", "paralysed")


@pytest.mark.parametrize(
    ("before", "deed", "allowed"),
    [
        (0, lambda fight: fight.damage("Gob", 1, by="Ann"), False),
        (1, lambda fight: fight.damage("Gob", 8, by="Ann"), True),
        (1, lambda fight: fight.damage("Gob", 9, by="Ann"), False),
        (10, lambda fight: fight.damage("Gob", 10, by="Ann"), False),
        (3, lambda fight: fight.heal("Gob", 2, by="Ann"), True),
        (3, lambda fight: fight.heal("Gob", 3, by="Ann"), False),
        (0, lambda fight: fight.damage("Ann", 20, by="Ann"), True),
    ],
)
def test_a_player_cannot_undo_a_change_to_a_monsters_wound_word(ose, before, deed, allowed):
    ose.damage("Gob", before)
    deed(ose)
    if not allowed:
        with refused("Only the referee can undo"):
            ose.undo(by="Ann")
    ose.undo(**{"by": "Ann"} if allowed else {})
    assert (ose["Gob"].hp, ose["Ann"].hp) == (20 - before, 20)


def test_nor_can_a_player_measure_it_with_a_blow_that_needs_no_dice(ose):
    ose.give("Gob", "sleeping")
    ose.attack("Ann", "Gob", damage="12", by="Ann")
    with refused("Only the referee can undo"):
        ose.undo(by="Ann")


@pytest.mark.parametrize(
    "posting",
    [
        lambda fight, **more: fight.attack("Red Dragon", "Ann", say="The dragon lunges", **more),
        lambda fight, **more: fight.attack("Gob", "Ann", secret=True, say="Dragons!", **more),
        lambda fight, **more: fight.attack("Gob", "Ann", weapon="dragon tooth 1d4", **more),
        lambda fight, **more: fight.cast("Red Dragon", "shield", say="A dragon hums", **more),
    ],
)
def test_one_word_of_a_hidden_name_is_enough_to_ask_whoever_says_it(ose, posting):
    ose.add("Red Dragon", hp=40, hidden=True)
    with pytest.raises(Question, match="Red Dragon, who is hidden"):
        posting(ose, dice=Seeded(1))
    assert "dragon" in posting(ose, dice=Seeded(1), pick="Post it anyway").text.lower()


def test_words_that_give_nothing_away_or_stay_private_are_not_asked_about(ose):
    ose.add("Giant Fire Spider of the Pit", hp=9, hidden=True)
    ose.add("Giant Rat", hp=9)
    assert "the giant" in ose.attack("Gob", "Ann", say="Mind the giant, and the fire", dice=[1])
    assert ose.roll("1 spider", secret=True).text == ""
    assert ose.custom("Giant Fire Spider of the Pit", "Spider rage").text == ""


def test_a_source_with_one_word_of_a_hidden_name_is_withheld(ose):
    ose.add("Red Dragon", hp=40, hidden=True)
    assert "dragon" not in ose.give("Ann", "frightened", source="dragon fear").text.lower()


@pytest.mark.parametrize(
    ("spell", "secret"), [("cure disease", "lycanthropy"), ("neutralize poison", "slow venom")]
)
def test_curing_a_secret_condition_looks_like_finding_none(spell, secret):
    def cured(has_it):
        fight = Fight()
        fight.join("Ann", hp=9)
        fight.join("Bo", hp=9, class_name="cleric", level=9)
        if has_it:
            fight.give("Ann", secret, duration="9 turns")
        said = fight.cast("Bo", spell, "Ann", by="Bo", dice=Seeded(1))
        assert not fight.has("Ann")
        return said.text

    assert cured(True) == cured(False)


@pytest.mark.parametrize("has_it", [False, True])
def test_a_player_cannot_find_a_secret_condition_by_ending_or_giving_it(ose, has_it):
    if has_it:
        ose.give("Ann", "lycanthropy", duration="9 turns")
    with refused("Ann does not have Lycanthropy"):
        ose.lift("Ann", "lycanthropy", by="Ann")
    with refused("Only the referee can give someone Lycanthropy"):
        ose.give("Ann", "lycanthropy", by="Ann")


def test_the_button_that_a_hidden_actors_death_brings_is_the_referees(ambush):
    ambush.give("Ann", "frightened", source="Lurker")
    (offer,) = ambush.damage("Lurker", 777).events(ev.Offered)
    assert offer.caption == "End Frightened: Ann" and not visible_events(PUBLIC, [offer])


def test_no_button_tells_what_an_unseen_attacker_threw(ambush):
    said = ambush.attack("Lurker", "Ann", weapon="burning oil", dice=[19, 2])
    (offer,) = said.events(ev.Offered)
    assert offer.caption == "Ignite Ann" and not visible_events(PUBLIC, [offer])


def test_a_troll_that_rises_between_fights_keeps_its_hit_points_secret(delvers):
    delvers.add("Troll", hp=28)
    delvers.damage("Troll", 11, "fire")
    delvers.damage("Troll", 30, dice=[2, 2])
    said = delvers.explore()
    assert delvers["Troll"].hp == 3 and "healed for 3" in said.referees_text
    assert "Troll is healed · badly hurt" in said and "3" not in said and "takes" not in said


def test_healing_that_is_capped_or_from_zero_is_withheld(delvers):
    delvers.add("Troll", hp=28)
    delvers.damage("Troll", 30, dice=[1, 1])
    delvers.tick()
    risen = delvers.tick()
    delvers.heal("Troll", 23)
    capped = delvers.tick()
    assert [said.events(ev.Healed)[0].amount for said in (risen, capped)] == [3, 2]
    assert all("is healed" in said and "healed for" not in said for said in (risen, capped))


def test_a_monster_healed_from_zero_shows_neither_dice_nor_options():
    fight = Fight(house='name = "ours"\nextends = "ose"\n[system]\nmonster_at_zero = "dying"')
    fight.add("Orc", hp=8)
    fight.damage("Orc", 9)
    said = fight.heal("Orc", "1d6", dice=[5])
    assert fight.private and "5" not in said and "5" in said.referees_text


def test_an_ambush_gives_the_referee_a_button_that_reveals_the_attackers(delvers):
    delvers.add("Orc", 3, hp=5, hidden=True)
    said = delvers.attack("Orc 1-2", "Ann, Bo", dice=[2, 2])
    referees = [each.label for each in RecordRenderer(REFEREE, {}).post(said.record).controls]
    assert ("Reveal" in referees, "Reveal" in said.buttons) == (True, False)
    with pytest.raises(Refusal, match="referee"):
        delvers.do(PressReveal(said.record.post), by="Ann")
    assert "Orc 1–2 appear" in delvers.do(PressReveal(said.record.post))
    assert [delvers[f"Orc {n}"].hidden for n in (1, 2, 3)] == [False, False, True]


@pytest.mark.parametrize(("hidden", "say"), [("Wolf", "Wolves howl"), ("Genie", "Genies laugh")])
def test_a_plural_that_names_hidden_monsters_is_not_posted_unasked(delvers, hidden, say):
    delvers.add(hidden, 2, hp=5, hidden=True)
    with pytest.raises(Question, match="who is hidden"):
        delvers.attack("Ann", "Bo", say=say, dice=[2])


def test_the_referees_part_of_a_hidden_attack_has_reroll(ambush):
    said = ambush.attack("Lurker", "Ann", "claw 1d4 + Dazed", dice=[19, 1])
    own = private_outcomes(REFEREE, said.record.outcomes)
    controls = RecordRenderer(REFEREE, {}).post(said.record, own).controls
    assert "Reroll" in [each.label for each in controls] and "Reroll" not in said.buttons


def told_in_private(said):
    lines, _ = RecordRenderer(REFEREE, {}).lines(said.record, private_part(REFEREE, said.record))
    return "\n".join(lines)


def test_undoing_a_rerolled_save_does_not_take_back_the_hidden_blow(delvers):
    delvers.add("Crab Spider", hp=9, hidden=True)
    said = delvers.attack("Crab Spider", "Bo", dice=[19, 2, 1, 2])
    delvers.reroll(said, which=1, dice=[20])
    assert told_in_private(delvers.undo()) == ""
    assert "The reroll is brought back" in told_in_private(delvers.redo())


def test_undoing_a_reroll_tells_the_referee_the_secret_that_stands_again(delvers):
    delvers.add("Tarantella", hp=9)
    said = delvers.attack("Tarantella", "Bo", dice=[19, 1, 2, 3, 3])
    delvers.reroll(said, which=1, dice=[20])
    undone = delvers.undo()
    told = told_in_private(undone)
    assert "this stands again" in told and "Tiring" in told and "Tiring" not in undone
