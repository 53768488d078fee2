"""What a referee is told and spared in an evening of Old-School Essentials, and players are not."""

import pytest

from bot.engine.actions.controls.deeds import deeds_of
from bot.engine.actions.controls.open_panel import OpenPanel, OpenTargets
from bot.engine.actions.controls.post_buttons import PressReveal
from bot.engine.actions.core.attempts import obstacle_in, own_reasons
from bot.engine.model import events as ev
from bot.engine.model.viewer import PUBLIC, REFEREE, Viewer
from bot.engine.refusal import Question, Refusal
from bot.engine.views.encounter import encounter_view
from bot.engine.views.panels import PanelId, key_of
from bot.render.actors.roster import roster
from bot.render.encounters.tracker import tracker
from bot.render.posts.records import RecordRenderer
from tests.support.fight import Fight, Seeded, ann_against
from tests.support.readings import captions

BLIND = ["Blind those without infravision"]


@pytest.fixture
def fight():
    fight = Fight()
    fight.join("Ann", hp=30, ac="15", class_name="cleric", level=4)
    fight.join("Bo", hp=30, ac="15", class_name="thief", level=3)
    fight.explore(chance="off")
    return fight


def test_the_turned_attack_nobody_unless_forced(fight):
    fight.add("Zombie", 2, hp=9)
    fight.use("Ann", "turn undead", "foes", dice=[6, 6, 1, 1])
    said = fight.all_attack("Zombie 1")
    assert (len(said.events(ev.Prevented)), said.events(ev.Attacked)) == (2, [])
    assert fight.attack("Zombie 1", "Bo", force=True, dice=[2]).events(ev.Attacked)


def test_all_attack_names_the_hidden_to_the_referee_alone(fight):
    fight.add("Orc", hp=4)
    fight.add("Crab Spider", hp=9, hidden=True)
    said = fight.all_attack("Orc", dice=[2])
    assert "Crab Spider" in said.referees_text and "Spider" not in said


def test_a_hostile_menu_leaves_out_only_the_friends_that_it_cannot_affect(fight):
    fight.add("Zombie", hp=9)
    fight.add("Orc", hp=4)
    place = PanelId(fight.encounter.number, fight.encounter.turn_id, fight["Ann"].id)
    menu = fight.do(OpenTargets(place, key_of("use Turn Undead")), by="Ann")
    assert [actor.name for actor in menu.targets.items] == ["Zombie", "Orc"]


def test_a_second_character_does_not_displace_the_first(fight):
    fight.join("Hob", by="Ann", hp=6)
    fight.explore()
    fight.use(None, "torch", by="Ann")
    assert (fight.has("Ann"), fight.has("Hob")) == (["torch"], [])
    fight.add("Orc", hp=4)
    assert fight.do(OpenPanel(PanelId(fight.encounter.number)), by="Ann").place.actor == 1


def test_a_second_character_is_told_the_command_that_halves_its_share(fight):
    said = fight.join("Hob", by="Ann", hp=6)
    assert "numbers:loyalty 7" in said.told(Viewer(seat=fight.seats["Ann"]))
    assert not fight.join("Pip", by="Bo", hp=4, numbers="loyalty 7").events(ev.Warned)
    fight.edit("Hob", numbers="loyalty 7", by="Ann")
    fight.add("Orc", 4, hp=4)
    fight.damage("foes", 9)
    (closed,) = fight.end().events(ev.Closed)
    assert [share.xp for share in closed.spoils.shares] == [10, 10, 5, 5]


@pytest.mark.parametrize(
    ("threat", "holds"), [("cold", True), ("fire", False), ("acid", False), ("alight", False)]
)
def test_a_trolls_morale_is_8_against_fire_and_acid(fight, threat, holds):
    fight.add("Troll", hp=28)
    fight.ignite("Troll") if threat == "alight" else fight.damage("Troll", 2, threat)
    assert fight.check("Troll", "morale", dice=[4, 5]).events(ev.Tested)[0].passed is holds
    assert fight.check("Troll", "morale", dice=[4, 4]).events(ev.Tested)[0].passed


