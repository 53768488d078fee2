"""Who is looking."""

from msgspec import Struct

from bot.engine.model.events import ActorRef
from bot.engine.model.state import Actor, Encounter


class Viewer(Struct, frozen=True):
    """A referee, a player in a seat, or by default the whole channel."""

    referee: bool = False
    seat: int = 0

    def sees(self, actor: Actor | ActorRef) -> bool:
        """Whether they know that it is there. A hidden character is seen by its own player."""
        return self.referee or not actor.hidden or 0 < self.seat == actor.seat

    def knows(self, actor: Actor) -> bool:
        """Whether they may have the actor's numbers."""
        return self.referee or actor.character

    def actors(self, encounter: Encounter) -> list[Actor]:
        return [each for each in encounter.actors.values() if not each.hidden or self.sees(each)]


PUBLIC = Viewer()
REFEREE = Viewer(referee=True)
