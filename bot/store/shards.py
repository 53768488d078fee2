"""Which servers are this process's."""

from msgspec import Struct


class Shards(Struct, frozen=True):
    ids: tuple[int, ...] = ()  # none: all of them
    count: int = 0

    def where(self, column: str) -> str:
        """SQL for Discord's rule. Only whole numbers go into it."""
        if not self.ids:
            return "1"
        return f"({column} >> 22) % {self.count:d} IN ({', '.join(f'{id:d}' for id in self.ids)})"
