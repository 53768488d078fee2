"""What an actor's gear gives it: traits, effects and abilities."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.effects import (
    AC,
    BEARER_TAG,
    WEAPON_TAG,
    AddToNumber,
    Bonus,
    Effect,
    ExtraDamage,
    RollEffect,
)
from bot.engine.model.holdings import Stack
from bot.engine.model.items import Item
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import label_of
from bot.engine.refusal import Refusal
from bot.engine.text import capitalised, fold

EQUIPPED = "equipped"  # the trait of one whose gear is kept
ITEM_COUNTER = "item:"  # item:potion of healing is the cost of using up one, or one of its charges
USES_COUNTER = "uses:"  # the cost of an item's ability that has so many uses
CURSED = re.compile(r"(?i)\bcursed\b")
_MINUS = re.compile(r"(?<!\S)-[0-9]\b")  # in the name of a thing that the book lacks
_UNKNOWN = "Nobody knows yet what it does."
HELD_COUNTER = "held:"  # held:shield is the cost of giving up a held thing with that tag


class Granted(Struct, frozen=True, gc=False):
    """All that some gear gives its bearer."""

    traits: tuple[str, ...]
    abilities: tuple[Ability, ...]  # those that act by themselves, and those that are only effects
    usable: tuple[Ability, ...]  # by /use, which takes it in hand, but what is worn must be on


def item_counter(stack: Stack) -> str:
    return ITEM_COUNTER + fold(label_of(stack))


def uses_counter(stack: Stack, place: int) -> str:
    """The counter for the ability at this place among its item's."""
    return f"{USES_COUNTER}{place}:{fold(label_of(stack))}"


def is_cursed(book: Book, stack: Stack) -> bool:
    said = CURSED.search(f"{stack.name} {stack.note}")
    return stack.plus < 0 or book.item_of(stack).cursed or bool(said or _MINUS.search(stack.name))


def is_stuck(book: Book, stack: Stack) -> bool:
    """Whether it is cursed and has been taken up or put on, so that its bearer cannot drop it."""
    return stack.ready and is_cursed(book, stack)


def need_rid_of(book: Book, actor: Actor, stacks: Iterable[Stack]) -> None:
    """Refuses if putting these of the actor's stacks aside would part it from a cursed one."""
    for stack in stacks:
        if is_stuck(book, stack):
            raise Refusal(
                f"{actor.name} cannot be rid of the {label_of(stack)}. That takes magic, "
                "or the referee's /gear drop."
            )


def shot_in_place_of(book: Book, stack: Stack) -> str:
    """For a silver or enchanted missile, the counter of the plain ones. Otherwise it is ""."""
    item = book.item_of(stack)
    if item.shot_as or item.weapon or not (item.counter and (stack.plus or stack.look)):
        return book.counter(item.shot_as)
    is_shot = any(weapon.ammunition == item.counter for weapon in book.weapons.values())
    return item.counter if is_shot else ""


@lru_cache(maxsize=512)
def granted_by(book: Book, gear: tuple[Stack, ...]) -> Granted:
    things = [(stack, book.item_of(stack)) for stack in gear]
    in_effect = [(stack, item) for stack, item in things if stack.ready or not item.is_readied]
    in_effect = [each for each in in_effect if not _is_a_twin(*each, in_effect)]
    traits = [tag for _, item in in_effect for tag in item.tags]
    passive = (a for each in in_effect for a in _abilities(book, *each) if a.when != "used")
    at_hand = sorted(gear, key=lambda stack: not stack.ready)  # of two powers alike, the first wins
    usable = (ability for stack in at_hand for ability in _offered(book, stack))
    return Granted(tuple(traits), tuple(dict.fromkeys(passive)), tuple(dict.fromkeys(usable)))


def _is_a_twin(stack: Stack, item: Item, things: list[tuple[Stack, Item]]) -> bool:
    """Whether it is the second of two unrevealed worn things that are the same item."""
    return bool(item.worn and stack.look) and any(
        other.look < stack.look and replace(other.kind, look=stack.look) == stack.kind
        for other, _ in things
    )


