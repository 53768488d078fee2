"""Reads who is in a room: `4 Goblins (hp 3, 4, 5, 2), Ogre; at 40 ft`, or a stat block."""

import re
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.parsing.brackets import masked, outside, split
from bot.engine.parsing.lengths import FEET, YARDS
from bot.engine.parsing.rooms.blocks import STATS
from bot.engine.parsing.rooms.counts import (
    AMOUNT,
    COUNT,
    SPELLED,
    read_count,
    spelled_number,
)
from bot.engine.parsing.rooms.groups import (
    HIT_POINTS,
    Group,
    with_count_and_points,
    with_points_bracketed,
    with_points_of,
)
from bot.engine.parsing.rooms.inline import set_apart
from bot.engine.parsing.rooms.markdown import plain
from bot.engine.parsing.rooms.monster_names import MonsterNames, kind_of
from bot.engine.parsing.rooms.provisos import DEPENDS, has_proviso
from bot.engine.parsing.rooms.words import says_none, unaccounted
from bot.engine.parsing.statblock.printed import StatBlock, Unreadable
from bot.engine.parsing.statblock.reading import read_blocks
from bot.engine.refusal import Refusal
from bot.engine.text import FEET_IN_A_YARD, fold, singular, titled

_COUNT_FIRST = re.compile(rf"(?i)({COUNT})(?: ?[x×:])? (?=[^\W\d])")
_COUNT_LAST = re.compile(rf"(?i)(?:(?: x| ?×|:) ?({AMOUNT})| ?\([x×]? ?({AMOUNT})\))(?= |$)")
_COUNT_AFTER = re.compile(r"(?i)(?<=[a-z])(?: x| ?[×:(]| ) ?d?[0-9]")
_HIT_DICE = re.compile(
    r"(?i)(?:, |(?<=[( ]))(?:(?<!hp )([0-9]{1,2})\*{0,3} ?HD|HD:? ?([0-9]{1,2})\*{0,3})"
    r"(?=[,;)]| \(hp|$)"
)
# As in `7 HD Hydra` and `two 7-HD hydras`. After `hp`, the number is the hit points.
_SIZE_FIRST = re.compile(r"(?i)(?<![\w+-])(?<!hp )([0-9]{1,2})\*{0,3}[ -]?HD ([^\W\d][\w' -]*)")
# Words before a name that leave it the same monster, as `giant` and `dead` do not.
_DESCRIBED = re.compile(
    r"(?i)^(?:young|adult|old|hungry|starving|angry|bored|drunk|drunken|sleeping|wary) "
)
_LENGTH = rf"([0-9]{{1,4}}) ?(?:({FEET})|{YARDS})"
_DISTANCE = re.compile(
    rf"(?i)(?:(?:\bat|\bdistance:?|@) ?{_LENGTH}(?: away| off)?|(?:about )?{_LENGTH} "
    r"(?:away|off|distant|from the (?:door|entrance|party))\b"
    rf"|(?:^|(?<=[;,] )){_LENGTH}$)"
)
_BETWEEN = re.compile(r"(?i)[,;]? (?:and|plus|led by|[&+]) |[,;]|\.(?= |$)")
_SENTENCES = re.compile(r"\. (?=[A-Z])")
_OPENING = re.compile(
    r"(?i)^(?:(?:t?here|inside) (?:is|are)|there's|the room (?:holds|contains)"
    r"|(?:he|she|it|they) (?:is|are) (?:attended|guarded|accompanied|served) by) "
)
_IS_A = re.compile(r"^(?!One|Each|Every|No)([A-Z][\w'’-]*(?: [\w'’-]+){0,3}) is (an? [^,;]+)$")
_NO_NAME = re.compile(r" [0-9]+ |(?: \S+){6}")
# A room's key names its monsters itself.
_NEEDLESS = re.compile(r"Took .* for its name")
_RUN_TOGETHER = "To bring them too, start a new line with Monsters:"
_TOO_MANY = f"A room has {limits.ROOM_GROUPS} groups of monsters at most."
_BARE = "It comes with no armour class or attacks. Write them in its stat block."
_ONLY_A_NOTE = "It is only a note, and changes nothing."


class Monsters(Struct):
    """What a room's lines said of its monsters, and each thing that could not be read, and why."""

    groups: list[Group] = field(default_factory=list)
    feet: int | None = None
    unread: list[tuple[str, str]] = field(default_factory=list)


