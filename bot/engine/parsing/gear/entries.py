"""Reads one entry of a list, such as `Oil flask x4 (in pack)` or `3 gems (50 gp each)`."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.model.holdings import Holding, Stack
from bot.engine.model.items import Item
from bot.engine.model.rules import Weapon
from bot.engine.parsing.gear.item_names import NUMERALS, find_item, name_key
from bot.engine.parsing.gear.money import NUMBER, read_coins, read_price, whole_number, worth_of
from bot.engine.parsing.gear.wording import label_of, plural
from bot.engine.parsing.lengths import FEET
from bot.engine.parsing.numerals import in_figures
from bot.engine.parsing.typed import read_name, tidy
from bot.engine.parsing.typed_weapons import read_weapon
from bot.engine.parsing.weapons import is_alike, name_as_a_thing, silvered_weapon
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, singular

BRACKETS = re.compile(r" ?[(\[]((?:[^()\[\]]|\[[^()\[\]]*\])*)[)\]]")
_STOWED = re.compile(r"(?i)(?:in|on|inside|stowed|packed|carried|stored)\b(?! hand)[^0-9]*")
_READY = re.compile(r"(?i)worn|held|equipped|ready|readied|wielded|in hand")
_PRICE = re.compile(
    rf"(?i)(.+?)[ ,:@–—(\[-]+(worth |value |at |for )?((?:(?:{NUMBER}) ?[a-z]+\.? ?){{1,3}}?)"
    r"(?: ?(each|ea\.?|apiece|(?:in )?total|in all))?[)\]]?"
)
_PRICE_FIRST = re.compile(
    rf"(?i)((?:[0-9]+(?: ?[x×])? |an? )?)((?:{NUMBER}) ?([a-z]+)) ([^\W\d].*)"
)
_LENGTH = re.compile(rf"(?i)[0-9] ?{FEET}")
_CHARGES = re.compile(r"(?i)([0-9]{1,3}) (?:charges?|left|charges? left)")
_PLUS = re.compile(r"(?<![0-9])[+-][0-9](?![0-9'])")
_DICE = re.compile(r"(?i)(?<![^\s(])\(?[0-9]*d[0-9]")
_BORE = r"(?:mm|gauge|cal|calibre|caliber)\.? \w"
_CALIBRE = re.compile(r"(?:\.[0-9]{2,3}|[4-9]\.[0-9]{2}) ?([^\W\d]+)")
_COUNT_FIRST = re.compile(rf"(?i)({NUMBER})(?: ?[x×] +| ?×| +)(?!{FEET}|{_BORE})(\S.*)")
_COUNT_LAST = re.compile(rf"(?i)(.+?)(?:(?: x| ?×) ?({NUMBER})| ?[(\[]x?({NUMBER})[)\]])")
_BARE_NUMBER = re.compile(r"(?i)[x×(]? ?[0-9][0-9, ]*[x×)]?")
_ODD_NUMBER = re.compile(r"^(?:-[0-9]|[0-9]*[./][0-9])")

# In `spend 30 gp` or `30 gp each`, the word is not the name of a valuable.
_ABOUT_A_SUM = frozenset(
    {"each", "apiece", "more", "extra", "another", "add", "gain", "plus"}
    | {"minus", "less", "lose", "spend", "spent", "pay", "paid", "remove"}
)


class Entry(Struct, frozen=True):
    """One entry of a list: a stack, or some coins."""

    typed: str
    things: Holding
    known: bool = True  # false: the book lacks it, so it is kept by its name
    counted: bool = True  # false: it does not say how many
    price: int = 0  # that follows it, if that is not the book's
    price_of: Literal["", "each", "all"] = ""  # as the entry says
    is_free: bool = False  # it gives a price of 0


def read_entry(book: Book, typed: str) -> Entry:
    if _ODD_NUMBER.match(fold(typed)) and not _starts_with_calibre(book, typed):
        raise Refusal(f"{quoted(typed)} cannot be counted. Give a whole number, from 1.")
    if _DICE.match(typed):
        raise Refusal(f"{quoted(typed)} cannot be counted. Roll the dice, and give the number.")
    text = BRACKETS.sub(lambda found: "" if _STOWED.fullmatch(found[1]) else found[0], typed)
    if coins := read_coins(book, in_figures(fold(text).removeprefix("+"), NUMERALS)):
        return Entry(typed, Holding(coins=coins))
    name, price, price_of = _without_price(book, text)
    if name != text and fold(name) in _ABOUT_A_SUM:
        raise Refusal(f"{quoted(typed)} is not a plain sum. Type only that, like 30 gp.")
    is_free = name != text and not price
    uncounted = first[2] if (first := _COUNT_FIRST.fullmatch(name)) else name
    listed = None if _starts_with_calibre(book, uncounted) else _known(book, name)
    stack, known, counted = listed or _weapon(book, name) or _unknown(book, name)
    if _is_listed_price(book, stack, price):
        price = 0
    value = price // max(1, stack.count) if price_of == "all" else price
    if value and stack.count > 1 and plural(singular(stack.name)) == stack.name and not known:
        stack = replace(stack, name=singular(stack.name))  # since they are shared out one by one
    things = Holding((replace(stack, value=value),))
    return Entry(typed, things, known, counted, price, price_of, is_free)


def as_one_of(book: Book, entry: Entry, weapons: Sequence[Weapon]) -> Entry:
    """The entry as the actor's own weapon of that name, if that differs from the book's.

    So a sheet's own `knife 1d6` wins over the book's dagger, and keeps its dice in other hands.
    """
    stack = next(iter(entry.things.gear), None)
    if stack and stack.weapon:
        # A sheet may have in the plural what a list has just counted.
        several = fold(plural(stack.name))
        if name := next((w.name for w in weapons if fold(w.name) == several), ""):
            stack = replace(stack, name=name, weapon=replace(stack.weapon, name=name))
            entry = replace(entry, things=Holding((stack,)))
    if not stack or (stack.weapon and not is_alike(stack.weapon)) or book.item_of(stack).counter:
        return entry
    listed = book.weapons.get(book.item_of(stack).weapon)
    names = name_key(_without_count(BRACKETS.sub("", entry.typed))[0]), name_key(label_of(stack))
    called = [(w.name, w) for w in weapons] + [(name_as_a_thing(w), w) for w in weapons]
    own = next((w for name in names for each, w in called if name_key(each) == name), None)
    if not own or own.listed_as or (entry.known and not (listed or stack.weapon)):
        return entry
    if stack.plus and stack.plus != own.whole_bonus:
        return entry
    if listed and (fold(own.name), own.damage) == (fold(listed.name), listed.damage):
        return entry
    stack = replace(stack, name=name_as_a_thing(own), weapon=own, plus=0)
    return replace(entry, things=Holding((stack,)), known=True)


def _starts_with_calibre(book: Book, text: str) -> bool:
    """Whether its first figures are part of a name, as in `.38 revolver` or `7.62 rounds`."""
    calibre = _CALIBRE.match(fold(text))
    return bool(calibre and not read_coins(book, f"1 {calibre[1]}"))


def _without_price(book: Book, text: str) -> tuple[str, int, Literal["", "each", "all"]]:
    """The text before a price, that price, and what it is said to be the price of."""
    first = _PRICE_FIRST.fullmatch(text)
    turned = first and fold(first[3]) in book.coins and f"{first[1]}{first[4]} at {first[2]}"
    priced = _PRICE.fullmatch(turned or text)
    coins = read_coins(book, priced[3]) if priced else None
    if not (priced and coins) or fold(priced[1]).endswith((" of", " with")):
        return text, 0, ""
    name = priced[1] + ")" * (priced[1].count("(") - priced[1].count(")"))
    word = fold(priced[4] or priced[2] or "")
    if word in ("for", "total", "in total", "in all"):
        return name, worth_of(book, coins), "all"
    return name, worth_of(book, coins), "each" if priced[4] or word == "at" else ""


def _is_listed_price(book: Book, stack: Stack, price: int) -> bool:
    """Whether a list only repeats what the book asks, for a bundle or for the whole stack."""
    item = book.item_of(stack)
    listed = read_price(book, item.price) if price and item.price and not stack.plus else 0
    return price == listed or price * item.bundle == listed * stack.count


_Read = tuple[Stack, bool, bool]  # with whether the book has it, and whether it was counted


def _known(book: Book, text: str) -> _Read | None:
    """The book's item. Words in brackets that are no part of its name or number are a note."""
    notes: list[str] = []
    while True:
        plus = _PLUS.search(text)
        name = text.replace(plus[0], " ", 1) if plus else text
        found = None if _DICE.search(text) else find_item(book, name)
        if found:
            break
        remarks = [each for each in BRACKETS.finditer(text) if not each[1].strip("x× ").isdigit()]
        if not remarks:
            return None
        notes.insert(0, remarks[-1][1])
        text = text[: remarks[-1].start()] + text[remarks[-1].end() :]
    item, count, counted = found
    if plus and not _can_be_enchanted(book, item):
        raise Refusal(
            f"{quoted(text)} would be enchanted. For so many, put the number first, like 6 torches."
        )
    stack = _with_notes(
        book, item, Stack(item.name, count, plus=int(plus[0]) if plus else item.plus), notes
    )
    return None if stack is None else (stack, True, counted)


