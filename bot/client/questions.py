"""Questions that wait for their answer. They live in memory: after a restart, ask again."""

from collections.abc import Awaitable, Callable
from secrets import token_hex

from cachetools import FIFOCache
from msgspec import Struct

from bot.client.reply import Reply
from bot.engine.refusal import Question, Refusal
from bot.render.post import Button, Menu, Post, custom_id, refused
from bot.render.text import safe

Resume = Callable[[Reply, str], Awaitable[object]]

_KEPT = 500
_IN_A_MENU = 25
_IN_A_PAGE = 4 * _IN_A_MENU


class Waiting(Struct, frozen=True):
    """A question that was asked, and how to run its action again with the answer."""

    question: Question
    resume: Resume
    reply: Reply


class Questions:
    """The latest unanswered questions, each under a token that its menu carries."""

    def __init__(self) -> None:
        self._waiting = FIFOCache[str, Waiting](_KEPT)

    def pose(self, waiting: Waiting) -> Post:
        token = token_hex(6)
        self._waiting[token] = waiting
        return self.page(token, 0)

    def _get(self, token: str) -> Waiting:
        if token not in self._waiting:
            raise Refusal("That question was answered, or has lapsed. Use the command again.")
        return self._waiting[token]

    def page(self, token: str, start: int) -> Post:
        question = self._get(token).question
        choices = [(str(index), label) for index, (_, label) in enumerate(question.choices)]
        if len(choices) == 1:
            return refused(
                str(question), (Button(choices[0][1], custom_id("agree", token), style="primary"),)
            )
        controls: list[Button | Menu] = []
        for first in range(start, min(start + _IN_A_PAGE, len(choices)), _IN_A_MENU):
            part = tuple(choices[first : first + _IN_A_MENU])
            hint = f"{part[0][1]} to {part[-1][1]}" if len(choices) > _IN_A_MENU else "Choose…"
            controls.append(Menu(hint, custom_id("answer", token, first), part))
        if len(choices) > _IN_A_PAGE:
            following = start + _IN_A_PAGE if start + _IN_A_PAGE < len(choices) else 0
            controls.append(Button("More…", custom_id("more", token, following)))
        return Post([safe(str(question))], tuple(controls))

    def answer(self, token: str, index: int) -> tuple[Waiting, str]:
        """Each question is answered once, so a double click acts once."""
        waiting = self._get(token)
        del self._waiting[token]
        return waiting, waiting.question.choices[index][0]
