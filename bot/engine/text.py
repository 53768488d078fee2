"""How names are compared, and which characters of typed text are kept."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

_PUNCTUATION = str.maketrans("‐‑‒–—−‘’", "------''")
# Control characters, and the invisible ones that reorder text. Joiners stay, for emoji.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# Accents, and the letters, marks and symbols that draw nothing.
_UNSEEN = re.compile(
    r"[\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0000-\U000e0fff]"
)
MENTION = re.compile(r"<(?:@[!&]?|#)(?P<id>[0-9]{1,20})>")  # of a person, a role or a channel
AND_WORD = "(?:and|&)"  # for patterns that split a typed list
_AT_AND = re.compile(rf"(?i)(?:^| ){AND_WORD} ")
_HIT_DICE = re.compile(r"(?i)(?<![^\W\d])hd\b")
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
# The word that takes a name's plural: Mire Hounds, Hounds of Woe, Men-at-arms, or Rats, Giant.
_HEAD_WORD = re.compile(r"(?i)[^\W\d_]+(?=,| \(|[ -](?:of|at|in|with|from)[ -]|$)")
# The first pattern that fits a word's end gives its singular. The first of all changes nothing.
_SINGULARS = {
    r"(ss|us|is|ops|chaos|ceros|erinyes|\bomen|specimen|\bgas)": r"\1",
    r"(zombie|[np]ixie|brownie|faerie|genie|valkyrie|kelpie|selkie|\b[pt]ie)s": r"\1",
    r"((?:\b|hand|battle|great|pick|pole)axe)s": r"\1",
    r"(kni)ves": r"\1fe",
    r"(wol|el|dwar|thie|cal)ves": r"\1f",
    r"(ch|sh|x|ss|[pt]us|hero|quito|falo)es": r"\1",
    r"(.)ies": r"\1y",
    r"(m)en": r"\1an",
    r"(\b[lm])ice": r"\1ouse",
    r"(.)s": r"\1",
}
_LONGEST_CACHED = 200

FEET_IN_A_YARD = 3
ONE_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def one_line(text: str) -> str:
    """The text without control characters, line breaks or extra spaces."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def without_stop(text: str) -> str:
    """The text without the full stop that a phone makes of two spaces at its end."""
    return text.strip().removesuffix(".")


def split_at_and(text: str) -> list[str]:
    """The parts of `sleep and web` or `Ann & Bo`. An "and" at the start is dropped."""
    return list(filter(None, map(str.strip, _AT_AND.split(text))))


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, invisibles or extra spaces."""
    return _cached_fold(text) if len(text) <= _LONGEST_CACHED else _fold(text)


def _fold(text: str) -> str:
    letters = _UNSEEN.sub("", unicodedata.normalize("NFKD", text).casefold())
    visible = "".join(each for each in letters if unicodedata.category(each) != "Cf")
    return one_line(visible.translate(_PUNCTUATION))


_cached_fold = lru_cache(maxsize=4096)(_fold)


@lru_cache(maxsize=4096)
def squeezed(name: str) -> str:
    """A name without spaces or punctuation, so that `fireball` finds Fire Ball."""
    return "".join(filter(str.isalnum, fold(name))) or fold(name)


def words_of(name: str) -> frozenset[str]:
    """A name's words in any order, so that `Giant Rat` finds Rat, Giant."""
    return frozenset(word.rstrip("'.") for word in fold(name).replace(",", " ").split())


@lru_cache(maxsize=1024)
def stem(name: str) -> str:
    """Goblin, for Goblin 3."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def gathered(names: Iterable[str], shown: Callable[[str], str] = str) -> str:
    """Names with their numbers gathered, such as "Goblin 1–3, 7, Orc"."""
    parts: list[str] = []
    for kind, group in groupby(sorted(names, key=_kind_and_number), stem):
        kin = list(group)
        numbers = [_kind_and_number(each)[1] for each in kin]
        if len(kin) == 1 or -1 in numbers:
            parts += map(shown, kin)
        else:
            parts.append(f"{shown(kind)} {', '.join(_spans(numbers))}")
    return ", ".join(parts)


@lru_cache(maxsize=512)
def _kind_and_number(name: str) -> tuple[str, int]:
    return stem(name), int(name.removeprefix(stem(name)) or -1)


def _spans(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def singular(name: str) -> str:
    """Dire Wolf, for Dire Wolves. A name that is no English plural stays as it is."""
    return _HEAD_WORD.sub(lambda head: _singular_word(head[0]), name, count=1)


def head_word(name: str) -> str:
    """The word that says what a thing is: Rat, for Giant Rat and for Rat, Giant."""
    head = _HEAD_WORD.search(name)
    return head[0] if head else name


@lru_cache(maxsize=256)
def _singular_word(word: str) -> str:
    for plural, ending in _SINGULARS.items():
        one, fits = re.subn(f"(?i){plural}$", ending, word)
        if fits:
            return one.upper() if word.isupper() else one
    return word


def titled(name: str) -> str:
    """A key as a name: `long bow` is Long Bow, and a name with capitals stays as it is."""
    if not name.islower():
        return name
    return _HIT_DICE.sub("HD", " ".join(word.capitalize() for word in name.split()))


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def without_implied(labels: Collection[str]) -> list[str]:
    """Each label once, and not "Helpless (Sleeping)" where Sleeping is among them itself."""
    implied = tuple(f" ({label})" for label in labels)
    return [label for label in dict.fromkeys(labels) if not label.endswith(implied)]


def length_text(feet: int, yards: bool = False) -> str:
    """Such as "40 ft". Where the table counts in `yards`, all but short lengths are given so."""
    if yards and feet >= 5 * FEET_IN_A_YARD:
        return f"{round(feet / FEET_IN_A_YARD):,} yd"
    return f"{feet:,} ft"


def article_for(name: str) -> str:
    """A first word with no vowel is read letter by letter, as in `an smg`."""
    is_spelled = re.match(r"(?i)[fhlmnrsx][b-df-hj-np-tv-xz0-9]*(?![\w'])", name)
    return "an" if is_spelled or name[0].lower() in "aeiou" else "a"
