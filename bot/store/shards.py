"""Which servers are this process's."""

from msgspec import Struct


class Shards(Struct, frozen=True):
    """The shards that a process runs, out of the `count` that Discord divides servers into."""

    ids: tuple[int, ...] = ()  # none: all of them
    count: int = 0

    def where(self, column: str) -> str:
        """An SQL condition: the server id in `column` belongs to one of these shards."""
        if not self.ids:
            return "1"
        return f"({column} >> 22) % {self.count:d} IN ({', '.join(f'{id:d}' for id in self.ids)})"
