"""A light goes where its lantern goes, and a lit torch can be handed over or let fall."""

import pytest

from bot.engine.actions.time.flee import PartyFlees
from bot.engine.mechanics.gear.hands import lights_set_down
from bot.engine.model import events as ev
from bot.engine.refusal import Question, Refusal
from bot.engine.views.gear import gear_lines
from tests.support.fight import Seeded
from tests.support.gear import GearFight


@pytest.fixture
def lit(camp):
    camp.gain("Ann", "sword, lantern, 2 oil, 3 torches")
    camp.use("Ann", "lantern")
    return camp


def lights(fight):
    return {name: fight.has(name) for name in ("Ann", "Bo") if fight.has(name)}


@pytest.mark.parametrize("typed", ["lantern", "lit lantern", "all"])
def test_a_lantern_burns_on_in_the_hands_of_whoever_is_given_it(lit, typed):
    was = lit["Ann"].conditions
    assert "burns on" in lit.hand("Ann", typed, "Bo")
    assert (lit["Ann"].conditions, lit["Bo"].conditions) == ((), was)
    assert lit.owns("Bo")["lantern"] == 1


def test_it_goes_with_a_lantern_that_is_taken_from_a_helpless_friend(lit):
    lit.give("Ann", "paralysed")
    lit.take("Bo", "lantern")
    assert lights(lit) == {"Ann": ["paralysed"], "Bo": ["lantern"]}


@pytest.mark.parametrize(
    "part",
    [
        lambda fight: fight.drop("Ann", "lantern"),
        lambda fight: fight.drop("Ann", "lit lantern"),
        lambda fight: fight.sell("Ann", "lantern"),
        lambda fight: fight.hand("Ann", "lantern", "party"),
        lambda fight: fight.counter("Ann", "lanterns", set="0"),
    ],
)
def test_it_goes_out_if_nobody_holds_the_lantern(lit, part):
    assert "lantern goes out" in part(lit)
    assert not lights(lit)


def test_a_spare_lantern_is_given_without_the_light(lit):
    lit.gain("Ann", "lantern")
    lit.hand("Ann", "lantern", "Bo")
    assert lights(lit) == {"Ann": ["lantern"]}


def test_a_lit_torch_is_not_one_of_those_in_the_pack(camp):
    camp.gain("Ann", "3 torches")
    camp.gain("Bo", "sword, shield")
    camp.use("Ann", "torch")
    camp.hand("Ann", "torch", "Bo")
    assert lights(camp) == {"Ann": ["torch"]}
    assert "gives a lit torch to Bo" in camp.hand("Ann", "lit torch", "Bo")
    assert (lights(camp), camp.owns("Ann")) == ({"Bo": ["torch"]}, {"torch": 1})
    assert camp.holds("Bo") == {"shield"}
    assert "cannot be picked up" in camp.drop("Bo", "lit torch")
    assert not (lights(camp) or camp.ground)
    assert "cannot be picked up" not in camp.drop("Ann", "torch")


@pytest.mark.parametrize("light", ["torch", "lantern"])
def test_a_light_burns_on_beside_a_helpless_friend_and_can_be_taken_back(camp, light):
    camp.gain("Ann", "lantern, 1 oil, 1 torch")
    camp.gain("Bo", "sword, shield")
    camp.use("Ann", light)
    camp.give("Bo", "paralysed")
    assert "burns on" in camp.hand("Ann", f"lit {light}", "Bo")
    both = sorted(["paralysed", light])
    assert (lights(camp), camp.holds("Bo")) == ({"Bo": both}, {"sword", "shield"})
    assert f"{light} from Bo" in camp.take("Ann", f"lit {light}")
    assert lights(camp) == {"Ann": [light], "Bo": ["paralysed"]}


def test_a_lit_torch_is_not_taken_from_one_who_can_hand_it_over(camp):
    camp.use("Ann", "torch")
    with pytest.raises(Refusal, match="no “lit torch”"):
        camp.take("Bo", "lit torch")
    camp.give("Ann", "sleeping")
    camp.take("Bo", "lit torch")
    assert camp.has("Bo") == ["torch"]


def test_a_second_torch_is_asked_about_unless_the_first_is_nearly_out(camp):
    camp.gain("Ann", "3 torches")
    camp.use("Ann", "torch")
    with pytest.raises(Question, match="torch still burns"):
        camp.use("Ann", "torch")
    camp.use("Ann", "torch", pick="Light it anew")
    camp.tick("5 turns")
    camp.use("Ann", "torch")
    assert camp.owns("Ann") == {}


