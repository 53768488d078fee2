"""How far shots and abilities carry, whom areas catch, and auras."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.actions.abilities.cast import Cast
from bot.engine.actions.controls.open_panel import OpenPanel, OpenTargets
from bot.engine.actions.controls.panel_taps import TapDeed
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.places.place import PlaceActors
from bot.engine.books.checking import structs_in
from bot.engine.books.loader import shipped_book
from bot.engine.mechanics.combat.blows import attack_reasons
from bot.engine.mechanics.places.areas import caught_in, shortfall, spreads
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.model.rules import Weapon
from bot.engine.model.state import FOES, PARTY, Actor, Encounter, Expedition
from bot.engine.refusal import Question, Refusal
from bot.engine.views.panels import PanelId, key_of
from bot.render.controls.panel_post import targets_post
from tests.support.fight import Fight, Seeded


def stand(fight, **places):
    """Puts actors at these places. Goblin_1 is Goblin 1."""
    moved = [replace(fight[n.replace("_", " ")], place=place) for n, place in places.items()]
    actors = fight.encounter.actors | {actor.id: actor for actor in moved}
    fight.encounter = replace(fight.encounter, actors=actors)


def corridor(rules="ose", **places):
    fight = Fight(rules)
    fight.join("Ann", hp=90, ac=15)
    fight.join("Mira", hp=90, ac=10, level=5)
    fight.add("Foe", 3, hp=90, ac=12)
    if rules == "ose":
        fight.edit("Ann, Mira, Foe 1, Foe 2, Foe 3", numbers="spells 15, breath 15")
    stand(fight, **{"Ann": 0, "Mira": -5, "Foe_1": 5, "Foe_2": 10, "Foe_3": 100} | places)
    return fight


def hurt(fight):
    return [actor.name for actor in fight.encounter.actors.values() if actor.hp < actor.max_hp]


def panel_of(fight, name):
    return PanelId(fight.encounter.number, fight.encounter.turn_id, fight[name].id)


def modifiers(fight, attacker, target, weapon):
    arms = fight.book.weapons[weapon]
    found = attack_reasons(fight.book, fight.encounter, fight[attacker], fight[target], arms)
    return [(each.does, each.amount) for each in found]


@pytest.mark.parametrize(
    ("feet", "outdoors", "bonus"),
    [(50, False, 1), (55, False, 0), (100, False, 0), (105, False, -1), (150, True, 1)],
)
def test_an_old_school_shot_is_modified_by_its_band(feet, outdoors, bonus):
    fight = corridor(Foe_3=feet)
    fight.encounter = replace(
        fight.encounter, expedition=Expedition(terrain="forest" if outdoors else "")
    )
    assert modifiers(fight, "Ann", "Foe 3", "short bow") == [("bonus", bonus)] * bool(bonus)


def test_the_panel_and_the_post_both_tell_of_the_range():
    fight = corridor(Foe_3=30)
    fight.edit("Mira", weapon="short bow")
    panel = fight.do(OpenPanel(panel_of(fight, "Mira")), by="Mira")
    assert [(r.label, r.amount) for r in panel.foes[2].reasons] == [("short range", 1)]
    assert "short range" in fight.attack("Mira", "Foe 3", dice=[2])


def test_a_fifth_edition_shot_suffers_from_long_range_and_from_an_enemy_in_reach():
    fight = corridor("5e", Foe_3=70)
    assert modifiers(fight, "Mira", "Foe 3", "shortbow") == []
    assert modifiers(fight, "Mira", "Foe 3", "sling") == [("disadvantage", 0)]
    assert modifiers(fight, "Ann", "Foe 3", "shortbow") == [("disadvantage", 0)]
    fight.give("Foe 1", "stunned")
    assert modifiers(fight, "Ann", "Foe 3", "shortbow") == []


def test_the_rules_for_five_feet_use_the_real_distance():
    fight = corridor("5e")
    fight.give("Foe 1, Foe 2", "prone")
    assert modifiers(fight, "Ann", "Foe 1", "glaive") == [("advantage", 0)]
    assert modifiers(fight, "Ann", "Foe 2", "glaive") == [("disadvantage", 0)]


def test_pack_tactics_needs_a_friend_beside_the_target():
    fight = corridor("5e")
    fight.paste("Cur\nArmor Class 12\nHit Points 9 (2d8)\nChallenge 1\nPack Tactics. It hunts.")
    assert modifiers(fight, "Cur", "Ann", "club") == [("remind", 0)]
    stand(fight, Cur=5)
    assert modifiers(fight, "Cur", "Ann", "club") == [("advantage", 0)]
    stand(fight, Foe_1=10)
    assert modifiers(fight, "Cur", "Ann", "club") == []


def test_a_target_out_of_range_is_refused_with_what_would_work_unless_forced():
    fight = corridor(Foe_3=165)
    with pytest.raises(Refusal, match=r"170 ft away.*150 ft.*20 ft closer"):
        fight.cast("Mira", "magic missile", "Foe 3")
    forced = Cast("magic missile", "Mira", "Foe 3", force=True)
    with pytest.raises(Refusal, match="referee"):
        fight.do(forced, by="Mira")
    fight.do(forced, dice=[3])
    assert hurt(fight) == ["Foe 3"]


def test_outdoors_a_range_is_in_yards_and_an_area_is_not():
    fight = corridor(Foe_3=736)
    now, ball = (
        replace(fight.encounter, expedition=Expedition(terrain="forest")),
        fight.book.spells["fire ball"],
    )
    assert shortfall(fight.book, now, ball, fight["Mira"], fight["Foe 3"]) == 1


def test_the_panel_offers_only_those_in_range_and_says_when_there_is_nobody():
    fight = corridor(Foe_3=200)
    fight.edit("Mira", spells="magic missile")
    menu = fight.do(OpenTargets(panel_of(fight, "Mira"), key_of("cast Magic Missile")), by="Mira")
    assert [each.name for each in menu.targets.items] == ["Foe 1", "Foe 2", "Ann"]
    stand(fight, Mira=-300)
    panel = fight.do(OpenPanel(panel_of(fight, "Mira")), by="Mira")
    assert ("Magic Missile", "nobody in range") in [(o.name, o.obstacle) for o in panel.ruled_out]


@pytest.mark.parametrize(
    ("rules", "spell"), [("ose", "Cause Light Wounds"), ("5e", "Inflict Wounds")]
)
def test_the_panel_says_that_a_touch_spell_lacks_only_range(rules, spell):
    fight = corridor(rules, Mira=-300)
    fight.edit("Mira", spells=spell)
    panel = fight.do(OpenPanel(panel_of(fight, "Mira")), by="Mira")
    assert (spell, "nobody in range") in [(o.name, o.obstacle) for o in panel.ruled_out]


def areas_of(fight, spell):
    fight.edit("Mira", spells=spell)
    return fight.do(OpenTargets(panel_of(fight, "Mira"), key_of(f"cast {spell}")), by="Mira")


def test_the_panel_says_whom_an_area_would_catch_and_one_tap_casts_it():
    fight = corridor(Foe_3=-10)
    menu = areas_of(fight, "Fire Ball")
    assert [(each.meant, each.bystanders) for each in menu.areas] == [
        (["Foe 1", "Foe 2"], []),
        (["Foe 3"], []),
        (["Foe 3", "Foe 1", "Foe 2"], ["Mira", "Ann"]),
    ]
    assert "And 2 friends: Ann, Mira" in targets_post(menu).lines[4].text
    fight.do(TapDeed(menu.place, menu.deed.key, area=menu.areas[2].key), by="Mira", dice=Seeded(1))
    assert len(hurt(fight)) == 5


def test_a_tap_is_refused_once_the_area_would_catch_others():
    fight = corridor()
    menu = areas_of(fight, "Fire Ball")
    stand(fight, Foe_3=20)
    with pytest.raises(Refusal, match="Choose again"):
        fight.do(TapDeed(menu.place, menu.deed.key, area=menu.areas[0].key), by="Mira")


def test_a_command_asks_where_the_area_falls_and_takes_typed_targets_as_typed():
    fight = corridor()
    with pytest.raises(Question) as asked:
        fight.cast("Mira", "fire ball", by="Mira")
    assert [label for _, label in asked.value.choices] == ["Foe 1–2", "Foe 3"]
    fight.cast("Mira", "fire ball", "Foe 1, Foe 3", by="Mira", dice=Seeded(1))
    assert hurt(fight) == ["Foe 1", "Foe 3"]


@pytest.mark.parametrize("rules", ["ose", "5e"])
def test_a_hidden_actor_is_caught_and_changes_nothing_that_the_players_see(rules):
    def cast(spell, lurks):
        fight = corridor(rules, Ann=-900, Foe_1=0, Foe_2=900, Foe_3=900)
        fight.edit("Mira", numbers="spell DC 13" if rules == "5e" else "spells 15")
        if lurks:
            fight.add("Lurker", hp=90, hidden=True, numbers="spells 15" if rules == "ose" else None)
            stand(fight, Lurker=0)
        menu = areas_of(fight, spell)
        tap = TapDeed(menu.place, menu.deed.key, area=menu.areas[0].key)
        said = fight.do(tap, by="Mira", dice=Seeded(3))
        assert spell not in ("Fire Ball", "Fireball") or ("Lurker" in said.referees_text) == lurks
        return menu.areas, said.text, said.buttons, fight.private

    for spell in shipped_book(rules).spells.values():
        if spell.area and spell.target != "friend":
            assert cast(spell.name, lurks=True) == cast(spell.name, lurks=False), spell.name


def test_a_breath_picks_its_victims_by_the_line_and_asks_before_it_catches_friends():
    fight = corridor(Foe_1=60, Foe_2=70)
    fight.add("black dragon", hp=20)
    stand(fight, Black_Dragon=60)
    fight.use("Black Dragon", "breath", dice=[1])
    assert hurt(fight) == ["Ann"]
    stand(fight, Foe_1=5)
    with pytest.raises(Question) as asked:
        fight.use("Black Dragon", "breath")
    assert [label for _, label in asked.value.choices] == ["⚠️ Ann and 1 friend"]


def test_a_reaction_is_not_offered_against_an_attacker_out_of_its_range():
    for feet, offered in ((50, ("Hellish Rebuke",)), (70, ())):
        fight = corridor("5e", Foe_3=feet)
        fight.edit("Ann", spells="hellish rebuke")
        said = fight.attack("Foe 3", "Ann", "longbow", dice=[19, 1])
        assert next(e for e in said.record.events() if hasattr(e, "reactions")).reactions == offered


def test_an_aura_strikes_by_itself_with_places_and_by_command_without():
    fight = corridor(Foe_1=60, Foe_2=70)
    fight.add("flame salamander", hp=30)
    fight.tick()
    fight.use("Flame Salamander", "heat aura", "Mira", dice=[2])
    stand(fight, Flame_Salamander=20)
    fight.tick(dice=[5])
    assert (fight["Ann"].hp, fight["Mira"].hp) == (85, 88)
    fight.edit("Flame Salamander", hidden=True)
    fight.tick()
    assert fight["Ann"].hp == 85


def test_a_pasted_aura_strikes_with_places_and_reminds_without():
    fight = corridor("5e")
    fight.paste(
        "Coal\nArmor Class 12\nHit Points 9 (2d8)\nChallenge 1\nGlow. At the start of each of "
        "its turns, each creature within 5 feet of it takes 3 (1d6) fire damage."
    )
    assert "within 5 feet" in fight.tick().referees_text
    stand(fight, Coal=5)
    assert "within 5 feet" not in fight.tick(dice=[4]).referees_text
    assert hurt(fight) == ["Ann"]


def test_a_ward_covers_friends_only_while_they_keep_near():
    fight = corridor()
    fight.cast("Mira", "protection from evil 10' radius", pick="Ann, Mira")
    assert [fight.has(each) for each in ("Ann", "Foe 1")] == [["protected from evil"], []]
    fight.do(PlaceActors("Ann", "-20"))
    assert fight.has("Ann") == []
    fight.do(PlaceActors("Ann", "Mira"))
    assert fight["Ann"].conditions[0].ends == fight["Mira"].conditions[0].ends


def test_a_ward_goes_with_its_bearer_and_does_not_spread_from_the_bench():
    fight = corridor()
    fight.cast("Mira", "protection from evil 10' radius", pick="Ann, Mira")
    assert "Ann is no longer Protected from Evil" in fight.remove("Mira")
    fight.do(AddGear("rope", "Mira"))
    assert (fight.has("Ann"), fight["Mira"].place) == ([], -5)
    assert "Ann is Protected from Evil" in fight.join("Mira", by="Mira")


@pytest.mark.parametrize("who", ["Ann", "Mira"])
def test_a_ward_does_not_reach_between_one_who_is_away_and_one_who_is_here(who):
    fight = corridor()
    fight.cast("Mira", "protection from evil 10' radius", pick="Ann, Mira")
    fight.edit(who, away=True)
    assert [fight.has("Ann"), fight.has("Mira")] == [[], ["protected from evil"]]
    fight.edit(who, away=False)
    assert fight.has("Ann") == ["protected from evil"]


def test_spirit_guardians_slow_and_strike_the_foes_who_are_near():
    fight = corridor("5e")
    fight.edit("Mira", numbers="spell DC 13")
    fight.cast("Mira", "spirit guardians")
    assert [speed_of(fight.book, fight.encounter, fight[n]) for n in ("Ann", "Foe 2", "Foe 3")] == [
        30,
        15,
        30,
    ]
    fight.tick(dice=Seeded(1))
    assert hurt(fight) == ["Foe 1", "Foe 2"]
    fight.cast("Mira", "fly", "Ann")  # which ends her concentration
    assert fight.has("Foe 2") == []


@pytest.mark.parametrize(
    ("rules", "condition", "speed"),
    [
        ("ose", "hasted", 80),
        ("ose", "magic flight", 120),
        ("ose", "webbed", 0),
        ("ose", "newly raised", 20),
        ("5e", "hasted", 60),
        ("5e", "slowed", 15),
        ("5e", "frosted", 20),
        ("5e", "longstrider", 40),
        ("5e", "gaseous", 10),
    ],
)
def test_a_spell_changes_its_bearers_speed(rules, condition, speed):
    fight = corridor(rules)
    fight.give("Ann", condition)
    assert speed_of(fight.book, fight.encounter, fight["Ann"]) == speed


@pytest.mark.parametrize("name", ["ose", "5e", "striker"])
def test_every_monster_has_a_speed_and_every_missile_and_aimed_spell_a_range(name):
    book = shipped_book(name)
    parts = [part for _, part in structs_in((book.rules, book.catalogue))]
    aimed = (spell for spell in book.spells.values() if spell.target != "self")
    assert [key for key, monster in book.monsters.items() if monster.speed is None] == []
    assert [w for w in parts if isinstance(w, Weapon) and w.kind != "melee" and not w.range] == []
    # A glyph goes off long after its caster has left.
    assert {s.name for s in aimed if not (s.range or s.area)} <= {"Glyph of Warding"}


def test_no_way_to_lay_an_area_betters_the_first_and_none_reaches_out_of_range():
    book, random = shipped_book("ose"), Random(25)
    for _, name in product(range(60), ("web", "cloudkill", "lightning bolt")):
        spell, user = book.spells[name], Actor("Mira", 1, hp=1, side=PARTY, place=0)
        sides = random.choices([PARTY, FOES], k=6)
        others = [
            Actor("A", id, hp=1, side=side, place=random.randrange(-60, 60, 5) or 5)
            for id, side in enumerate(sides, 2)
        ]
        now = Encounter(actors={each.id: each for each in (user, *others)})
        found = spreads(book, now, user, spell, now.actors.values())
        for spread in found:
            caught = caught_in(book, now, user, spell, spread)
            assert caught == [*spread.meant, *spread.bystanders]
            assert not any(shortfall(book, now, spell, user, each) for each in caught)
        size, carries = spell.area.feet, spell.range
        if spell.area.shape == "burst":
            lows = range(-carries - size // 2, carries - size // 2 + 1)
            laid = ([a for a in now.actors.values() if n <= a.place <= n + size] for n in lows)
            best = max((len(x) for x in laid if all(a.side == FOES for a in x)), default=0)
            assert best == (len(found[0].meant) if found and not found[0].bystanders else 0)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ('area = { shape = "line", feet = 30 }', "needs a target"),
        ('target = "enemy"\narea = { shape = "line", feet = 30 }', "most_targets"),
        ('target = "any"\nmost_targets = 9\narea = { shape = "burst", feet = 9 }', "needs a range"),
        (
            'when = "tick"\ntarget = "any"\nmost_targets = 9\narea = { shape = "line", feet = 9 }',
            "only an aura",
        ),
        ('range = "far"', "range"),
        (
            'steps = [{ do = "give", condition = "blind", aura = { feet = 5, condition = "x" } }]',
            "x",
        ),
        ("[weapons.dart]\nrange = [60, 20]", "nearest first"),
    ],
)
def test_a_rules_file_with_a_senseless_range_or_area_is_refused(keys, why):
    with pytest.raises(Refusal, match=why):
        Fight(house=f'name = "Fen"\nextends = "ose"\n[abilities.puff]\n{keys}')


@pytest.mark.parametrize("foe", ["Foe 2", "Foe 3"])
def test_a_spiritual_weapon_strikes_again_while_its_caster_stays_put(foe):
    fight = corridor("5e")
    fight.edit("Mira", numbers="spell attack 5, spell dc 13, wis 10")
    fight.cast("Mira", "spiritual weapon", "Foe 1", dice=[1])
    fight.tick()
    fight.use("Mira", "spiritual weapon", foe, dice=[15, 4])
    assert (hurt(fight), fight["Mira"].place) == ([foe], -5)


@pytest.mark.parametrize("hidden", [True, False])
def test_a_budget_that_only_the_hidden_draw_on_is_not_shown(hidden):
    fight = Fight()
    fight.join("Mab", hp=4)
    fight.add("Skeleton", hp=4)
    fight.add("Orc", hp=4, hidden=hidden)
    said = fight.cast("Mab", "sleep", "foes", dice=Seeded(1))
    assert ("Hit dice" in said) != hidden and "Hit dice" in said.referees_text
