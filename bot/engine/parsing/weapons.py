"""Finds the weapon that a name means, and what the name says of its kind and enchantment."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.dice import parse_damage
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.rules import BREAKS, TWO_HANDED, Weapon
from bot.engine.model.state import Sheet
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.typed import read_name, suggestion, tidy
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, head_word, singular, squeezed, words_of

_LISTED = "listed"  # the tag of a weapon whose dice are the book's
_PLUS = re.compile(r"(.+?) ?([+-][0-9]{1,2})")
_PLUS_FIRST = re.compile(r"([+-][0-9]{1,2}) (.+)")
_TO_HIT = re.compile(r"(?i)(.+?) ?([+-][0-9]{1,2})( to hit)?")
# The hyphen in AK-47 or RPG-2 is no minus, as that in sword-1 is.
_MODEL_NUMBER = re.compile(r"[A-Z]-[0-9]+$|\w-(?![1-3]$)[0-9]+$")
_FLAT_DAMAGE = re.compile(r"d[0-9]+ ?([+-] ?[0-9]+)\b")
_STRONGEST_ENCHANTMENT = 3
TAGS = ("magic", "silver")
_TAG_IN_NAME = re.compile(rf"\b({'|'.join(TAGS)})(?:al|ed)?\b ?")


def weapon_key(name: str) -> str:
    """The form in which weapons' names are compared: longbow is long bow, and claws is claw."""
    plain, plus = _without_plus(name)
    return squeezed(singular(plain)).removesuffix("s") + plus


def _without_plus(name: str) -> tuple[str, str]:
    """Splits `sword +1` or `+1 sword` into the name and the plus."""
    if first := _PLUS_FIRST.fullmatch(fold(name)):
        return first[2], first[1]
    last = _PLUS.fullmatch(fold(name))
    return (last[1], last[2]) if last and not _MODEL_NUMBER.search(name) else (name, "")


def _own(sheet: Sheet, name: str) -> Weapon | None:
    """The actor's weapon of that name, or else its enchanted one of that sort."""
    weapons = sheet.all_weapons()
    exact = (weapon for weapon in weapons if weapon_key(weapon.name) == weapon_key(name))
    sorts = [(_without_plus(name_as_a_thing(weapon))[0], weapon) for weapon in weapons]
    sorts += [(weapon.listed_as, weapon) for weapon in weapons if weapon.listed_as]
    alike = (weapon for sort, weapon in sorts if weapon_key(sort) == weapon_key(name))
    return next(exact, None) or next(alike, None)


def _only_one_of_sort(sheet: Sheet, name: str) -> Weapon | None:
    """Its `sniper rifle 2d8` for `rifle`, if it has no other rifle with dice of its own."""
    typed = (w for w in sheet.all_weapons() if not w.listed_as and _LISTED not in w.tags)
    sorts = {w for w in typed if weapon_key(head_word(w.name)) == weapon_key(name)}
    return sorts.pop() if len(sorts) == 1 else None


def listed_weapon(book: Book, name: str) -> Weapon | None:
    return next(
        (each for each in book.weapons.values() if weapon_key(each.name) == weapon_key(name)), None
    )


def _known(book: Book, sheet: Sheet, name: str) -> Weapon | None:
    if weapon := _own(sheet, name) or listed_weapon(book, name):
        return weapon
    plain_name, plus = _without_plus(name)
    own = _own(sheet, plain_name)
    plain = own if own and not _without_plus(own.name)[1] else _listed_or_alike(book, plain_name)
    if not plus:
        return plain
    return enchanted(plain, plus) if plain and plain.damage else None


def _listed_or_alike(book: Book, name: str) -> Weapon | None:
    """The listed weapon, or a silvered or magic one of a listed sort."""
    if weapon := listed_weapon(book, name):
        return weapon
    tags = _TAG_IN_NAME.findall(fold(name))
    sort = listed_weapon(book, _TAG_IN_NAME.sub("", fold(name))) if tags else None
    if sort is None:
        return None
    grip = (TWO_HANDED,) if book.hands_for(sort) > sort.hands else ()
    return replace(unlisted(sort), name=name, tags=(*unlisted(sort).tags, *tags, *grip))


def is_alike(weapon: Weapon) -> bool:
    """Whether it is a silvered or magic one of a listed sort, with that sort's dice."""
    return _LISTED in weapon.tags and bool(_TAG_IN_NAME.search(fold(weapon.name)))


