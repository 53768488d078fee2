"""A panel and the suggestions offer exactly the targets that the command would allow."""

import asyncio
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest

from bot.engine.actions.abilities.act import TryAct
from bot.engine.actions.abilities.cast import Cast
from bot.engine.actions.abilities.use import Use
from bot.engine.actions.combat.attack import Attack
from bot.engine.actions.conditions.smother import Smother
from bot.engine.actions.controls.open_panel import OpenTargets
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.model.events import Attacked
from bot.engine.refusal import Question, Refusal
from bot.engine.views.panels import PanelId, key_of
from bot.render.core.post import Menu
from bot.render.posts.answers import answer_post
from cogs.core import options
from tests.support.controls import entries, is_allowed, panel_of, press, request_of
from tests.support.fight import REF, Fight, Seeded
from tests.support.random_play import BOOKS, mid_fight
from tests.support.refusals import refused

# Conditions that forbid an act against some targets, and not against others.
PARTIAL_BANS = {
    "ose": ("blind", "swallowed", "charmed", "fled", "surrendered", "sleeping", "dead"),
    "striker": ("full cover", "grappled", "unconscious", "dead"),
    "5e": ("charmed", "total cover", "grappled", "unconscious", "dead"),
}
SPELLS = {
    "ose": "sleep, magic missile, cure light wounds, hold person",
    "5e": "fire bolt, cure wounds, bless, hold person",
}
NAMES = ("Ann", "Bo", "Ghoul 1", "Ghoul 2", "Ghoul 3")


def tangled_fight(book, seed):
    fight, random = mid_fight(book, seed, moves=3)
    fight.edit("Ann", weapon="dagger 1d4, dart 1d4 thrown", spells=SPELLS.get(book))
    for _ in range(3):
        bearer, source = random.sample(NAMES, 2)
        with suppress(Refusal):
            fight.give(bearer, random.choice(PARTIAL_BANS[book]), source=source, dice=Seeded(seed))
    with suppress(Refusal):
        fight.ignite(", ".join(random.sample(NAMES, 3)))
    if random.random() < 0.3:
        fight.edit(random.choice(NAMES[1:]), away=True, dice=Seeded(seed))
    return fight


def ann_or_referee(fight, seed):
    """A referee has no panel for one who is out of the fight while others fight on."""
    return REF if seed % 2 and "Ann" in panel_of(fight, "Ann").lines[0] else "Ann"


def suggested(fight, option, by, **typed):
    async def preview(_):
        return fight.context(by)

    class Typed(SimpleNamespace):
        def __getattr__(self, name):
            return None

    client = SimpleNamespace(dispatcher=SimpleNamespace(preview=preview))
    # Suggestions give way to the event loop when they take long, so they need one.
    choices = asyncio.run(option[1](SimpleNamespace(client=client, namespace=Typed(**typed)), ""))
    return {choice.value for choice in choices} & set(NAMES)


@pytest.mark.parametrize("book", BOOKS)
def test_the_foes_on_a_panel_are_those_that_attack_allows(book):
    for seed in range(14):
        fight = tangled_fight(book, seed)
        by = ann_or_referee(fight, seed)
        first = panel_of(fight, "Ann", by)
        panels = {None: first}
        for weapon, control in entries(first, "weapon").items():
            panels[weapon] = answer_post(press(fight, control, by=by))
        for weapon, panel in panels.items():
            allowed = {n for n in NAMES[1:] if is_allowed(fight, Attack(n, "Ann", weapon), by)}
            offered = entries(panel, "foe")
            assert offered.keys() == allowed - {"Bo"}, (seed, weapon)
            assert all(is_allowed(fight, request_of(each), by) for each in offered.values())
            if weapon:
                typed = {"actor": "Ann", "weapon": weapon}
                assert suggested(fight, options.OPEN_TO_ATTACK, by, **typed) == allowed, seed


def command_for(fight, name):
    """The command for an entry of the menu of deeds, its option, and whether it is hostile."""
    spell = next((each for each in fight.book.spells.values() if each.name == name), None)
    if name.startswith("Smother"):
        return Smother, None, False
    if name.lower() in fight.book.rules.acts:
        return partial(TryAct, name), None, True
    if spell:
        return partial(Cast, name), "spell", spell.target == "enemy"
    return partial(Use, name), "ability", fight.book.abilities[name.lower()].target == "enemy"


@pytest.mark.parametrize("book", BOOKS)
def test_the_targets_in_a_menu_are_those_that_its_command_allows(book):
    compared = 0
    for seed in range(10):
        fight = tangled_fight(book, seed)
        by = ann_or_referee(fight, seed)
        for name, control in entries(panel_of(fight, "Ann", by), "deed").items():
            # An escape is offered against the holders alone, though anyone can be typed.
            if not control[1].startswith("aim") or name == "Escape":
                continue
            command, option, hostile = command_for(fight, name)
            among = NAMES[1:] if hostile else NAMES
            allowed = {n for n in among if is_allowed(fight, command(actor="Ann", target=n), by)}
            menu = entries(answer_post(press(fight, control, by=by)), "aim")
            assert menu.keys() & set(NAMES) == allowed, (seed, name)
            assert all(is_allowed(fight, request_of(each), by) for each in menu.values())
            if option:
                typed = {"actor": "Ann", option: name}
                assert suggested(fight, options.AS_THE_ABILITY_AIMS, by, **typed) == allowed, seed
            compared += 1
    assert compared >= 5


