"""Splits a key into rooms, and tells their headings from titles, levels and sub-headings."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field

from bot.engine import limits
from bot.engine.parsing.room_numbers import LEVEL, LIKE_A_ROOM, NUMBER, number_of
from bot.engine.parsing.rooms.labels import label_in, labels_of
from bot.engine.parsing.rooms.markdown import NO_BULLET, Line, lines_of, plain
from bot.engine.text import fold

_FRONT_MATTER = re.compile(
    r"(?s)\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'-][^\n]*[:=])(.*?)\n\1[ \t]*(?:\n|$)"
)
_TITLE = re.compile(r"(?m)^title ?[:=] ?[\"']?([^\n\"]+?)[\"']?$")
_MATTER = re.compile(
    r"(?i)(?:the )?(?:background|introduction|overview|summary|history|hooks?|rumou?rs|factions"
    r"|appendix|bestiary|credits|contents|maps?|key|keyed|rooms|areas|npcs?|stats?|stat blocks"
    r"|(?:final|closing) (?:thoughts|words|notes|remarks)|conclusions?|afterword|epilogue|comments"
    r"|(?:design|designer's|author's|playtest) notes|acknowledge?ments|licen[cs]e|aftermath"
    r"|general (?:features|notes)|new monsters|(?:wandering|random) \w+)(?:$|[:.(]| [0-9A-Z]\b| \()"
)
_FACET = re.compile(r"(?i)(?:description|exits?|doors?|features?|tactics|development|actions)$")
_MODULE_CODE = re.compile(r"[A-Z]{1,3}[0-9]{1,2}\b")
_BELOW_ALL = 7  # the level of a numbered line that serves as a heading


class Section(Struct):
    """A heading, with all that lies beneath it: the lines from `start` up to `stop`."""

    name: str
    level: int
    start: int
    stop: int = 0
    lead_in: str = ""  # what followed its name on the same line
    children: list["Section"] = field(default_factory=list)


class Passage(Struct, frozen=True):
    """The Markdown under one heading, up to the next room."""

    name: str
    text: str
    within: str = ""  # the heading above it


class Outline(Struct):
    """A key's title, its rooms, and all that is in no room."""

    title: str
    rooms: list[Passage] = field(default_factory=list)
    others: list[Passage] = field(default_factory=list)


def read_outline(text: str) -> Outline:
    text, title = "\n".join(text.splitlines()), ""
    if front := _FRONT_MATTER.match(text):
        text, titled = text[front.end() :], _TITLE.search(front[2])
        title = titled[1] if titled else ""
    return _Reader(text).read(title)


class _Reader:
    """Decides which of a key's headings are rooms."""

    def __init__(self, text: str) -> None:
        self._raws, self._lines = text.split("\n"), lines_of(text)
        self._sections = list(self._headings())
        self._root = _nested(self._sections, len(self._lines))
        tops = self._root.children
        self._top = tops[0] if len(tops) == 1 and self._is_title(tops[0]) else None
        self._numbered_levels = {each.level for each in self._sections if _is_keyed(each)}
        # Rooms with no numbers are at the first level where something is written as a room is.
        possible = [each for each in self._sections if self._may_be_room(each)]
        marked = [each.level for each in possible if self._is_marked(each)]
        self._room_level = min(marked or [max((each.level for each in possible), default=0)])

    def _headings(self) -> Iterator[Section]:
        """The key's headings. If none is numbered, lines that start with a room's number count too.

        If a label comes before the first of those, they are only a list inside a room.
        """
        marked = [line for line in self._lines if line.heading and not line.quoted]
        below_title = (
            marked[1:] if marked and _is_coded(marked[0].text, marked[0].heading) else marked
        )
        bold = not any(number_of(line.text)[0] for line in below_title)
        has_begun = False
        for at, line in enumerate(self._lines):
            bold = bold and (has_begun or not _is_labelled(line))
            if line.quoted or not line.text:
                continue
            if line.heading:
                yield Section(line.text, line.heading, at + 1)
            elif bold and (name := _name_in_a_paragraph(line, plain_too=len(marked) <= 1)):
                rest, has_begun = plain(line.source).partition(name)[2].lstrip(".:-–— "), True
                yield Section(name.rstrip(".: "), _BELOW_ALL, at + 1, lead_in=rest)

    def _is_title(self, section: Section) -> bool:
        has_rooms = not all(map(_is_facet, section.children))
        is_coded = _is_coded(section.name, section.level) and not _has_lettered(section)
        keyed = any(map(_is_keyed, _beneath(section))) and (is_coded or not _is_keyed(section))
        own = self._lines[section.start : section.children[0].start - 1] if has_rooms else []
        return has_rooms and (keyed or not (_is_keyed(section) or any(map(_is_labelled, own))))

    def _may_be_room(self, section: Section) -> bool:
        is_level = LEVEL.match(section.name) and (section.children or not self._is_marked(section))
        is_matter = _MATTER.match(section.name) or _is_facet(section)
        return not (section is self._top or is_level or is_matter)

    def _is_marked(self, section: Section) -> bool:
        """Whether it has words to read aloud, or a label, of its own."""
        stop = next((c.start - 1 for c in section.children if not _is_facet(c)), section.stop)
        return any(line.quoted or _is_labelled(line) for line in self._lines[section.start : stop])

    def _is_room(self, section: Section) -> bool:
        has_rooms = any(_is_keyed(each, section) for each in _beneath(section))
        if not self._may_be_room(section):
            return False
        if number_of(section.name)[0] and not has_rooms:
            return True
        if has_rooms:
            return _is_keyed(section) and (self._is_marked(section) or _has_lettered(section))
        if self._numbered_levels:
            return section.level in self._numbered_levels or self._is_marked(section)
        return section.level >= self._room_level or self._is_marked(section)

    def read(self, title: str) -> Outline:
        outline = Outline(title or (self._top.name if self._top else ""))
        self._sort(self._root, "", False, outline)
        return outline

    def _sort(self, section: Section, within: str, is_room: bool, outline: Outline) -> None:
        """Files a section and those beneath it. A room keeps its unnumbered sub-sections."""
        apart = [c for c in section.children if not is_room or _holds_a_room(c, section)]
        starts = [section.start, *(child.stop for child in apart)]
        stops = [*(child.start - 1 for child in apart), section.stop]
        own = [raw for a, b in zip(starts, stops, strict=True) for raw in self._raws[a:b]]
        text = "\n".join([section.lead_in, *own]).strip("\n")
        (outline.rooms if is_room else outline.others).append(Passage(section.name, text, within))
        is_matter = not is_room and bool(_MATTER.match(section.name) or _is_facet(section))
        for child in apart:
            # The headings of an appendix are its monsters, unless they are written as rooms are.
            is_entry = is_matter and not (_is_keyed(child) or self._is_marked(child))
            self._sort(child, section.name, not is_entry and self._is_room(child), outline)