def test_a_troll_that_rises_between_fights_keeps_its_hit_points_secret(fight):
    fight.add("Troll", hp=28)
    fight.damage("Troll", 11, "fire")
    fight.damage("Troll", 30, dice=[2, 2])
    said = fight.explore()
    assert fight["Troll"].hp == 3 and "healed for 3" in said.referees_text
    assert "Troll is healed · badly hurt" in said and "3" not in said and "takes" not in said


def test_healing_that_is_capped_or_from_zero_is_withheld(fight):
    fight.add("Troll", hp=28)
    fight.damage("Troll", 30, dice=[1, 1])
    fight.tick()
    risen = fight.tick()
    fight.heal("Troll", 23)
    capped = fight.tick()
    assert [said.events(ev.Healed)[0].amount for said in (risen, capped)] == [3, 2]
    assert all("is healed" in said and "healed for" not in said for said in (risen, capped))


def test_a_monster_healed_from_zero_shows_neither_dice_nor_options():
    fight = Fight(house='name = "ours"\nextends = "ose"\n[system]\nmonster_at_zero = "dying"')
    fight.add("Orc", hp=8)
    fight.damage("Orc", 9)
    said = fight.heal("Orc", "1d6", dice=[5])
    assert fight.private and "5" not in said and "5" in said.referees_text


@pytest.mark.parametrize(
    ("skill", "face"), [("hide in shadows", 20), ("move silently", 30), ("hear noise", 3)]
)
def test_the_referee_rolls_a_thiefs_stealth_in_secret(fight, skill, face):
    asked = fight.check(None, skill, bonus=-1, by="Bo")
    assert (captions(asked), asked.events(ev.Tested)) == (["Roll in secret for Bo"], [])
    assert "Bo" in asked
    rolled, typed = fight.take_offer(asked, dice=[face]), fight.check("Bo", skill, dice=[face])
    assert [said.events(ev.Tested)[0].passed for said in (rolled, typed)] == [False, True]
    assert not any(said.told(Viewer(seat=fight.seats["Bo"])) for said in (rolled, typed))


def test_undoing_a_reroll_says_what_stands_again(fight):
    fight.add("Ghoul", hp=9)
    said = fight.attack("Ghoul", "Bo", dice=[19, 2, 1, 2, 2])
    fight.reroll(said, which=1, dice=[20, 2, 2])
    undone = fight.undo()
    assert "reroll is taken back" in undone and "Paralysed" in undone and "hits" not in undone
    assert "reroll is brought back" in fight.redo()


@pytest.mark.parametrize(("lit", "dice", "told"), [(1, [5, 1], 1), (0, [5, 1], 0), (1, [1, 5], 0)])
def test_surprising_monsters_by_torchlight_brings_a_reminder(fight, lit, dice, told):
    if lit:
        fight.use("Ann", "torch")
    fight.add("Orc", hp=4)
    said = fight.check(None, "surprise", dice=dice)
    assert len(said.events(ev.Reminded)) == told
    assert "Party ·" in said and "Foes ·" in said and "Ann" not in said
    assert not fight.check(None, "surprise", secret=True, dice=dice).text


def test_burning_oil_says_that_it_burns_once(fight):
    fight.add("Ogre", hp=20)
    assert "burns once" in fight.attack("Ann", "Ogre", "burning oil", dice=[19, 3])


def test_slow_poison_is_shown_as_fatal_and_named_at_the_death(fight):
    fight.add("Crab Spider", hp=9, hidden=True)
    assert "then dies" in fight.attack("Crab Spider", "Bo", dice=[19, 3, 2, 1])
    assert "fatal in 1 turn" in "".join(roster(encounter_view(REFEREE, fight.encounter)))
    fight.explore()
    assert "Bo is Dead (poison)" in fight.tick()


