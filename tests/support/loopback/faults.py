"""Rules that make chosen requests slow, lost or refused."""

from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(eq=False)
class Rule:
    """`method` and `path` are globs. With `after`, the request takes effect before the fault."""

    method: str
    path: str
    times: int | None = 1
    after: bool = False
    seconds: float = 0
    drop: bool = False
    refusal: tuple | None = None
    hits: int = 0

    def matches(self, method, path):
        spent = self.times is not None and self.hits >= self.times
        return not spent and fnmatchcase(method, self.method) and fnmatchcase(path, self.path)


class Faults:
    def __init__(self):
        self.rules = []

    def delay(self, method, path, seconds, *, times=1, after=False):
        return self._add(Rule(method, path, times, after, seconds=seconds))

    def drop(self, method, path, *, times=1, after=False):
        return self._add(Rule(method, path, times, after, drop=True))

    def refuse(self, method, path, *, status=None, code=0, retry_after=0.05, times=1, after=False):
        return self._add(Rule(method, path, times, after, refusal=(code, status, retry_after)))

    def clear(self):
        self.rules.clear()

    def take(self, method, path):
        for rule in self.rules:
            if rule.matches(method, path):
                rule.hits += 1
                return rule
        return None

    def _add(self, rule):
        self.rules.append(rule)
        return rule
