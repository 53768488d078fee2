"""Reads a list of things and coins, with commas, bullets or one to a line."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.engine import limits
from bot.engine.model.book import Book
from bot.engine.parsing.gear.entries import BRACKETS, Entry, read_entry
from bot.engine.parsing.gear.item_names import is_plural, name_key
from bot.engine.parsing.riders import NEXT_RIDER
from bot.engine.parsing.typed import slips_of, tidy
from bot.engine.pausing import give_way
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import AND_WORD, fold, one_line, without_stop

_LINES = re.compile(r"[\r\n;•·▪◦‣●|]| / ")
_BULLET = re.compile(r"^(?:[-*+–—]+(?: |(?=[^\W\d]))|[0-9]{1,2}[.)] |\[[ xX]?\] )+")
# Discord turns the line breaks of an option into spaces, which leaves the bullets inside the line.
_INNER_BULLET = re.compile(r" (?:[-*+–—]|[0-9]{1,2}[.)]) ")
_HEADING = re.compile(
    r"(?im)(?:^[ #]{0,9}|[.,] {1,9})"
    r"(?:gear|equipment|inventory|items|weapons?|armou?r|money|coins|purse|other) ?:"
)
_COMMA = re.compile(r"(?:(?<![0-9]),|,(?![0-9]{3}\b|[0-9]{3}[a-zA-Z]))(?![^()]{0,60}\))")
AND = re.compile(r"(?i) (?:and|plus|[&+]) (?![^()]{0,60}\))")
_WITH = re.compile(r"(?i)(?: (with|w/|of|containing|contains|holding):? | ?: ?)(?![^()]{0,60}\))")
# The words for things whose coins are inside them, and are not what they are worth.
_CONTAINER = re.compile(
    r"(?i)(?:.* )?(?:\w*(?:bag|sack|pack)|pouch|purse|wallet|satchel|chest|coffer)(?:e?s)?"
)
_SPACED_PLUS = re.compile(r"(?i)(.*[^\W\d])(?: ?\+| plus) ([0-9](?: \(.*)?)")
_LONGEST_ENTRY = 150
_WORDS_IN_AN_ENTRY = 6


def read_list(book: Book, typed: str, priced: bool = False) -> list[Entry]:
    """Every entry, in the order given. What the book lacks is kept by its name.

    A sum that follows a container is inside it, unless the list is `priced`, as for a purchase.
    """
    need_short_list(typed)
    lines = [_parts_of(line) for line in _lines(typed)]
    need_few_entries(sum(map(len, lines)))
    if not priced:
        lines = [[each for part in parts for each in _unpacked(book, part)] for parts in lines]
    entries = [entry for parts in lines for entry in _entries(book, parts)]
    if not entries:
        raise Refusal("That list is empty. Type one like sword, 6 torches, 30 gp.")
    return entries


def need_short_list(typed: str) -> None:
    if len(typed) > limits.LIST_TEXT:
        raise Refusal(f"A list can be {limits.LIST_TEXT:,} characters at most. Split it up.")


def need_few_entries(count: int) -> None:
    if count > limits.STACKS:
        raise Refusal(f"A list can have {limits.STACKS} entries at most. Split it up.")


def near_misses(book: Book, entry: Entry) -> list[str]:
    """The book's items that an unknown entry may be meant as."""
    if entry.known:
        return []
    typed, items = entry.things.gear[0].name, book.items.values()
    names = {name: item.name for item in items for name in (*item.aliases, item.name)}
    # A light crossbow may be meant as a crossbow, and a bow as a long bow.
    key = name_key(typed)
    endings = (item.name for item in items if item.price and _ends_alike(key, name_key(item.name)))
    return list(dict.fromkeys([names[name] for name in slips_of(typed, names)] or endings))[:3]


def _ends_alike(one: str, other: str) -> bool:
    return one.endswith(f" {other}") or other.endswith(f" {one}")


def _lines(typed: str) -> Iterator[str]:
    for line in map(one_line, _LINES.split(_HEADING.sub("\n", typed.replace("**", "")))):
        bare = _BULLET.sub("", line)
        yield from _INNER_BULLET.split(bare) if bare != line else [line]


def _trimmed(part: str) -> str:
    """An entry without what joins it to the others, or "" if it says that there is nothing."""
    part = re.sub(rf"(?i)^{AND_WORD} ", "", part.strip().rstrip(". "))
    # A phone puts a space after a plus. After a plural, it may as well be a count.
    if (spaced := _SPACED_PLUS.fullmatch(part)) and not is_plural(spaced[1]):
        return f"{spaced[1]} +{spaced[2]}"
    return "" if is_nothing(part) else part


def is_nothing(typed: str) -> bool:
    return without_stop(fold(typed)) in ("none", "nothing", "n/a", "-")