def test_a_won_fight_says_so_tells_the_fled_from_the_dead_and_pings_nobody(fight):
    def post(said):
        users = {seat: 100 + seat for seat in range(5)}
        return RecordRenderer(PUBLIC, users, encounter=fight.encounter).post(said.record)

    fight.add("Orc", 2, hp=4)
    fight.damage("Orc 1", 4)
    assert post(fight.initiative(dice=[6, 1])).pings
    fight.give("Orc 2", "fled")
    won = post(fight.tick(dice=[6, 1]))
    assert won.lines[-3:-1] == ["💀 Orc 1", "🏃 Orc 2"]
    assert "/explore" in won.lines[-1] and not won.pings
    assert "🏃 Orc 2 · Fled" in roster(encounter_view(PUBLIC, fight.encounter))


def test_the_closed_tracker_counts_no_rounds(fight):
    fight.end()
    assert "round" not in tracker(encounter_view(PUBLIC, fight.encounter), 0, 0, 2000).lines[0]


@pytest.mark.parametrize(("monster", "why"), [("Troll", "too strong"), ("Zombie", "immune")])
def test_sleep_says_why_it_fails(fight, monster, why):
    fight.add(monster, hp=20)
    fight.join("Cy", hp=4, class_name="magic-user", level=1)
    with pytest.raises(Refusal, match=why):
        fight.cast("Cy", "sleep", monster)


def test_a_monsters_plain_morale_check_offers_a_rout(fight):
    fight.add("Orc", hp=4)
    assert captions(fight.check("Orc", "morale", dice=[6, 6])) == [
        "Flee: foes",
        "Surrender: foes",
        "Run, and be chased: foes",
    ]


def test_a_torch_that_burns_out_in_the_night_blinds_nobody(fight):
    fight.use("Ann", "torch")
    assert (captions(fight.rest("night")), fight.has("Ann")) == ([], [])


@pytest.mark.parametrize("fate", ["dead", "fled", "removed"])
def test_the_last_light_is_lost_with_its_bearer(fight, fate):
    fight.join("Cy", hp=4)
    for name in ("Ann", "Cy"):
        fight.use(name, "torch")
    first, last = (
        fight.remove(name) if fate == "removed" else fight.give(name, fate)
        for name in ("Cy", "Ann")
    )
    assert (captions(first), captions(last)) == ([], BLIND)
    fight.take_offer(last)
    assert fight.has("Bo") == ["blind"]


def test_a_roll_in_secret_keeps_all_that_the_player_typed():
    fight = Fight(house='name = "ours"\nextends = "striker"\n[skills.sniff]\nsecret = true')
    fight.join("Bo", hp=9)
    fight.give("Bo", "deafened")
    asked = fight.check(None, "sniff", vs=9, sense="audiosense", bonus=1, by="Bo")
    (pressed,) = fight.take_offer(asked, dice=Seeded(1)).events(ev.Tested)
    (typed,) = fight.check("Bo", "sniff", vs=9, sense="audiosense", bonus=1, dice=Seeded(1)).events(
        ev.Tested
    )
    assert pressed == typed and [reason.who.name for reason in pressed.reasons] == ["Bo"]
    with pytest.raises(Refusal, match="has been done"):
        fight.take_offer(asked)


@pytest.mark.parametrize(
    ("options", "dice"),
    [
        ({"skill": "move silently", "their_skill": "listen"}, [10, 6]),
        ({"skill": "climb", "their_skill": "listen"}, [1, 6]),
        ({"skill": "move silently", "vs": 50}, [10]),
    ],
)
def test_a_secret_skill_stays_secret_when_it_is_opposed(fight, options, dice):
    fight.add("Orc", hp=5)
    asked = fight.check(None, against="Orc", by="Bo", **options)
    assert (captions(asked), asked.events(ev.Tested)) == (["Roll in secret for Bo"], [])
    typed = fight.check("Bo", against="Orc", dice=dice, **options)
    for said in (typed, fight.take_offer(asked, dice=dice)):
        assert len(said.events(ev.Tested)) == len(dice)
        assert said.told(Viewer(seat=fight.seats["Bo"])) == ""