def _with_notes(book: Book, item: Item, stack: Stack, notes: list[str]) -> Stack | None:
    """The stack as its notes describe it, or None if a length or dice make it another thing."""
    if not item.feet and not item.weapon and any(map(_LENGTH.search, notes)):
        return None
    if item.weapon in book.weapons:
        notes = [note for note in notes if not _are_its_dice(book, item.weapon, note)]
        if any(map(_DICE.match, notes)):
            return None
    charges = next((int(n[1]) for n in map(_CHARGES.fullmatch, notes) if n and item.charges), None)
    notes = [note for note in notes if charges is None or not _CHARGES.fullmatch(note)]
    note = tidy(", ".join(n for n in notes if not _READY.fullmatch(n)), "A remark")
    ready = any(map(_READY.fullmatch, notes))
    return replace(stack, ready=ready, note=note, charges=charges)


def _can_be_enchanted(book: Book, item: Item) -> bool:
    """Whether a plus can mean an enchantment. It cannot for rations, oil and other supplies."""
    is_shot = any(weapon.ammunition == item.counter for weapon in book.weapons.values())
    return not item.counter or bool(item.look or item.shot_as) or is_shot


def _are_its_dice(book: Book, weapon: str, note: str) -> bool:
    dice = book.weapons[weapon].damage.partition("[")[0]
    return re.sub(r" ?(?:dmg|damage)$", "", fold(note)) in (dice, dice.removeprefix("1"))