@pytest.mark.parametrize("book", BOOKS)
def test_all_attack_sends_each_monster_that_attack_would_let_strike_someone_standing(book):
    for seed in range(14):
        fight = tangled_fight(book, seed)
        with suppress(Refusal):
            fight.douse("all")
        fight.tick(dice=Seeded(seed))
        fight.edit(", ".join(NAMES[:2]), hp="90/90", dice=Seeded(seed))
        control = entries(panel_of(fight, "Ghoul 1"), "side").get("All attack")
        if not control:
            continue
        heroes = [n for n in NAMES[:2] if not {"dead", "fled", "surrendered"} & {*fight.has(n)}]
        ghouls = [n for n in NAMES[2:] if not fight[n].away]
        ghouls = [n for n in ghouls if not bans_for(fight.book, fight[n], {"all-attack"})]
        allowed = {(g, h) for g in ghouls for h in heroes if is_allowed(fight, Attack(h, g))}
        blows = []
        with suppress(Refusal):
            blows = press(fight, control, dice=Seeded(seed)).events(Attacked)
        assert {(blow.who.name, blow.target.name) for blow in blows} <= allowed, seed
        assert {blow.who.name for blow in blows} == {ghoul for ghoul, _ in allowed}, seed


@pytest.fixture
def fight():
    fight = Fight()
    fight.join("Ann", hp=9, ac=12, weapon="sword, burning oil", level=5, spells=SPELLS["ose"])
    fight.join("Bo", hp=9, ac=12)
    return fight


def menu_for(fight, name):
    control = entries(panel_of(fight, "Ann", "Ann"), "deed")[name]
    return entries(answer_post(press(fight, control, by="Ann")), "aim")


def test_a_blind_caster_is_offered_only_herself(fight):
    fight.give("Ann", "blind")
    assert list(menu_for(fight, "Cure Light Wounds")) == ["Ann"]


def test_a_blind_healer_who_is_unhurt_is_asked_before_she_spends_a_cure_on_herself(fight):
    fight.give("Ann", "blind")
    with pytest.raises(Question):
        fight.cast("Ann", "cure light wounds")


def test_one_who_is_swallowed_can_tap_the_swallower_and_no_other(fight):
    fight.add("Toad", 2, hp=9, ac=12)
    fight.give("Ann", "swallowed", source="Toad 2")
    assert list(entries(panel_of(fight, "Ann", "Ann"), "foe")) == ["Toad 2"]


@pytest.mark.parametrize("weapon", ["burning oil", "torch"])
def test_a_body_that_will_rise_can_be_burnt_from_the_panel_and_is_then_gone(fight, weapon):
    fight.use("Ann", "torch")
    fight.add("Troll", hp=9)
    fight.damage("Troll", 9, dice=[6, 6])
    assert "Troll" in menu_for(fight, "Magic Missile")
    change = entries(panel_of(fight, "Ann", "Ann"), "weapon")[weapon]
    body = entries(answer_post(press(fight, change, by="Ann")), "foe")["Troll"]
    press(fight, body, by="Ann", dice=Seeded(5))
    assert fight.has("Troll") == ["dead"]
    assert not entries(panel_of(fight, "Ann", "Ann"), "foe")


def test_nothing_hostile_reaches_one_who_is_away(fight):
    fight.add("Orc", hp=5)
    fight.edit("Bo", away=True)
    with refused("Bo is away"):
        fight.attack("Orc", "Bo")
    with refused("Bo is away"):
        fight.cast("Ann", "magic missile", "Bo")
    assert fight.attack("Orc", "Bo", force=True, dice=[1]).events(Attacked)


def test_a_spell_with_no_target_says_what_rules_out_the_likeliest(fight):
    fight.add("Skeleton", hp=5)
    with refused("Sleep cannot affect Skeleton"):
        fight.cast("Ann", "sleep")
    assert "Skeleton" in menu_for(fight, "Sleep")


def test_a_menu_that_goes_on_says_so_and_its_button_says_with_what(fight):
    fight.join("Mab", hp=9, class_name="magic-user", level=5)
    fight.add("Orc", hp=5)
    panel = panel_of(fight, "Mab", "Mab")
    hints = [block.placeholder for block in panel.lines if isinstance(block, Menu)]
    assert hints[0].startswith("Cast a spell… (1–25 of ")
    more = answer_post(press(fight, entries(panel, "panel")["More spells…"], by="Mab"))
    assert "Fire Ball" in entries(more, "spell")


def test_a_panel_works_out_what_applies_for_only_the_foes_that_have_a_button(fight):
    fight.add("Orc", 31, hp=5)
    panel = fight.do(request_of((f"ew:panel:{fight.encounter.number}:0:0:0:0",)), by="Ann")
    assert (len(panel.foes), len(panel.more_foes.items)) == (6, 25)


@pytest.mark.parametrize("options", [{}, {"against": "Orc"}])
def test_a_check_that_does_not_exist_is_refused_before_asking_who_rolls(fight, options):
    fight.add("Orc", hp=5)
    with pytest.raises(Refusal, match="no check called"):
        fight.check(None, "juggling", **options)


def test_a_hostile_menu_leaves_out_only_the_friends_that_it_cannot_affect(delvers):
    delvers.add("Zombie", hp=9)
    delvers.add("Orc", hp=4)
    place = PanelId(delvers.encounter.number, delvers.encounter.turn_id, delvers["Ann"].id)
    menu = delvers.do(OpenTargets(place, key_of("use Turn Undead")), by="Ann")
    assert [actor.name for actor in menu.targets.items] == ["Zombie", "Orc"]
