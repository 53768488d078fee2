"""What a channel's characters have in common, from one encounter to the next."""

from msgspec import Struct, field

from bot.engine.model.holdings import Holding


class Session(Struct, frozen=True, omit_defaults=True, gc=False):
    """The play in which nobody gains two levels: until a night's rest or a new encounter."""

    encounter: int = 0
    # By actor's id: the level that its experience stood at before its first gain.
    levels: dict[int, int] = field(default_factory=dict)


class Party(Struct, frozen=True, omit_defaults=True, gc=False):
    """A channel's party. It names its members by `Actor.key`, since they may play elsewhere."""

    members: tuple[str, ...] = ()  # as of the last encounter that ended
    treasure: Holding = Holding()  # found, and not yet divided
    found: Holding = Holding()  # the coins and valuables found since the last division, for XP
    # The ranks of those who have gone to another channel, until a new order is given.
    ranks: dict[str, int] = field(default_factory=dict)
    session: Session | None = None  # None until experience is gained in it
