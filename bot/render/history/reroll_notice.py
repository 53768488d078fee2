"""The line that tells a table of a reroll or reaction whose post is out of sight."""

from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile

from bot.engine.model.events import Event, Joined
from bot.engine.model.record import Record, events_in
from bot.engine.views.events import visible_events
from bot.render.core.post import DIE, Colour, Post
from bot.render.core.text import clipped, inline, is_subtext, struck
from bot.render.posts.narration import Narration
from bot.render.posts.records import RecordRenderer

_MOST_LINES = 6
_MOST_CORRECTIONS = 5
_LONGEST_LINE = 300


def reroll_notice(renderer: RecordRenderer, reroll: Record, replaced: Record, link: str) -> Post:
    """Who did it, a link, its results from the first new one on, and how its actors stand.

    If it has only taken results away, those are shown struck out.
    """
    before, now = _results(renderer, replaced.events()), _results(renderer, reroll.events())
    own = _results(renderer, events_in(reroll.own_outcomes()))
    # A line of `own` can be missing from `now`: without its spell's heading, it names the spell.
    new = list(dropwhile(lambda line: 0 < now[line] <= before[line], own)) if now - before else []
    changed = new or [struck(line) for line in before if line not in now]
    if len(changed) > _MOST_LINES + 1:
        changed[_MOST_LINES:] = ["… and more, in that post"]
    stands = [e for e in reroll.events() if isinstance(e, Joined) and e.how == "stands"]
    corrections = _results(renderer, stands[:_MOST_CORRECTIONS])
    changed += [line for line in corrections if line not in changed]
    who, post = renderer.mention(reroll.seat), f"[an earlier post]({link})"
    said = f"{who} answered a hit in {post}" if reroll.reaction else f"{DIE} {who} rerolled {post}"
    if not changed:
        return Post([f"{said}, and its outcome stands."], colour=Colour.PLAY)
    return Post([said, *(clipped(line, _LONGEST_LINE) for line in changed)], colour=Colour.PLAY)


def _results(renderer: RecordRenderer, events: Iterable[Event]) -> Counter[str]:
    """The lines for these events, with one for each save, and no headings or small print."""
    narration = Narration(renderer.mention, saves_apart=True)
    narration.add(visible_events(renderer.viewer, events))
    lines = filter(None, narration.lines())
    return Counter(inline(line) for line in lines if not (is_subtext(line) or line[0] == "#"))