def powers_of(book: Book, stack: Stack) -> list[Ability]:
    """Those of a thing's abilities that are used on purpose."""
    return [each for each in _abilities(book, stack, book.item_of(stack)) if each.when == "used"]


def _offered(book: Book, stack: Stack) -> list[Ability]:
    """What /use lists for a thing. Unrevealed ones are all alike, whatever they can do."""
    item = book.item_of(stack)
    if item.worn and not stack.ready:
        return []
    if not stack.look:
        return powers_of(book, stack)
    if item.armour or shot_in_place_of(book, stack):
        return []
    return [replace(_aim_of_all(book, item.look), name=capitalised(stack.look), text=_UNKNOWN)]


@lru_cache(maxsize=64)
def _aim_of_all(book: Book, look: str) -> Ability:
    """An empty ability that is aimed as all things with this look are, or else at anyone."""
    alike = (item for item in book.items.values() if item.look == look != "")
    aims = {
        Ability(target=each.target, affects=each.affects, range=each.range)
        for item in alike
        for each in item.abilities or (Ability(),)
    }
    is_shared = len(aims) == 1 and next(iter(aims)).target == "friend"
    return aims.pop() if is_shared else Ability(target="any")


def _abilities(book: Book, stack: Stack, item: Item) -> Iterator[Ability]:
    """They go by what the table calls the thing, so that none gives away what it is."""
    label = label_of(stack)
    title, cost = capitalised(label), item_counter(stack)
    plain = tuple(_as_armour(item, 0 if stack.look else stack.plus))
    own = () if stack.charges == 0 else item.effects  # the last charge takes its power along
    magic = (*_for_its_blows(stack, item, own), *_hidden_plus(stack, item))
    if stack.plus and shot_in_place_of(book, stack):
        magic += _plus_when(cost, stack)
    if effects := plain + (() if stack.look else magic):
        yield Ability(name=title, when="always", effects=effects)
    if stack.look and magic:
        yield Ability(name=title, when="always", effects=magic, secret=True)
    for place, ability in enumerate(item.abilities):
        ability = replace(ability, effects=_for_its_blows(stack, item, ability.effects))
        if ability.when == "used" and (item.consumed or stack.charges is not None):
            ability = replace(ability, counter=cost)
        if ability.when == "used" and item.look:
            ability = replace(ability, acts=(*ability.acts, "magic-item"))
        if ability.uses and not ability.counter:
            ability = replace(ability, uses=0, counter=uses_counter(stack, place), cost=1)
        if stack.look:
            yield replace(ability, name=title, aliases=(), text=_UNKNOWN, secret=True)
        else:
            yield replace(ability, name=ability.name or title, text=ability.text or item.text)


def _for_its_blows(stack: Stack, item: Item, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Among a weapon's effects, "weapon" is that one alone, and not what the other hand holds."""
    own = (WEAPON_TAG + label_of(stack),)
    return tuple(
        replace(each, when=own)
        if item.weapon and isinstance(each, RollEffect) and each.when == ("weapon",)
        else each
        for each in effects
    )


def _as_armour(item: Item, plus: int) -> Iterator[Effect]:
    if item.armour:
        yield AddToNumber(number=AC, amount=(amount := item.armour + plus))
        if exposed := tuple(BEARER_TAG + trait for trait in item.unguarded):
            yield Bonus(on="against", when=("attack",), only=exposed, amount=amount)


def _hidden_plus(stack: Stack, item: Item) -> Iterator[Effect]:
    """Until it is revealed, a plus changes rolls, and no number that a sheet shows."""
    if not (stack.look and stack.plus):
        return
    if item.armour:
        exposed = tuple(BEARER_TAG + trait for trait in item.unguarded)
        yield Bonus(on="against", when=("attack",), unless=exposed, amount=-stack.plus)
    elif item.weapon or stack.weapon:
        yield from _plus_when(WEAPON_TAG + stack.look, stack)


def _plus_when(tag: str, stack: Stack) -> tuple[Effect, ...]:
    # Equal reasons count once, so the note parts this from an equal bonus of the item's own.
    return (
        Bonus(when=(tag,), amount=stack.plus, note="its plus"),
        ExtraDamage(when=(tag,), amount=stack.plus, note="its plus"),
    )
