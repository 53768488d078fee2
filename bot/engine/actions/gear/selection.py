"""Finds what a typed list means among the things that someone has."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.core.supplies import supply_of
from bot.engine.mechanics.gear.arms import listed_weapons, weapon_of
from bot.engine.mechanics.gear.hands import lights
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack, together
from bot.engine.model.rules import Condition
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.entries import Entry, as_one_of
from bot.engine.parsing.gear.item_names import is_plural, name_key
from bot.engine.parsing.gear.lists import AND, read_list
from bot.engine.parsing.gear.money import coin_named, worth_of
from bot.engine.parsing.gear.wording import coins_texts, label_of, stack_text
from bot.engine.parsing.typed import suggestion
from bot.engine.pausing import give_way
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import AND_WORD, fold, without_stop

_ALL = re.compile(r"(?i)\ball (?:of )?(?:my |the |his |her |its |their )?")
_PARTS = re.compile(rf"(?i),| {AND_WORD} ")
_EVERYTHING = ("all", "everything")
_MONEY = ("coins", "money")


class Lacking(Refusal):
    """What was named is not there, or not so much of it."""


def is_everything(typed: str) -> bool:
    return without_stop(fold(typed)) in _EVERYTHING


def belongings(book: Book, actor: Actor) -> Holding:
    """Its gear and coins, and the weapons that only its sheet lists."""
    own = (s for s in listed_weapons(book, actor).values() if not _is_its_supply(book, actor, s))
    return Holding((*actor.gear, *own), actor.coins)


def _is_its_supply(book: Book, actor: Actor, stack: Stack) -> bool:
    """Whether a sheet's weapon only gives dice to things among its gear, as to its grenades."""
    supply = book.counter(stack.weapon.ammunition) if stack.weapon else ""
    is_used_up = bool(supply) and book.item_of(stack).consumed
    return is_used_up and supply_of(book, actor, supply) is not None


class NamedLight(NamedTuple):
    rule: Condition
    rest: str  # of the list that names it


def light_in(book: Book, actor: Actor, typed: str, bare: bool = True) -> NamedLight | None:
    """A light of the actor's that the list names. It is a condition, and so not among its gear.

    "lit torch" always names the light. With `bare`, so does "torch".
    """
    for rule in lights(book, actor):
        label, parts = fold(rule.label), _PARTS.split(typed)
        names = (f"lit {label}", *[label] * bare)
        if len(rest := [part for part in parts if fold(part) not in names]) < len(parts):
            return NamedLight(rule, ", ".join(rest))
    return None


def select(
    ctx: ActionContext, typed: str, among: Holding, has: str, change: bool = False
) -> Holding:
    """The things that the list names. `has` begins a refusal, as "Ann has" does.

    A plural with no number is all of them. With `change`, coins need only be worth enough.
    """
    if is_everything(typed):
        if not among:
            raise Lacking(f"{has} nothing.")
        return together([among])
    if named := _named_whole(ctx, typed, among):
        return named
    chosen, left = Holding(), Holding(among.gear)
    for entry in _entries(ctx.book, typed, among):
        give_way()
        if coins := _coins_in(ctx.book, entry, among):
            chosen += Holding(coins=coins)
        elif entry.things.gear:
            things = _named_whole(ctx, entry.typed, left) or _stacks(ctx, entry, left, has)
            chosen, left = chosen + things, left - things
    _need_coins(ctx.book, chosen.coins, among.coins, has, change)
    if not chosen:
        raise Refusal(f"{quoted(typed)} comes to nothing.")
    return chosen


def _entries(book: Book, typed: str, among: Holding) -> Iterator[Entry]:
    """The list's entries. `bow and shield` is two, unless something there is named in that way."""
    for entry in read_list(book, typed, priced=True):
        is_two = not entry.known and AND.search(entry.typed)
        if is_two and not any(AND.search(label_of(stack)) for stack in among.gear):
            yield from read_list(book, AND.sub(", ", entry.typed), priced=True)
        else:
            yield entry


def _named_whole(ctx: ActionContext, typed: str, among: Holding) -> Holding | None:
    """A stack as the bot itself words it, whatever commas and numbers are in its name."""
    key, spellings = fold(typed), [(stack, _spellings(ctx.book, stack)) for stack in among.gear]
    found = [stack for stack, its in spellings if its.whole == key]
    alone = [stack for stack, its in spellings if its.label == key]
    if not ctx.may_take(_which(typed), _texts(ctx.book, found + alone)):
        return None
    if len(alone) == 1 and not _means_all(ctx.book, typed, alone):
        return Holding((alone[0].kind,))
    return Holding((replace(found[0], ready=False),)) if found and len(alone) < 2 else None


def _means_all(book: Book, typed: str, stacks: list[Stack]) -> bool:
    """Whether it is a plural. `thieves' tools` is not, since that is what one set is called."""
    items = (book.item_of(stack) for stack in stacks)
    is_one = any(i.plural not in ("", i.name) and fold(i.name) == fold(typed) for i in items)
    return is_plural(typed) and not is_one


def _coins_in(book: Book, entry: Entry, among: Holding) -> dict[str, int]:
    """A sum, or with no number all the coins of a kind."""
    bare = fold(_ALL.sub("", entry.typed))
    if bare in _MONEY:
        return among.coins
    coin = coin_named(book, bare)
    return {coin: among.coins[coin]} if coin in among.coins else entry.things.coins