def silvered_weapon(book: Book, name: str) -> Weapon | None:
    """The silver one of a listed sort that a name such as `silver spear` means, if any."""
    weapon = _known(book, Sheet(), name) if "silver" in fold(name) else None
    return weapon if weapon and is_alike(weapon) else None


def _by_other_name(book: Book, sheet: Sheet, name: str) -> Weapon | None:
    """The actor's only weapon that `bow` is short for, or the book's that `knife` stands for."""
    plain, plus = _without_plus(name)
    for alias, meant in book.system.weapon_aliases.items():
        if weapon_key(alias) == weapon_key(plain):
            return _known(book, sheet, f"{meant} {plus}".strip())
    own = {
        weapon
        for weapon in sheet.all_weapons()
        if words_of(name) <= words_of(weapon.name)
        or weapon_key(weapon.name).endswith(weapon_key(name))
    }
    if len(own) == 1 and len(weapon_key(name)) > 2:
        return own.pop()
    # What a list of gear may call it, an attack may too.
    for key in book.weapons:
        if weapon_key(plain) in map(weapon_key, book.other_names_of(key)):
            return None if own else _known(book, sheet, f"{key} {plus}".strip())
    return None


def enchanted(plain: Weapon, plus: str) -> Weapon:
    return replace(
        plain,
        name=read_name(f"{plain.name} {plus}"),
        damage=read_amount(parse_damage(plain.damage).text + plus).text,
        bonus=plain.bonus + int(plus),
        tags=(*plain.tags, "magic"),
    )


def with_listed_weapons(book: Book, sheet: Sheet) -> Sheet:
    """The sheet, with each weapon that came from a book's list as this book lists it."""
    return replace(
        sheet,
        weapons=tuple(as_listed_in(book, weapon) for weapon in sheet.weapons),
        routines=tuple(tuple(as_listed_in(book, w) for w in each) for each in sheet.routines),
    )


def as_listed_in(book: Book, weapon: Weapon) -> Weapon:
    """A weapon that came from a book's list, as this book has it."""
    plain, plus = book.weapons.get(weapon.listed_as), _without_plus(weapon.name)[1]
    if plain is None:
        return weapon
    return enchanted(plain, plus) if plus and plain.damage and plain.name != weapon.name else plain


def weapon_named(book: Book, sheet: Sheet, typed: str) -> Weapon:
    name = tidy(typed, "A weapon's name", limits.NAME)
    own = _own(sheet, name) or _only_one_of_sort(sheet, name)
    if weapon := own or _known(book, sheet, name) or _by_other_name(book, sheet, name):
        return weapon
    known = [weapon.name for weapon in (*sheet.all_weapons(), *book.weapons.values())]
    hint = suggestion(name, filter(None, known), "Pick one from the list.")
    new = "For a new one, put its dice after its name, like Frostbrand 1d8."
    raise Refusal(f"No weapon called {quoted(name)} is known. {hint} {new}")


def described(book: Book, name: str, damage: str) -> Weapon:
    """A weapon with its own dice, and the kind and qualities that its name gives away."""
    plain, plus = _without_plus(name)
    words = {weapon_key(word) for word in plain.split()}
    weapon = _listed_or_alike(book, plain) or with_qualities(Weapon(), _hints(book, plain))
    tags = {*weapon.tags, *_TAG_IN_NAME.findall(fold(plain))} - {_LISTED}
    if plus:
        tags.add("magic")
    return replace(
        weapon,
        name=name,
        damage=_typed_like(weapon, damage),
        bonus=weapon.bonus + int(plus or 0),
        tags=tuple(sorted(tags)),
        listed_as="",
        range=weapon.range or (() if weapon.kind == "melee" else _range_by_name(book, words)),
    )


def _hints(book: Book, name: str) -> list[str]:
    """The kinds and qualities that a name suggests. Melee comes last, to win in `pistol whip`."""
    words = {weapon_key(word) for word in name.split()}
    hinted = book.system.weapon_words.items()
    found = (key for key, hinting in hinted if words & {*map(weapon_key, hinting)})
    return sorted(found, key=lambda key: key == "melee")


def is_melee_by_default(book: Book, weapon: Weapon) -> bool:
    """Whether nothing in its name tells its kind, in a book that has words for melee weapons."""
    plain = _without_plus(weapon.name)[0]
    is_open = "melee" in book.system.weapon_words and weapon.kind == "melee" and bool(plain)
    return is_open and not (weapon.natural or listed_weapon(book, plain) or _hints(book, plain))


