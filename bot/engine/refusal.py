"""The ways in which the bot says no."""

from collections.abc import Iterable, Sequence


class Refusal(Exception):
    """Nothing changed. The message is plain text that names the cause and what to do instead.

    It may quote what the user typed, so it is escaped whole before it is shown.
    """


class Question(Refusal):
    """A refusal that one choice would lift. The action runs again with the chosen value."""

    def __init__(self, message: str, choices: Sequence[tuple[str, str]]) -> None:
        super().__init__(message)
        self.choices = choices  # (value, label)
        self.channels: dict[str, int] = {}  # by value, one whose name is to follow the label
        self.lapsed: list[str] = []  # earlier answers to it, which are no longer among its choices
        self.assumed: list[str] = []  # answers that the action took for granted before it asked

    def standing(self, answers: Iterable[str]) -> tuple[str, ...]:
        """The answers to keep. A lapsed one could fit again, and win over a newer one."""
        return (*(answer for answer in answers if answer not in self.lapsed), *self.assumed)


class NotYours(Refusal):
    """A stranger's try at a reroll, which a reaction passes over in silence."""


def quoted(typed: str) -> str:
    """What the user typed, short enough to sit inside a refusal."""
    text = " ".join(typed.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(words: Iterable[str], last: str = "and", most: int = 40) -> str:
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