def test_an_ambush_gives_the_referee_a_button_that_reveals_the_attackers(fight):
    fight.add("Orc", 3, hp=5, hidden=True)
    said = fight.attack("Orc 1-2", "Ann, Bo", dice=[2, 2])
    referees = [each.label for each in RecordRenderer(REFEREE, {}).post(said.record).controls]
    assert ("Reveal" in referees, "Reveal" in said.buttons) == (True, False)
    with pytest.raises(Refusal, match="referee"):
        fight.do(PressReveal(said.record.post), by="Ann")
    assert "Orc 1–2 appear" in fight.do(PressReveal(said.record.post))
    assert [fight[f"Orc {n}"].hidden for n in (1, 2, 3)] == [False, False, True]


def test_removing_the_last_foe_says_that_the_fight_is_over(fight):
    fight.add("Orc", 2, hp=5)
    fight.add("Door")
    fight.add("Ghoul", hp=5, hidden=True)
    assert "No foe" not in fight.remove("Orc 1")
    assert "Orc 2 leaves the encounter\n🏁 No foe is left." in fight.remove("Orc 2")
    assert "No foe" not in fight.remove("Door, Ghoul").referees_text


@pytest.mark.parametrize(("hidden", "say"), [("Wolf", "Wolves howl"), ("Genie", "Genies laugh")])
def test_a_plural_that_names_hidden_monsters_is_not_posted_unasked(fight, hidden, say):
    fight.add(hidden, 2, hp=5, hidden=True)
    with pytest.raises(Question, match="who is hidden"):
        fight.attack("Ann", "Bo", say=say, dice=[2])


def test_a_sides_morale_check_is_told_as_the_sides(fight):
    fight.add("Goblin", 4, hp=3)
    said = fight.take_offer(fight.damage("Goblin 1", 9), dice=[6, 6])
    assert said.text == "❌ The morale check fails · foes\n2d6 (12)"
    assert "Goblin 2 passes" in fight.check("Goblin 2", "morale", dice=[1, 1])


def test_the_panel_offers_to_avert_the_eyes_only_with_a_gazer_in_sight(fight):
    def offered():
        deeds = deeds_of(fight.context(by="Ann"), fight["Ann"])
        return [deed for deed in deeds if deed.option.key == key_of("use Avert Eyes")]

    fight.add("Basilisk", hp=20, hidden=True)
    assert not offered()
    fight.edit("Basilisk", hidden=False)
    (deed,) = offered()
    fight.do(deed.command(), by="Ann")
    assert (fight.has("Ann"), offered()) == (["averting eyes"], [])


def test_a_refusal_names_a_condition_once_though_what_it_implies_forbids_too():
    fight = Fight("5e")
    fight.join("Ann", hp=9)
    fight.give("Ann", "paralyzed")
    reasons = own_reasons(fight.context(), fight["Ann"], {"move", "main-act"})
    assert obstacle_in(fight.context(), fight["Ann"], reasons) == "Ann is Paralyzed"


def test_a_long_rest_says_that_temporary_hit_points_are_gone():
    fight = Fight("5e")
    fight.join("Ann", hp="5/9")
    fight.heal("Ann", 4, temp=True)
    assert fight.rest("long").text.splitlines()[1] == "✏️ Ann: no more temporary hit points"


def test_all_attack_names_an_unused_power_once():
    fight = ann_against("Nixie", 3)
    assert fight.all_attack("Nixie 1", dice=[1] * 3).referees_text.count("Charm") == 1
    fight.tick()
    assert "Charm" not in fight.all_attack("Nixie 1", dice=[1] * 3).referees_text