def _is_coded(heading: str, level: int) -> bool:
    """Whether it may be a module's title, such as `B2 The Keep`, whose code is no room's number."""
    return level == 1 and bool(_MODULE_CODE.match(heading))


def _name_in_a_paragraph(line: Line, plain_too: bool) -> str:
    """The name in `**3. Guard room.** Four goblins…`, or in the same without the bold."""
    plain_too = plain_too or bool(LIKE_A_ROOM.match(line.source))
    if line.indent not in (NO_BULLET, 0) or not (line.lead or plain_too):
        return ""
    whole = plain(line.source)
    found = NUMBER.match(whole)
    if not (found and whole[0].isalnum() and (found["word"] or found["mark"] in (".", ")"))):
        return ""
    if not re.search("[0-9]", found["number"]) or (line.indent == 0 and not plain_too):
        return ""
    if line.lead and len(line.lead) > found.end():
        return whole[: whole.find(line.lead) + len(line.lead)]
    return whole[: found.end()] + re.split(r"[.:](?: |$)", whole[found.end() :], maxsplit=1)[0]


def _nested(sections: list[Section], lines: int) -> Section:
    path = [Section("", 0, 0, lines)]
    for section in sections:
        while path[-1].level >= section.level:
            path.pop().stop = section.start - 1
        section.stop = lines
        path[-1].children.append(section)
        path.append(section)
    return path[0]


def _beneath(section: Section) -> Iterator[Section]:
    for child in section.children:
        yield child
        yield from _beneath(child)


def _is_keyed(section: Section, parent: Section | None = None) -> bool:
    """Whether it has a room's number. Inside a room, `4 Goblins` is a count."""
    found = None if LEVEL.match(section.name) else NUMBER.match(section.name)
    if not found:
        return False
    in_a_room = parent is not None and bool(number_of(parent.name)[0])
    is_count = found["mark"] is None and re.fullmatch(r"[0-9]+(?:x|d[0-9]+)?", found["number"])
    return not (in_a_room and (is_count or found["number"].isalpha()) and not found["word"])


def _has_lettered(section: Section) -> bool:
    """Whether it is a room such as 3, with a 3a beneath it."""
    number = number_of(section.name)[0]
    return any(number_of(child.name)[0][:-1] == number for child in section.children)


def _holds_a_room(section: Section, parent: Section) -> bool:
    return any(_is_keyed(each, parent) for each in (section, *_beneath(section)))


def _is_facet(section: Section) -> bool:
    """Whether it is a heading that any room might have, such as Treasure."""
    label = label_in(section.name)
    is_place = label and label.kind == "trap" and " " in section.name.partition(":")[0]
    return bool((label and not is_place) or _FACET.match(section.name))


def _is_labelled(line: Line) -> bool:
    return any(label.kind != "note" for label in labels_of(line))


def unique_names(rooms: list[Passage]) -> list[str]:
    """Each room's name, short enough. Namesakes get their level's heading, or else a number."""
    counts = Counter(fold(short(room.name)) for room in rooms)
    seen: Counter[str] = Counter()
    names = []
    for room in rooms:
        name = short(room.name)
        if counts[fold(name)] > 1 and room.within:
            name = f"{name} ({short(room.within, 24)})"
        seen[fold(name)] += 1
        names.append(name if seen[fold(name)] == 1 else f"{name} ({seen[fold(name)]})")
    return names


def short(name: str, most: int = limits.NAME) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