def _weapon(book: Book, text: str) -> _Read | None:
    """A weapon with its own dice, as in `Frostbrand 1d8+1`, or a silver one of a listed sort."""
    name, count = _without_count(text)
    dice = _DICE.search(name)
    try:
        has_dice = dice and dice.start()
        weapon = read_weapon(book, name) if has_dice else silvered_weapon(book, singular(name))
    except Refusal:
        return None
    if weapon is None:
        return None
    if count and count > 1 and plural(singular(weapon.name)) == weapon.name:
        weapon = replace(weapon, name=singular(weapon.name))  # since they are used one by one
    return Stack(weapon.name, 1 if count is None else count, weapon=weapon), True, count is not None


def _unknown(book: Book, text: str) -> _Read:
    """A thing that is kept by its name. A remark that would make that too long is its note."""
    name, count = _without_count(text)
    if _BARE_NUMBER.fullmatch(name):
        raise Refusal(f"{quoted(text)} is only a number. Put it beside a name, like 6 torches.")
    if name[:1].isdigit() and fold(name).rpartition(" ")[2] in book.coins:
        raise Refusal(f"{quoted(text)} is not a sum. Write the whole number, like 1,200 gp.")
    notes = BRACKETS.findall(name) if len(name) > limits.NAME else []
    name = BRACKETS.sub("", name) if notes else name
    stack = Stack(read_name(name), 1 if count is None else count, note=", ".join(notes))
    return stack, False, count is not None


def _without_count(text: str) -> tuple[str, int | None]:
    if first := _COUNT_FIRST.fullmatch(text):
        return first[2], whole_number(first[1], limits.STACK)
    if last := _COUNT_LAST.fullmatch(text):
        return last[1], whole_number(last[2] or last[3], limits.STACK)
    word, _, rest = re.sub(r"(?i)^an? ", "", text).partition(" ")
    if rest and fold(word) in NUMERALS and not fold(rest).startswith("of "):
        return rest, NUMERALS[fold(word)]
    return text, None
