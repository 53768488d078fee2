"""Takes a room's treasure out of the words around it, for /loot's reader."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from bot.engine.model.book import Book
from bot.engine.model.holdings import Stack
from bot.engine.parsing.brackets import cut, masked, outside, split
from bot.engine.parsing.gear.money import coin_named
from bot.engine.parsing.numerals import dice_for_range
from bot.engine.parsing.rooms.counts import SPELLED, spelled_number
from bot.engine.parsing.rooms.provisos import DEPENDS, has_proviso
from bot.engine.parsing.rooms.words import read_without, unaccounted, words_of
from bot.engine.parsing.treasure.loot import BETWEEN, lacks_its_price, read_loot
from bot.engine.parsing.treasure.shared_nouns import with_nouns
from bot.engine.refusal import Refusal
from bot.engine.text import fold

_SENTENCES = re.compile(r"\.(?= [A-Z]|$)|(?<=[a-z]{4})\.(?= [0-9])")
_BETWEEN = re.compile(rf"(?:{BETWEEN})(?! ?cursed$)|;| and | plus ")
_SUM = re.compile(
    r"(?<![0-9d])((?:[0-9]{0,3}d|[0-9]{1,6}[-–])?[0-9][0-9,]{0,12})k? ?([^\W\d_]{2,10})\b"
)
_RANGE = re.compile(r"^([0-9]{1,6})[-–]([0-9]{1,6})(?= ?[^\W\d])")
_PRICE_FIRST = re.compile(r"(?i)(?:an?|[0-9]+(?: ?[x×])?) [0-9]")
_FOR_EACH = re.compile(r"(?i)\b(?:each|ea|apiece)\W*$")
_TOTAL = re.compile(r"(?i)^([0-9][0-9,]* ?[a-z]+) (?:(?:in )?total|in all)$")
_HOLDS = re.compile(
    r"(?i)^([^()]*?)(?:\b(?:holds?|holding|contains?|containing|hides?|conceals?|carr(?:y|ies)"
    r"|wears?|has|have|lies?|there (?:is|are))\b:?|(?<!type):) "
)
_BAG_OF = re.compile(r"(?i)^([^()0-9]*)\b(?:with|of) (?=[0-9][0-9,d×x* ]* ?([^\W\d_]+)(?: \w+)?$)")
_WHERE = re.compile(
    r"(?i) \(?(?:(?:hidden|buried|scattered|locked|lying) )?(?:in|inside|under|beneath|behind|on"
    r"|among|around) (?:a|an|the|its|his|her|their)\b([^0-9]*)$"
)
# Where treasure lies makes no difference to what it is.
_PLACES = frozenset(
    words_of(
        "in inside under behind on hidden locked he she they his her their chest sack pouch purse "
        "coffer box bag urn coins bed altar tomb floor flagstone wooden iron leather small large"
    )
)
# The words that make a sentence of a name.
_GRAMMAR = re.compile(
    r"(?i)\b(?:is|are|was|were|can|will|would|no|not|nothing|that|which|who|they|it|to|per)\b|\?"
)
_CONTRARY = re.compile(r"(?i)\b(?:but|(?:al)?though|however|appears?|seems?)\b")
_LOOSE_NUMBER = re.compile(r"(?<![\w+-])[0-9][0-9,.]*k?(?![\w'’]| ?(?:ft|feet))")
_MOST_WORDS = 5  # in the name of a thing
_A_SENTENCE = "It reads as a sentence, so it is a note. Treasure is a list of things."
_BY_NAME = "It has no price and is not in the book, so it is a note. /loot gives it out."


class Piece(Struct, frozen=True):
    """Part of a line of treasure. `text` is as /loot takes it, or "" if it makes nothing."""

    written: str
    text: str = ""
    doubt: str = ""  # why it makes nothing, or what of it was not understood


def sums_in(book: Book, text: str) -> list[re.Match[str]]:
    return [each for each in _SUM.finditer(text) if coin_named(book, each[2])]


def mentions_treasure(book: Book, line: str) -> bool:
    is_labelled = re.search(r"(?i)\btreasure type\b|^tre?a?sure?s?\b|^(?:tr|loot)\b.*[0-9]", line)
    return bool(is_labelled or sums_in(book, _in_digits(book, line)))


def read_treasure(book: Book, line: str) -> Iterator[Piece]:
    """Reads each thing in a line, without the words for what holds it: `A chest holds 600 gp`."""
    for sentence in split(line, _SENTENCES):
        if _CONTRARY.search(outside(sentence)):
            yield Piece(sentence, doubt=_A_SENTENCE)
            continue
        for piece in _entries(book, with_nouns(book, _in_digits(book, sentence))):
            try:
                yield _read_piece(book, piece)
            except Refusal as refusal:
                yield Piece(piece, doubt=str(refusal))


def _entries(book: Book, text: str) -> list[str]:
    """Parts a list, but not at the `and` in a name, as of `elven cloak and boots`."""
    mask = masked(text)
    for key, item in book.items.items():
        for name in (name for name in (key, *item.aliases) if " and " in name):
            mask = re.sub(rf"(?i)\b{re.escape(name)}\b", "\0" * len(name), mask)
    return list(filter(None, map(str.strip, cut(text, _BETWEEN, mask))))


def _in_digits(book: Book, text: str) -> str:
    """The text with its spelled-out sums of coins, and counts that start an entry, in digits."""

    def digits(found: re.Match[str]) -> str:
        starts = re.search(r"(?:^|[,;:] | and )$", text[max(0, found.start() - 5) : found.start()])
        is_a_count = starts and not re.match(r"(?i)(?:a )?pair of \w+ of ", text[found.start() :])
        return (
            f"{spelled_number(found[1])} " if is_a_count or coin_named(book, found[2]) else found[0]
        )

    return SPELLED.sub(digits, text)


def _read_piece(book: Book, piece: str) -> Piece:
    if not outside(piece).strip():
        raise Refusal("It is a remark on nothing, so it is a note.")
    text, around = _thing_in(book, piece)
    if has_proviso(around) or _GRAMMAR.search(unaccounted(around, _PLACES)):
        raise Refusal(DEPENDS)
    text = _RANGE.sub(_as_dice, text)
    text = _TOTAL.sub(r"\1", text)
    sums = sums_in(book, text)
    if "each" in words_of(around) or (sums and not sums[-1].start() and _FOR_EACH.search(text)):
        raise Refusal("It depends on how many there are. Give the sum for all of them.")
    loot = read_loot(book, text)
    if loot.things and not _is_named_for_a_metal(book, loot.things.gear, text):
        _need_plain(book, text)
    doubts = [_doubt_of(book, stack, text) for stack in loot.things.gear]
    # A list drops a bracket that says where a thing is.
    stowed = " ".join(re.findall(r"(?i)\((?:in|on|inside)\b([^()]*)\)", text))
    if left := unaccounted(f"{around} {stowed}", _PLACES):
        doubts.append(read_without(left))
    return Piece(piece, text, " ".join(dict.fromkeys(filter(None, doubts))))


def _doubt_of(book: Book, stack: Stack, text: str) -> str:
    """A warning about the unread words of one thing, if any. It refuses one that is misread."""
    name, is_known = outside(stack.name), fold(stack.name) in book.items
    if not is_known and (_GRAMMAR.search(name) or len(name.split()) > _MOST_WORDS):
        raise Refusal(_A_SENTENCE)
    if lacks_its_price(book, stack) or (not is_known and _LOOSE_NUMBER.search(name)):
        raise Refusal("I cannot read its price. Write one like necklace 1,500 gp.")
    if stack.count == 1 and _FOR_EACH.search(text):
        raise Refusal("Say how many there are, as in 3 gems (50 gp each).")
    if not (is_known or stack.value):
        raise Refusal(_BY_NAME)  # it may be a remark, which is not for the players
    remark = f"{stack.name.partition('(')[2]} {stack.note}"
    if left := unaccounted(remark, ("cursed", *words_of(stack.name) * is_known)):
        return read_without(left)
    return "Its name is only words, and changes nothing." * (not is_known and has_proviso(name))


def _as_dice(span: re.Match[str]) -> str:
    """The dice for a range. It refuses `10-60`, which could be 10d6 or 1d6×10."""
    low, high = int(span[1]), int(span[2])
    if low >= 10 or not (dice := dice_for_range(low, high)):
        raise Refusal("Write that range as dice, like 1d6×10 gp.")
    return dice


def _thing_in(book: Book, piece: str) -> tuple[str, str]:
    """The treasure itself, and the words for what holds it and where it lies."""
    text, around = piece, []
    if (holder := _HOLDS.match(text)) and not _is_priced(holder):
        text, around = text[holder.end() :], [holder[1]]
    if where := _WHERE.search(text):
        text, around = text[: where.start()], [*around, where[1]]
    if (bag := _BAG_OF.match(text)) and coin_named(book, bag[2]):
        text, around = text[bag.end() :], [*around, bag[1]]
    return text, " ".join(around)


def _is_priced(holder: re.Match[str]) -> bool:
    """Whether a price follows the colon, as in `Ruby: 600 gp` but not `In the chest: 600 gp`."""
    words = words_of(holder[0])
    is_a_place = len(words) > 3 or not _PLACES.isdisjoint(words)
    is_a_list = re.search(r": [0-9]+ \w+ .*[0-9]", holder.string)
    return holder[0].endswith(": ") and not (is_a_place or is_a_list)


def _is_named_for_a_metal(book: Book, gear: Sequence[Stack], text: str) -> bool:
    """Whether what looks like a sum of coins is a book's item, such as `10 silver arrows`."""
    sums, names = sums_in(book, outside(text)), [fold(stack.name) for stack in gear]
    starts = tuple(f"{fold(each[2])} " for each in sums[-1:])
    return any(name in book.items and name.startswith(starts) for name in names)


def _need_plain(book: Book, text: str) -> None:
    bare = outside(text)
    sums = sums_in(book, bare)
    after = bare[sums[-1].end() :].strip(" .") if sums else ""
    ends = r"(?i)each|ea|apiece|(?:in )?total|in all|pieces?|coins?"
    if has_proviso(after):
        raise Refusal(DEPENDS)
    is_priced = _PRICE_FIRST.match(bare) or len(sums_in(book, text)) > len(sums)  # 2 gold cups (…)
    if after and not (re.fullmatch(ends, after) or is_priced):
        raise Refusal("Write coins alone, as in 600 gp, or a price last, as in gem 100 gp.")