def test_a_torch_in_the_pack_burns_nobody(camp):
    camp.gain("Ann", "sword, shield, 2 torches")
    camp.add("Imp", hp=9, ac=10)
    with pytest.raises(Refusal, match="no lit torch"):
        camp.attack("Ann", "Imp", "torch")
    camp.use("Ann", "torch")
    camp.attack("Ann", "Imp", "torch", dice=[15, 3])
    assert camp["Imp"].hp == 6


def test_a_light_is_not_lost_between_encounters():
    fight = GearFight()
    fight.join("Ann", class_name="fighter", hp=8)
    fight.gain("Ann", "lantern, 1 oil, 1 torch")
    fight.use("Ann", "lantern")
    fight.end()
    assert "goes out" not in fight.drop("Ann", "torch")
    assert "lantern goes out" in fight.sell("Ann", "lantern")


DARK = "Blind those without infravision"


def captions(said):
    return [offer.caption for offer in said.events(ev.Offered)]


def test_a_fight_costs_a_torch_one_turn(explorers):
    explorers.use("Ann", "torch")
    explorers.add("Goblin", hp=1, ac=10)
    explorers.attack("Ann", "Goblin", dice=[19, 3])
    assert "torch: 5 turns left" in explorers.explore()


def test_a_blow_before_initiative_costs_a_torch_no_further_turn(explorers):
    explorers.explore()
    explorers.use("Ann", "torch")
    explorers.add("Goblin", hp=1, ac=10)
    explorers.attack("Ann", "Goblin", dice=[2])
    explorers.initiative(dice=[6, 1])
    explorers.attack("Ann", "Goblin", dice=[19, 3])
    assert "torch: 5 turns left" in explorers.explore(dice=Seeded(1))


def test_darkness_blinds_human_monsters_too(explorers):
    for name in ("Bandit", "Goblin"):
        explorers.add(name, dice=Seeded(1))
    explorers.use("Ann", "torch")
    explorers.take_offer(explorers.lift("Ann", "torch"))
    assert (explorers.has("Bandit"), explorers.has("Goblin")) == (["blind"], [])
    explorers.use("Ann", "torch")
    assert not explorers.has("Bandit")


def test_a_light_is_lost_with_one_who_is_left_behind(explorers):
    explorers.use("Bo", "torch")
    assert captions(explorers.edit("Bo", away=True)) == [DARK]
    explorers.undo()
    explorers.add("Goblin", dice=Seeded(1))
    explorers.give("Bo", "paralysed")
    assert captions(explorers.do(PartyFlees(), pick="Leave")) == [DARK]


@pytest.mark.parametrize("flees", [False, True])
def test_a_light_that_was_set_down_is_picked_up(explorers, flees):
    explorers.gain("Ann", "long bow, 6 torches")
    explorers.use("Ann", "torch")
    explorers.ready("Ann", "long bow")
    assert lights_set_down(explorers.book, explorers["Ann"])
    if flees:
        explorers.add("Orc", dice=Seeded(1))
    said = explorers.do(PartyFlees()) if flees else explorers.explore()
    assert "picks up torch" in said and not lights_set_down(explorers.book, explorers["Ann"])


def test_a_thrown_torch_leaves_the_hand_and_goes_out(fray):
    fray.use("Ann", "torch")
    said = fray.attack("Ann", "Orc", weapon="torch", kind="thrown", dice=[19, 1])
    assert "torch goes out" in said
    assert not lights(fray)
    assert fray.owns("Ann")["torch"] == 5


@pytest.mark.parametrize(("spares", "listed"), [(0, 1), (1, 2)])
def test_a_lit_lantern_is_not_listed_as_carried_too(lit, spares, listed):
    for _ in range(spares):
        lit.gain("Ann", "lantern")
    lines = " ".join(gear_lines(lit.book, lit["Ann"]))
    assert (lines.count("lantern"), "lanterns" in lines) == (listed, False)


def test_a_light_that_was_set_down_stays_down_when_its_owner_is_handed_another(lit):
    lit.gain("Ann", "shield")
    lit.ready("Ann", "sword, shield")
    lit.gain("Bo", "torch")
    lit.use("Bo", "torch")
    ac = lit["Ann"].sheet.ac
    said = lit.hand("Bo", "lit torch", "Ann")
    assert "puts away sword" in said and "picks up" not in said
    assert [rule.label for rule in lights_set_down(lit.book, lit["Ann"])] == ["Lantern"]
    assert lit["Ann"].sheet.ac == ac


def test_the_weapon_that_made_way_for_a_torch_is_drawn_again(camp):
    camp.gain("Ann", "battle axe")
    camp.gain("Ann", "sword, shield, 3 torches")
    camp.add("Orc", hp=99)
    assert "puts away sword" in camp.use("Ann", "torch")
    said = camp.attack("Ann", "Orc", dice=Seeded(1))
    assert said.events(ev.Attacked)[0].weapon == "sword"
