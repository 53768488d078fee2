"""What is read out of an encounter's history: the log, the export and recent secrets."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import lookup
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.rights import need_encounter
from bot.engine.actions.encounters import export_file
from bot.engine.actions.encounters.exported_party import absent_members
from bot.engine.actions.rooms.held import leftovers
from bot.engine.model.events import LogEntry
from bot.engine.model.record import Record, StoredRecord
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.engine.views.controls import alternatives_to, offers_of
from bot.engine.views.encounter import encounter_view
from bot.engine.views.events import private_outcomes, visible_events
from bot.engine.views.recap import tallies
from bot.render.controls.buttons import offer_menu
from bot.render.core.post import Choice, Menu, Post
from bot.render.encounters import listings
from bot.render.history.logs import LogFile, entries_of, exported_entries
from bot.render.posts.records import RecordRenderer
from bot.store.channels import Channel
from bot.store.records import Records
from bot.timeslice import in_slices, in_thread_if_long

_RECENT = 30
_SECRETS_SHOWN = 15


def _newest_first(
    records: Records, channel: Channel, ctx: ActionContext
) -> AsyncIterator[StoredRecord]:
    if not ctx.encounter.number:
        raise Refusal("This channel has had no encounter yet. /join or /actor add opens one.")
    return records.of_encounter(channel.id, ctx.encounter.number, channel.seq, newest_first=True)


async def log(records: Records, channel: Channel, ctx: ActionContext, most_bytes: int) -> Post:
    # A file cannot resolve a mention, and people's names are not kept over a restart.
    played = {a.seat: f"{a.name}'s player" for a in ctx.viewer.actors(ctx.encounter) if a.seat}
    renderer = RecordRenderer(ctx.viewer, {}, {**played, **channel.seats.names})
    file = LogFile(most_bytes - 10_000)
    async for stored in _newest_first(records, channel, ctx):
        record, undone = stored.record, stored.undone
        file.add(await in_thread_if_long(record.size, entries_of, record, undone, renderer))
        if file.full:
            break
    return file.post(ctx.encounter.name or "Encounter")


async def export(records: Records, channel: Channel, ctx: ActionContext) -> Post:
    if not ctx.is_referee:
        raise Refusal("Only the referee can export the encounter.")
    if not ctx.actors:
        await in_slices(lookup.party, ctx)  # an ended encounter's, who have gone to the bench
    recap = await in_slices(tallies, ctx.services.history(ctx.encounter.number), ctx.actors)
    rooms = await in_slices(leftovers, ctx)
    absent, left_out = await in_slices(absent_members, ctx)
    write = partial(export_file.export, ctx.encounter, recap=recap, rooms=rooms, absent=absent)
    without_log = await asyncio.to_thread(write, [])
    room = limits.FILE_BYTES - len(without_log)
    entries: list[LogEntry] = []
    async for stored in _newest_first(records, channel, ctx):
        record, undone = stored.record, stored.undone
        found = await in_thread_if_long(record.size, exported_entries, record, undone)
        entries += reversed(found)
        room -= sum(map(export_file.bytes_of, found))
        if room < 0:
            break
    file = await asyncio.to_thread(write, entries[::-1])
    words = (
        "The encounter, with all its secrets. `/encounter import` restores it in any free channel."
    )
    missing = listings.left_out_of_export(each.actor.name for each in left_out)
    return Post([words, *missing], file=("encounter.json", file))


async def status(records: Records, channel: Channel, ctx: ActionContext) -> Post:
    """The encounter as it stands. A referee also gets recent secrets of others' actions."""
    recent = await _recent(records, channel, ctx) if ctx.is_referee else []
    latest = {record.post: record for record in recent}
    recent = [record for record in recent if record.seat != ctx.caller.seat]
    renderer = RecordRenderer(ctx.viewer, channel.seats.users, channel.seats.names)
    told = [await in_thread_if_long(r.size, _untold, renderer, r, latest[r.post]) for r in recent]
    secrets = [line for lines in told for line in lines][-_SECRETS_SHOWN:]
    offers = await _secret_offers(records, channel, recent)
    if (secrets or offers) and not ctx.encounter.open:
        return Post(listings.lately(secrets), offers)
    need_encounter(ctx)

    def post() -> Post:
        view = encounter_view(ctx.viewer, ctx.encounter)
        shown = listings.status(view, channel.clock.deadline, channel.cursor.undo, secrets)
        return replace(shown, controls=(*shown.controls, *offers))

    return await in_thread_if_long(ctx.encounter.size, post)


async def _recent(records: Records, channel: Channel, ctx: ActionContext) -> list[Record]:
    since = ctx.encounter.number
    number = since if ctx.encounter.open else 0  # of what is done between encounters
    return [
        stored.record
        async for stored in records.of_encounter(channel.id, number, channel.seq, recent=_RECENT)
        if stored.record.seq >= since and not stored.undone
    ]


async def _secret_offers(
    records: Records, channel: Channel, recent: list[Record]
) -> tuple[Menu, ...]:
    """A menu for the latest post with open offers that its public copy could not show."""
    for record in reversed({record.post: record for record in recent}.values()):
        choices = []
        for key, offer in offers_of(record):
            if not visible_events(PUBLIC, [offer]):
                taken = partial(records.offer_taken, channel.id, record.post, last=channel.seq)
                if not any([await taken(each) for each in (key, *alternatives_to(record, key))]):
                    choices.append(Choice(key, offer.caption))
        if choices:
            return (offer_menu(record.post, choices),)
    return ()


def _untold(renderer: RecordRenderer, record: Record, latest: Record) -> list[str]:
    """A record's secrets, less those that a reroll or a reaction has since replaced."""
    version = record.seq if record.kind == "reroll" else 0
    standing = [outcome for outcome in latest.outcomes if outcome.changed_in == version]
    return renderer.lines(record, private_outcomes(renderer.viewer, standing))[0]
