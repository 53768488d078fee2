"""Finds runs of labelled fields among the prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from bot.engine.parsing.statblock.formats import LABEL, field_of
from bot.engine.parsing.statblock.names import is_title, read_header
from bot.engine.parsing.statblock.sentences import wraps
from bot.engine.parsing.statblock.tidying import HEADING

# Fields of free words, in which a label is most often just a word.
SPECIALS = ("special", "special attacks", "special defences", "magic resistance")
_LISTS = {*SPECIALS, "resistances", "immunities", "vulnerabilities", "condition immunities"}
_LISTS |= {"senses", "languages", "skills", "notes"}
# No block opens with one of these, so the line above it is no monster's name.
_AFTER_A_LIST = _LISTS | {"challenge", "movement", "saving throws"}
_BETWEEN_FIELDS = " \t\n,;:.•"
_BEFORE_A_VALUE = " \t\n:.="
_FIRST_OF_A_LIST = re.compile(r"[A-Z]{2} [^,;\n]{1,20}[,;] (?=[A-Z]{2}|hp)")
_OPENERS = ("armour class", "hit dice", "hit points", "THAC0", "level")
_END_OF_A_NAME = re.compile(r": (?:Init|LV)\b")
_MARKED = re.compile(r"[:\t=]")
_VALUE = re.compile(r"\.?\s?(?:[-+\[]?[0-9½¼]|(?i:varies|variable|see |by |special))")
_SHORT_DAMAGE = re.compile(r"(?<=[,;]\s)D(?=[\s:]|[0-9]{1,2}[-d][0-9])")
_SHORT_DICE = re.compile(r"D:?\s?[0-9]{1,2}[-d][0-9]")
_OTHER_FIELDS = re.compile(r"\.?\n+(?:•?[A-Z%][\w %/.]{1,24}[:\t].{1,60}\n+)*•?")
_STRAY_LINES = re.compile(r".{0,80}\n+(?:[^§\n].{0,80}\n+){0,2}•?")
_LIST_GOES_ON = re.compile(r"(?<=[,;])\n.|\n[a-z]")
_ABBREVIATION = re.compile(r"(?<=\bft)\.|(?<=\bvs)\.")
_TRAIT = re.compile(r"(?: [A-Z][a-z]+)*(?: \([^()]*\))?\. [A-Z][a-z]* [a-z]")
_BROKEN_AFTER = re.compile(r"(?:[×+/\[]|[0-9] ?-|\b(?:or|and|to|x))\Z")
_BROKEN_BEFORE = re.compile(r"[(\[\]×/]|\+\s|[-+][0-9](?![0-9]? [a-z]{2})|(?:or|and|to|x)\s")
_GOES_ON = {
    "attacks": re.compile(r"[0-9]{1,2}\s?[×x]\s|[0-9a-z][^\n:(]{0,40}\((?:[0-9]|[a-z]{3})"),
    "saving throws": re.compile(r"(?:[0-9]{1,2}\s)?[WPBS]\s?[0-9]|[0-9]{1,2}(?: \(|$)", re.M),
}
_BEFORE_A_LABEL = re.compile(r"(?:(?!AC\b|HD\b)[^\n:]){1,80}?[,;]\s(?=THAC|MV|SV|ML|AL|XP|NA|TT)")
# An Attack Dog or a Treasure Golem.
_NAME = re.compile(
    r"(?:^|(?<=\. ))(?:Attack|Speed|Treasure|Damage|Dam|Al|Gear|Size) "
    r"(?!(?i:type|bonus|none|nil|by|varies|special|small|medium|large|resist\w+|immun\w+|vulner\w+)\b)"
    r"[A-Za-z ]{3,40}(?:$|:| -|\(AC)",
    re.MULTILINE,
)
# What a monster carries comes just before its senses.
_GEAR = re.compile(r"Gear [^\n]+\n+•?(?:Senses|Languages|CR|Challenge)\b")
_A_VERB = re.compile(r" (?:vs|versus|against|or|for|at|to|with)\b")
_MENTION = re.compile(
    r"(?:\b(?:by|per|as|on|of|with|has|have|to|its|their) |magical\s)\Z", re.IGNORECASE
)


class Run(Struct):
    """Fields that follow one another, and where they are in the text."""

    start: int
    end: int
    fields: dict[str, str]
    passed_over: list[str] = []  # the lines among them that have no known label


def find_runs(text: str) -> list[Run]:
    runs: list[Run] = []
    for run in _Scanner(text).runs():
        if runs and _carries_on(runs[-1], run, text):
            lines = (
                line.strip(_BETWEEN_FIELDS) for line in text[runs[-1].end : run.start].split("\n")
            )
            runs[-1].passed_over += (line for line in lines if re.search(r"\w", line))
            runs[-1].passed_over += run.passed_over
            runs[-1].fields |= run.fields
            runs[-1].end = run.end
        else:
            runs.append(run)
    return runs


def _carries_on(earlier: Run, later: Run, text: str) -> bool:
    """Whether two runs are one block, parted only by unknown fields such as `Size: Large`."""
    between = text[earlier.end : later.start]
    if not earlier.fields.keys().isdisjoint(later.fields):
        return False
    if _starts_a_list(text, later.start, earlier):
        return False
    both_are_lists = all(text.count("\n", run.start, run.end) for run in (earlier, later))
    if both_are_lists and _STRAY_LINES.fullmatch(between):
        return not is_title(read_header(between).name)
    return bool(_OTHER_FIELDS.fullmatch(between))


def _starts_a_list(text: str, at: int, above: Run) -> bool:
    """Whether a bullet here starts a list of abilities, below fields that have no bullets.

    A creature's kind does not count as such a field, because it is a subtitle.
    """
    if not text.endswith("•", 0, at) or above.fields.keys() == {"kind"}:
        return False
    return text.find("•", max(above.start - 1, 0), above.end) < 0


def _closing_brackets(text: str) -> dict[int, int]:
    opened, closing = [], {}
    for mark in re.finditer(r"[()]|\n\n", text):
        if mark[0] == "(":
            opened.append(mark.start())
        elif mark[0] != ")":
            opened.clear()
        elif opened:
            closing[opened.pop()] = mark.start()
    # Only square brackets may hold a blank line, as a table of scores does.
    return closing | {pair.start(): pair.end() - 1 for pair in re.finditer(r"\[[^\[\]]*\]", text)}


class _Scanner:
    """Walks a text from label to label."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.closing = _closing_brackets(text)
        self.labels = {
            label.start(): (field_of(label), label.end())
            for label in LABEL.finditer(text)
            if self._is_label(label)
        }

    def runs(self) -> Iterator[Run]:
        reached = 0
        for start, (field, end) in self.labels.items():
            if start >= reached and self._opens(start, field, end):
                run = self._run(start)
                reached = run.end
                yield run

    def _is_label(self, label: re.Match[str]) -> bool:
        """Whether the word labels a field, as in `hp 4`, and is not prose, as in `4 hp`."""
        if label[0] == "special" and self.text.endswith("+ ", 0, label.start()):
            return False
        if _MARKED.match(self.text, label.end()):
            return not _END_OF_A_NAME.match(self.text, label.end())
        if _NAME.match(self.text, label.start()) and not _GEAR.match(self.text, label.start()):
            return False
        if self._starts_a_line(label.start()) and _TRAIT.match(self.text, label.end()):
            return False
        if _MENTION.search(self.text, max(label.start() - 8, 0), label.start()):
            return False
        if _VALUE.match(self.text, label.end()):
            return True
        before = self.text[max(label.start() - 2, 0) : label.start()]
        if field_of(label) == "hit dice" and before.strip().isdigit():
            return False
        if field_of(label) == "hit points":
            return not before or before.endswith("\n")
        if not label[0].islower():
            return True
        return before in (", ", "; ") and not _A_VERB.match(self.text, label.end())

    def _opens(self, start: int, field: str, end: int) -> bool:
        if _MARKED.match(self.text, end):
            # In `Cursed Treasure: HD 3`, a label with no value is the end of a name.
            following = self.labels.get(self._skip(end, ": "))
            return not following or following[0] == field
        if self._starts_a_line(start):
            return field in _OPENERS or not self.text[start].islower()
        if _FIRST_OF_A_LIST.match(self.text, start):
            return True
        return field in _OPENERS and bool(_VALUE.match(self.text, end))

    def _starts_a_line(self, at: int) -> bool:
        return at == 0 or self.text[at - 1] in "\n•"

    def _run(self, start: int) -> Run:
        run = Run(start, start, {})
        at, field = start, ""
        while (label := self._label_at(at, field)) and label[0] not in run.fields:
            field, after = label
            value, run.end = self._value(after, field)
            run.fields[field] = " ".join(self.text[value : run.end].split()).strip(",;• ")
            if field in SPECIALS:
                # Its label speaks for all of its words, but a further line may not be one of them.
                lines = self.text[value : run.end].strip().split("\n")
                run.passed_over += (b for a, b in pairwise(lines) if b and not wraps(a, b))
            if self.text.startswith(".\n", run.end):
                break
            at = self._skip(run.end, _BETWEEN_FIELDS)
            if _starts_a_list(self.text, at, run):
                break
        return run

    def _value(self, after: int, field: str) -> tuple[int, int]:
        """Where the value starts and ends. It may open with its own label: `Armor Class: AC 5`."""
        start = self._skip(after, _BEFORE_A_VALUE)
        if self.text.startswith(HEADING, start):
            empty = self._skip(after, ":")
            return empty, empty
        again, end = self.labels.get(start, ("", start))
        if again != field or "\n" in self.text[after:start]:
            return start, self._end_of_value(start, field)
        return end if _VALUE.match(self.text, end) else start, self._end_of_value(end, field)

    def _label_at(self, at: int, field: str) -> tuple[str, int] | None:
        # Anywhere else, a lone D is the save against death.
        after_thac0 = field == "THAC0" and _SHORT_DICE.match(self.text, at)
        if (field == "attacks" or after_thac0) and _SHORT_DAMAGE.match(self.text, at):
            return "damage", at + 1
        label = self.labels.get(at)
        if label and field in SPECIALS and not self._is_set_apart(at, label[1]):
            return None
        return label

    def _is_set_apart(self, start: int, end: int) -> bool:
        if _MARKED.match(self.text, end):
            return True
        label, before = self.text[start:end], self.text[max(start - 2, 0) : start]
        if label.isupper() and before == ", ":
            return True
        return not label.islower() and (before == "; " or self._starts_a_line(start))

    def _skip(self, at: int, characters: str) -> int:
        while at < len(self.text) and self.text[at] in characters:
            at += 1
        return at

    def _end_of_value(self, at: int, field: str) -> int:
        while at < len(self.text) and not self._ends_value(at, field):
            at = self.closing.get(at, at) + 1
        return at

    def _ends_value(self, at: int, field: str) -> bool:
        match self.text[at]:
            case ")" | "]":
                return True
            case ".":
                goes_on = self.text[at + 1 : at + 2].isalnum() or _ABBREVIATION.match(self.text, at)
                return not goes_on
            case "\n":
                return not self._is_broken_line(at, field)
        return self._label_at(at, field) is not None

    def _list_goes_on(self, at: int) -> bool:
        if _LIST_GOES_ON.match(self.text, at):
            return True
        two_lines_down, _ = self.labels.get(self.text.find("\n", at + 1) + 1, ("", 0))
        return at + 1 not in self.labels and two_lines_down in _AFTER_A_LIST

    def _is_broken_line(self, at: int, field: str) -> bool:
        if field in _LISTS and self._list_goes_on(at):
            return True
        openings = (_BROKEN_BEFORE, _BEFORE_A_LABEL, _GOES_ON.get(field, _BROKEN_BEFORE))
        return bool(_BROKEN_AFTER.search(self.text, max(at - 4, 0), at)) or any(
            opening.match(self.text, at + 1) for opening in openings
        )