def blocks_in(text: str) -> list[StatBlock | Unreadable]:
    """The stat blocks of creatures. A door with an armour class and hit points is not one."""
    try:
        blocks = read_blocks(set_apart(text).text)
    except Refusal:
        return []
    return [b for b in blocks if isinstance(b, Unreadable) or b.routines or b.level is not None]


class MonsterReader:
    """Reads one room's monsters. `is_known` tests a name against the saves and the bestiary.

    `elsewhere` has the key's other stat blocks, by kind. They win over the bestiary's.
    """

    def __init__(self, is_known: Callable[[str], bool], elsewhere: Mapping[str, StatBlock]) -> None:
        self.names = MonsterNames(is_known, elsewhere)
        self._printed: list[Group] = []
        self._found = Monsters()

    def read(self, blocks: list[str], lines: list[str], distances: list[str]) -> Monsters:
        """Reads blocks and lines. A block that a line names only supplies that group's numbers."""
        found = self._found
        for text in blocks:
            self._printed += self._from_blocks(text)
        self._printed = [self._as_called(group, lines) for group in self._printed]
        self.names.own = {kind_of(g.name): g.block for g in self._printed if g.block}
        for line in lines:
            self._read_line(line)
        for line in distances:
            if self._without_distance(f"at {line}").strip(". "):
                found.unread.append((line, "Write a distance like 40 ft."))
        named = {kind_of(group.name) for group in found.groups}
        found.groups += (group for group in self._printed if kind_of(group.name) not in named)
        return found

    def _as_called(self, group: Group, lines: list[str]) -> Group:
        """`Mirabel (a vampire)` as `Mirabel`, if a line says so and can mean no other monster."""
        name = outside(group.name).strip()
        if not group.block or name == group.name or not self.names.is_free(name):
            return group
        namesakes = sum(kind_of(outside(g.name).strip()) == kind_of(name) for g in self._printed)
        if namesakes > 1 or not any(kind_of(name) in fold(line) for line in lines):
            return group
        return replace(group, name=name, block=replace(group.block, name=name))

    def _from_blocks(self, text: str) -> Iterator[Group]:
        blocks, shown, around = blocks_in(text), plain(text), set_apart(text).around
        if blocks and has_proviso(around):
            self._found.unread.append((shown, DEPENDS))
            return
        if not blocks:
            self._found.unread.append((shown, "It is not a whole stat block, so it is a note."))
        for block in blocks:
            if isinstance(block, Unreadable):
                self._found.unread.append((shown, block.why))
                continue
            if _NO_NAME.search(block.name):
                self._found.unread.append((shown, "Start its line with its number and its name."))
                continue
            name = re.sub(r"(?i)^(?:an?|one|the(?= (?-i:[a-z]))) ", "", block.name)
            before = re.search(rf"(?i)\b({AMOUNT})(?: ?[x×])? {re.escape(name)}", shown)
            count = str(block.number)
            if before and not block.each_hp:
                count = self._checked(before[1], shown)
            elif count == "1" and singular(name) != name and " " not in name:
                self._found.unread.append((shown, "It does not say how many, so it brings one."))
            self._found.unread += ((shown, why) for why in block.left_out if "hit points" in why)
            if block.ac is None and not block.routines:
                self._found.unread.append((shown, _BARE))
            name = name if count == "1" else singular(name)
            name = titled(name)
            left_out = tuple(why for why in block.left_out if not _NEEDLESS.match(why))
            # The description around a block is among the room's notes.
            leftovers = tuple(each for each in block.leftovers if each.place or each.weight > 1)
            block = replace(block, name=name, left_out=left_out, leftovers=leftovers)
            yield Group(name, count, block.each_hp, block, remark=around)

    def _from_line(self, text: str) -> list[Group]:
        """The stat blocks on a line of monsters. Any other words on it are reported as unread."""
        groups = list(self._from_blocks(text))
        remarks = (group.remark for group in groups if unaccounted(group.remark))
        self._found.unread += ((remark, _ONLY_A_NOTE) for remark in remarks)
        return groups

    def _checked(self, count: str, shown: str) -> str:
        try:
            return read_count(count)
        except Refusal as refusal:
            self._found.unread.append((shown, f"{refusal} It brings one."))
            return "1"

    def _without_distance(self, text: str) -> str:
        for found in _DISTANCE.finditer(text):
            number, in_feet = next(p for p in zip(*[iter(found.groups())] * 2, strict=True) if p[0])
            feet = int(number) * (1 if in_feet else FEET_IN_A_YARD)
            if self._found.feet not in (None, feet):
                why = f"A room has one distance, so all come at {self._found.feet} ft."
                self._found.unread.append((found[0], why))
            else:
                self._found.feet = feet
        return _DISTANCE.sub("", text)

    def _read_line(self, line: str) -> None:
        text = self._without_distance(SPELLED.sub(_length_in_digits, line)).replace("()", "")
        text = _SIZE_FIRST.sub(self._size_last, _HIT_DICE.sub(self._bracketed_size, text))
        if STATS.search(outside(text)):
            self._found.groups += self._from_line(text.rstrip(",; "))
            self._found.unread += ((each, _RUN_TOGETHER) for each in self.named_in(text))
            return
        for sentence in split(with_points_bracketed(text), _SENTENCES):
            self._read_sentence(sentence)

    def _bracketed_size(self, size: re.Match[str]) -> str:
        """`Red Dragon, 7 HD` as `Red Dragon (7 HD)`, unless it may be part of a stat block."""
        line = size.string
        is_bare = masked(line)[size.end() - 1] != "\0" and len(STATS.findall(line)) == 1
        if not is_bare or not self.names.kinds_in(line[: size.start()]) or _has_attacks(line):
            return size[0]
        return f" ({size[1] or size[2]} HD)"

    def _size_last(self, size: re.Match[str]) -> str:
        """`7 HD Hydra` as `Hydra (7 HD)`, if there is such a monster."""
        name = self.names.name_in(size[2].strip())
        if not self.names.kind(name):
            return size[0]
        rest = _SIZE_FIRST.sub(self._size_last, size[2][len(name) :])
        return f"{name} ({size[1]} HD){rest}"

    def is_usual(self, block: StatBlock) -> bool:
        """Whether it is only some numbers beside a known name, as in `Ogre (HD 6, hp 30)`."""
        return not block.routines and bool(self.names.kind(_DESCRIBED.sub("", block.name)))

    def _read_sentence(self, sentence: str) -> None:
        """Reads its groups, unless a proviso may cover them all, as in `At night, 8 orcs`."""
        pieces = split(_OPENING.sub("", sentence), _BETWEEN)
        if any(has_proviso(piece) and not self._starts_with_one(piece) for piece in pieces):
            self._found.unread.append((sentence, DEPENDS))
            return
        while pieces:
            if len(self._found.groups) + len(self._found.unread) >= limits.ROOM_GROUPS:
                self._found.unread.append((", ".join(pieces), _TOO_MANY))
                return
            piece, *pieces = pieces
            # The bestiary prints some names as `Rat, Giant`.
            if pieces and not _COUNT_FIRST.match(pieces[0]) and self._names_one(piece, pieces[0]):
                piece = f"{piece}, {pieces.pop(0)}"
            try:
                self._found.groups += [] if says_none(piece) else self._read_piece(piece)
            except Refusal as refusal:
                self._found.unread.append((piece, str(refusal)))

    def _starts_with_one(self, piece: str) -> bool:
        name = outside(_COUNT_LAST.sub("", piece)).strip()
        return bool(_COUNT_FIRST.match(piece) or self.names.kind(self.names.name_in(name)))

    def _names_one(self, piece: str, following: str) -> bool:
        name = outside(f"{_COUNT_FIRST.sub('', piece, count=1)}, {following}")
        return "(" not in piece and bool(self.names.kind(_COUNT_LAST.sub("", name)))

    def _read_piece(self, piece: str) -> list[Group]:
        alias = _IS_A.match(piece)
        if alias and not self.names.kinds_in(alias[1]) and any(self.named_in(alias[2])):
            piece = f"{alias[2]} ({alias[1]})"  # as in `The statue is a gargoyle`, which hides it
        size = _HIT_DICE.search(piece) if len(STATS.findall(piece)) == 1 else None
        text = piece[: size.start()] + piece[size.end() :] if size else piece
        points = HIT_POINTS.search(text)
        text = text.replace(points[0], " ") if points else text
        written, text = _split_count(text)
        whole, name, kind = self._monster_in(text, written)
        is_whole = not kind or self._prints_block(piece, kind)
        if STATS.search(text) or (size and is_whole):
            if is_whole or _has_attacks(piece):
                return self._from_line(piece)
            self._found.unread.append((piece, f"Only its hit points change the usual {kind}."))
        if not kind:
            raise Refusal("It starts with no monster that I know. Write 2 Orcs, or a stat block.")
        if not points and re.search(r"(?i)\bhps?\b", text):
            raise Refusal("Write its hit points like (hp 3, 4, 5).")
        remark = _remark(text.replace(name, "", 1))
        group = Group(kind, block=self.names.block(kind), remark=remark)
        group = with_count_and_points(group, written, fold(name) != fold(kind), points)
        self._note_unread(whole[len(name) :], remark)
        own = self.names.own.get(kind_of(kind))
        if own and own.each_hp and not points:
            group = with_points_of(own, group)
        hit_dice = int(size[1] or size[2]) if size else 0
        return [replace(group, hit_dice=hit_dice, is_borrowed=bool(group.block and not own))]

    def _prints_block(self, piece: str, kind: str) -> bool:
        """Whether the key's stat block for this kind has no more than the piece itself prints."""
        block = None if kind_of(kind) in self.names.own else self.names.block(kind)
        if not block or block.routines or not STATS.search(piece):
            return False
        printed = (each for each in blocks_in(piece) if isinstance(each, StatBlock))
        return any((each.ac, each.level) == (block.ac, block.level) for each in printed)

    def _monster_in(self, text: str, count: str) -> tuple[str, str, str]:
        """The words that start with a monster's name, that name, and its kind if that is known."""
        whole = outside(text).strip()
        if not self.names.kind(self.names.name_in(whole)):
            whole = _DESCRIBED.sub("", whole)
        name = self.names.name_in(whole)
        kind = self.names.kind(name)
        is_several = count and read_count(count) != "1"
        if is_several and fold(name) == fold(kind) and re.match(r" \w+s\b", whole[len(name) :]):
            kind = ""  # 3 goblin skeletons are no goblins
        return whole, name, kind

    def _note_unread(self, after_name: str, remark: str) -> None:
        if rest := next(self.named_in(after_name), None):
            self._found.unread.append((rest, _RUN_TOGETHER))
        if remark and remark != rest and not STATS.search(remark):
            self._found.unread.append((remark, _ONLY_A_NOTE))

    def named_in(self, prose: str) -> Iterator[str]:
        """Each count and name of a monster in a sentence, unless the room has such monsters."""
        return (words for words, kind in self.names.counted_in(prose) if not self._has(kind))

    def is_counted_in(self, note: str) -> bool:
        """Whether the note counts some monster. `A goblin` does not, if the room has goblins."""
        for words, kind in self.names.counted_in(note):
            if not (re.match(r"(?i)an? (?!pair|couple|dozen)", words) and self._has(kind)):
                return True
        before = (note[: last.start()].split()[-2:] for last in _COUNT_AFTER.finditer(note))
        return any(self.names.kind(" ".join(words[at:])) for words in before for at in (0, 1))

    def _has(self, name: str) -> bool:
        return any(kind_of(name) == kind_of(group.name) for group in self._found.groups)


def _split_count(text: str) -> tuple[str, str]:
    """The count that is written before or after a monster, if any, and the rest of the text."""
    if first := _COUNT_FIRST.match(text):
        return first[1], text[first.end() :]
    if last := _COUNT_LAST.search(text):
        return last[1] or last[2], text.replace(last[0], "")
    return "", text


def _remark(text: str) -> str:
    """The words beside a monster's name, if they say more. It refuses any that set a proviso."""
    remark = " ".join(re.findall(r"[\w%'’?-]+", text))
    if has_proviso(remark):
        raise Refusal(DEPENDS)
    return remark if unaccounted(remark) else ""


def _has_attacks(text: str) -> bool:
    return any(isinstance(block, StatBlock) and block.routines for block in blocks_in(text))


def _length_in_digits(found: re.Match[str]) -> str:
    return f"{spelled_number(found[1])} " if fold(found[2]) in ("feet", "yards") else found[0]