def _unpacked(book: Book, part: str) -> list[str]:
    """`Pouch (35 gp)` or `Pack: rope` as the container and its contents. Any other part stays."""
    if (bracket := BRACKETS.search(part)) and bracket.end() == len(part):
        head, inside = part[: bracket.start()], _parts_of(bracket[1])
    else:
        head, *rest = _WITH.split(part, maxsplit=1)
        inside = _parts_of(rest[1]) if rest and (rest[0] or "").lower() != "of" else []
    if not (inside and _CONTAINER.fullmatch(head)):
        return [part]
    whole, found = _if_known(book, part), [e for each in inside if (e := _if_known(book, each))]
    # `Backpack (5 gp)` only repeats what the book asks for one.
    is_its_price = whole and not whole.price and not whole.things.gear[0].note
    return [head, *inside] if found and not is_its_price else [part]


def _parts_of(line: str) -> list[str]:
    return list(filter(None, map(_trimmed, _COMMA.split(line))))


def _entries(book: Book, parts: list[str]) -> Iterator[Entry]:
    """The entries of one line. A comma may be inside a name, as in `Rations, iron`."""
    while parts:
        part, *parts = parts
        # What a hit brings may be any words, so it would swallow the next entry.
        may_go_on = parts and not NEXT_RIDER.search(part)
        joined = _if_known(book, f"{part}, {parts[0]}") if may_go_on else None
        # Any words before dice read as a weapon's name, but such a name has no comma.
        if joined and any(stack.weapon and "," in stack.name for stack in joined.things.gear):
            joined = None
        second = _if_known(book, parts[0]) if joined else None
        # In `War Hammer +3, Dwarven Thrower`, the second part only says which hammer it is.
        if joined and (not second or ("+" in part and second.things == joined.things)):
            parts = parts[1:]
            yield joined
        else:
            yield from _split(book, part)


def _split(book: Book, part: str) -> list[Entry]:
    """One entry, or several that are joined by words or brackets, or have been run together."""
    part = tidy(part, "An entry of a list", _LONGEST_ENTRY * 4)
    whole, pieces = _if_known(book, part), AND.split(part)
    known = [_if_known(book, each) for each in pieces] if len(pieces) > 1 else [None]
    # A black and silver dagger is one thing, but a bow and 20 arrows are two.
    is_partly_known = known[0] or any(e and (e.counted or is_plural(e.typed)) for e in known)
    if all(known) or (is_partly_known and not whole):
        return [entry for piece in pieces for entry in _split(book, _trimmed(piece))]
    return (
        _with_contents(book, part)
        or ([whole] if whole else _run_together(book, part))
        or [read_entry(book, tidy(part, "An entry of a list", _LONGEST_ENTRY))]
    )


def _with_contents(book: Book, part: str) -> list[Entry]:
    """The entries in `crossbow (30 bolts)`, `sling with 20 stones` or `bag of 30 gp`."""
    if (bracket := BRACKETS.search(part)) and bracket.end() == len(part):
        head = _if_known(book, part[: bracket.start()])
        inside = _parts_of(bracket[1])
        found = [e for each in inside if (e := _if_known(book, each)) and e.things.gear]
        is_a_list = len(found) > 1 or any(e.counted or is_plural(e.typed) for e in found)
        names, whole = set[str]().union(*map(_names, found)), _if_known(book, part)
        is_a_list |= bool(whole and _names(whole) == names)  # a lantern (oil) is no lantern oil
        if head and is_a_list and _names(head).isdisjoint(names):
            return [head, *_entries(book, inside)]
    elif len(halves := _WITH.split(part, maxsplit=1)) == 3:
        head, word, rest = _if_known(book, halves[0]), halves[1], _if_known(book, halves[2])
        # After a colon, a sum is a price. After `of`, a thing is what the first is made of.
        if rest and (word if rest.things.coins else head and (word or "").lower() != "of"):
            return [head or read_entry(book, halves[0]), rest]
    return []


def _names(entry: Entry) -> set[str]:
    return {stack.name for stack in entry.things.gear}


def _run_together(book: Book, part: str) -> list[Entry]:
    """Three or more known entries with nothing between them, which were once lines.

    If there are unknown words among so many, nobody can say where each name ends.
    """
    words = part.split()
    # From each word on: the fewest words that are not known, and the entries among the rest.
    rests: dict[int, tuple[int, list[Entry]]] = {len(words): (0, [])}
    for start in reversed(range(len(words))):
        ways = [(rests[start + 1][0] + 1, rests[start + 1][1])]
        # The shortest comes first, so that a number goes with the name that follows it.
        for end in range(start + 1, min(len(words), start + _WORDS_IN_AN_ENTRY) + 1):
            if (entry := _if_known(book, " ".join(words[start:end]))) and not entry.price:
                ways.append((rests[end][0], [entry, *rests[end][1]]))
        rests[start] = min(ways, key=lambda way: (way[0], len(way[1])))
    unknown, entries = rests[0]
    if unknown and len(entries) > 3:
        raise Refusal(f"{quoted(part)} looks like several things. Put commas between them.")
    return entries if len(entries) > 2 and not unknown else []


def _if_known(book: Book, text: str) -> Entry | None:
    give_way()
    with suppress(Refusal):
        if len(text) <= _LONGEST_ENTRY and (entry := read_entry(book, text)).known:
            return entry
    return None