def _range_by_name(book: Book, words: set[str]) -> tuple[int, ...]:
    """The shortest range of the listed weapons that the words name, as in `elven longbow`."""
    endings = tuple(word for word in words if len(word) > 2)
    alike = (
        w.range for w in book.weapons.values() if w.range and weapon_key(w.name).endswith(endings)
    )
    return min(alike, key=max, default=())


def with_ammunition(book: Book, weapon: Weapon) -> Weapon:
    """A missile of one's own spends what the listed one in its name does, as a laser rifle does."""
    if weapon.kind == "melee" or weapon.natural or listed_weapon(book, weapon.name):
        return weapon
    words = [weapon_key(word) for word in _without_plus(weapon.name)[0].split()]
    alike = (
        each.ammunition
        for each in book.weapons.values()
        if each.kind == weapon.kind
        and (weapon_key(each.name) in words or "".join(words).endswith(weapon_key(each.name)))
    )
    usual = book.system.ammunition if weapon.kind == "ranged" else ""
    return replace(weapon, ammunition=weapon.ammunition or next(alike, usual))


def split_bonus_to_hit(
    book: Book, name: str, damage: str, as_a_stat_block: bool
) -> tuple[str, int | None]:
    """Splits off the plus of `Rapier +5 (1d8+3)`, if it is the bonus to hit and no enchantment.

    An enchantment is on a made weapon, is small, and adds to the damage too. People often leave it
    out of the dice, but a stat block does not.
    """
    parts, flat = _TO_HIT.fullmatch(name), _FLAT_DAMAGE.search(damage)
    if not parts or _MODEL_NUMBER.search(name):
        return name, None
    plus, added = int(parts[2]), int(flat[1].replace(" ", "")) if flat else 0
    is_small = 0 < abs(plus) <= _STRONGEST_ENCHANTMENT
    could_enchant = plus == added != 0 or (is_small and (plus - added <= 1 or not as_a_stat_block))
    if could_enchant and not (parts[3] or described(book, parts[1], "").natural):
        return name, None
    return parts[1], plus


def name_as_a_thing(weapon: Weapon) -> str:
    """Its name without its wielder's bonus to hit, so `Rapier +5 (1d8+3)` is a Rapier."""
    parts = weapon.whole_bonus is not None and _TO_HIT.fullmatch(weapon.name)
    return parts[1] if parts else weapon.name


def first_type(dice: str) -> str:
    """The type of a weapon's first dice, such as "[slashing]", or "" if they have none."""
    dice = parse_damage(dice or "0").text  # in which each part shows its own type
    type = re.search(r"\[[^]]+\]", dice)
    if not type or re.search("[-+]", re.sub(r"\([^()]*\)", "", dice[: type.start()])):
        return ""
    return type[0]


def _typed_like(weapon: Weapon, damage: str) -> str:
    """Typed dice, with the weapon's damage type if they have none: a longsword still slashes."""
    type = first_type(weapon.damage)
    if not type or not damage or "[" in damage:
        return damage
    # A type covers only the dice before it, and their flat modifier.
    return "+".join(part + type for part in re.split(r"\+(?=[0-9]*d[^()]*$)", damage))


def adds_to_weapon(typed: str) -> bool:
    return typed.lstrip().startswith("+")


def with_typed_damage(weapon: Weapon, typed: str) -> Weapon:
    """The weapon with these dice in place of the book's, or after a + on top of its own."""
    damage = _typed_like(weapon, read_amount(typed).text.removeprefix("+"))
    if adds_to_weapon(typed) and weapon.damage:
        return replace(weapon, damage=read_amount(f"{weapon.damage}+{damage}").text)
    tags = tuple(tag for tag in weapon.tags if tag != _LISTED)
    return replace(weapon, damage=damage, tags=tags, listed_as="")


def with_qualities(weapon: Weapon, words: list[Any]) -> Weapon:
    for word in words:
        if word in get_args(AttackKind):
            weapon = replace(weapon, kind=word)
        elif word in (*TAGS, BREAKS, TWO_HANDED):
            weapon = replace(weapon, tags=(*weapon.tags, word))
        else:
            weapon = replace(weapon, **{word: True})
    return weapon


def unlisted(weapon: Weapon) -> Weapon:
    """The weapon with the book's dice as they are now, no longer following changes to the book."""
    return (
        replace(weapon, tags=(*weapon.tags, _LISTED), listed_as="") if weapon.listed_as else weapon
    )