def _need_coins(
    book: Book, wanted: dict[str, int], purse: dict[str, int], has: str, change: bool
) -> None:
    if change and wanted.keys() <= book.coins.keys():
        is_enough = worth_of(book, wanted) <= worth_of(book, purse)
    else:
        is_enough = all(count <= purse.get(coin, 0) for coin, count in wanted.items())
    if not is_enough:
        coins = listed(coins_texts(book, purse))
        raise Lacking(f"{has} only {coins}." if coins else f"{has} no coins.")


def _stacks(ctx: ActionContext, entry: Entry, among: Holding, has: str) -> Holding:
    is_all = bool(_ALL.match(entry.typed))
    if is_all and (rest := _ALL.sub("", entry.typed, count=1)):
        entry = read_list(ctx.book, rest)[0]
    if not entry.things.gear:
        raise Refusal(f"{quoted(entry.typed)} comes to nothing.")
    entry = as_one_of(ctx.book, entry, [stack.weapon for stack in among.gear if stack.weapon])
    stacks = _meant(ctx, entry, among, has)
    there = sum(stack.count for stack in stacks)
    if is_all or (_means_all(ctx.book, entry.typed, stacks) and not entry.counted):
        return together([Holding(tuple(stacks))])
    count = entry.things.gear[0].count
    if count < there and len({stack.value for stack in stacks}) > 1:
        stacks = _one_kind(ctx, entry, stacks, lambda stack: stack_text(ctx.book, stack))
    if count > sum(stack.count for stack in stacks):
        raise Lacking(f"{has} only {listed(stack_text(ctx.book, s, True) for s in stacks)}.")
    taken = []
    for stack in sorted(stacks, key=lambda each: each.ready):
        taken.append(replace(stack, count=min(count, stack.count)))
        count -= taken[-1].count
    return together([Holding(tuple(taken))])


def _meant(ctx: ActionContext, entry: Entry, among: Holding, has: str) -> list[Stack]:
    """The stacks of that name, or else of one that has its words. Another item is asked about."""
    book, (wanted,) = ctx.book, entry.things.gear
    key, counter = name_key(label_of(wanted)), book.item_of(wanted).counter
    fitting = [s for s in among.gear if wanted.value in (0, s.value) or s.look]
    if exact := _named_exactly(ctx, entry, fitting, key):
        return [stack for stack in exact if stack.note == wanted.note] or exact
    if counter and not wanted.plus and name_key(counter) == _without_count(entry):
        alike = [s for s in fitting if not s.look and book.item_of(s).counter == counter]
        if alike:
            return _one_kind(ctx, entry, alike, label_of)
    near = _with_words(book, fitting, key)
    if not near:
        hint = suggestion(label_of(wanted), map(label_of, among.gear), "")
        raise Lacking(f"{has} no {quoted(entry.typed)}. {hint}".strip())
    is_another = entry.known and any(stack.name != wanted.name for stack in near)
    return _one_kind(ctx, entry, near, label_of, always_ask=is_another)


def _named_exactly(ctx: ActionContext, entry: Entry, stacks: list[Stack], key: str) -> list[Stack]:
    """A thing's own name comes before the book's item, `key`, that has it for an alias."""
    as_typed = " ".join(word for word in name_key(entry.typed).split() if not word.isdigit())
    for name in (as_typed, key):
        exact = [stack for stack in stacks if name in _spellings(ctx.book, stack).keys]
        if exact and ctx.may_take(_which(entry.typed), _texts(ctx.book, exact)):
            return exact
    return []


def _with_words(book: Book, stacks: list[Stack], key: str) -> list[Stack]:
    """Those whose names have all of these words. Failing that, `armour` means any that is worn."""
    words = set(key.split())
    near = [stack for stack in stacks if words <= set(name_key(label_of(stack)).split())]
    if not near and key.removeprefix("my ") in ("armour", "armor"):
        return [s for s in stacks if (item := book.item_of(s)).armour and not item.hands]
    return near


def _which(typed: str) -> str:
    return f"Which do you mean by {quoted(typed)}?"


def _texts(book: Book, stacks: list[Stack]) -> Iterator[str]:
    return (text for stack in stacks for text in (label_of(stack), stack_text(book, stack)))


class _Spellings(NamedTuple):
    """What a stack answers to. One that is not yet revealed answers only to its look."""

    whole: str  # with its count
    label: str
    keys: frozenset[str]


@lru_cache(maxsize=2 * limits.STACKS)
def _spellings(book: Book, stack: Stack) -> _Spellings:
    """Kept, because each entry of a list is compared with every stack."""
    weapon, label = weapon_of(book, stack), label_of(stack)
    keys = frozenset({name_key(label), name_key(weapon.name if weapon else label)})
    return _Spellings(fold(stack_text(book, stack)), fold(label), keys)


def _without_count(entry: Entry) -> str:
    return " ".join(word for word in name_key(entry.typed).split() if word.isalpha())


def _one_kind(
    ctx: ActionContext,
    entry: Entry,
    stacks: list[Stack],
    text_of: Callable[[Stack], str],
    always_ask: bool = False,
) -> list[Stack]:
    choices = {text: text for text in map(text_of, stacks)}
    question = _which(entry.typed)
    if always_ask and len(choices) == 1:
        question = f"Nothing is called just {quoted(entry.typed)}. Is it this?"
    chosen = ctx.ask(question, choices) if always_ask else ctx.choose(question, choices)
    return [stack for stack in stacks if text_of(stack) == chosen]
