"""What is read out of an encounter's history: the log, the export, the recap and recent secrets."""

from collections.abc import AsyncIterator

from bot.engine import limits
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.stored.events import LogEntry, Tally
from bot.engine.table import exports
from bot.engine.table.recap import Recap
from bot.engine.viewer import REFEREE
from bot.render import listings
from bot.render.logs import LogFile, entries_of
from bot.render.post import Post
from bot.render.scene import Scene
from bot.render.stories import Teller
from bot.store.channels import Channel
from bot.store.records import Records, Stored

_RECENT = 30
_SECRETS_SHOWN = 15


def _newest_first(records: Records, channel: Channel, play: Play) -> AsyncIterator[Stored]:
    if not play.table.number:
        raise Refusal("This channel has had no encounter yet. /join or /actor add opens one.")
    return records.of_encounter(channel.id, play.table.number, channel.seq, newest_first=True)


async def log(records: Records, channel: Channel, play: Play, most_bytes: int) -> Post:
    teller = Teller(play.viewer, {}, channel.seats.names)  # a file cannot resolve a mention
    file = LogFile(most_bytes - 10_000)
    async for stored in _newest_first(records, channel, play):
        file.add(entries_of(stored.record, stored.undone, teller, markdown=True))
        if file.full:
            break
    return file.post(play.table.name or "Encounter")


async def export(records: Records, channel: Channel, play: Play) -> Post:
    if not play.is_referee:
        raise Refusal("Only the referee can export the encounter.")
    entries: list[LogEntry] = []
    characters = 0
    async for stored in _newest_first(records, channel, play):
        found = entries_of(stored.record, stored.undone, Teller(REFEREE, {}), markdown=False)
        entries += reversed(found)
        characters += sum(len(entry.text) for entry in found)
        if characters > limits.FILE_BYTES:
            break
    file = exports.export(play.table, entries[::-1])
    words = (
        "The encounter, with all its secrets. `/encounter import` restores it in any free channel."
    )
    return Post([words], file=("encounter.json", file))


async def tallies(records: Records, channel: Channel) -> list[Tally]:
    recap = Recap()
    async for stored in records.of_encounter(channel.id, channel.table.number, channel.seq):
        if not stored.undone:
            recap.read(stored.record)
    return recap.tallies()


async def status(records: Records, channel: Channel, scene: Scene) -> Post:
    """A referee's also holds what recently went untold because someone else, or a timer, acted."""
    lines: list[str] = []
    if scene.viewer.referee:
        teller, number = (
            Teller(scene.viewer, channel.seats.users, channel.seats.names),
            scene.table.number,
        )
        async for stored in records.of_encounter(channel.id, number, channel.seq, recent=_RECENT):
            record = stored.record
            if record.seat != scene.viewer.seat and not stored.undone:
                lines += teller.story(record, scene.viewer.confided(record.own_steps()))[0]
    return listings.status(scene, channel.clock.due, lines[-_SECRETS_SHOWN:])
