"""Actions that work on an earlier record: each fetches it under the lock, for the engine."""

from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.table import history, offers, rerolls
from bot.service.runner import Action
from bot.store.channels import Channel
from bot.store.records import Records, Stored


def undo(records: Records, channel: Channel, expected: int | None = None) -> Action:
    """A button gives the action that it `expected` to take back, so that it acts once."""

    async def action(play: Play) -> None:
        if expected not in (None, play.cursor.undo):
            raise Refusal("That is no longer the latest action. /undo takes back the one that is.")
        latest = await records.at(channel.id, play.cursor.undo)
        last_undo = None if play.is_referee else await records.at(channel.id, play.cursor.redo)
        history.undo(play, latest, last_undo)

    return action


def redo(records: Records, channel: Channel, expected: int | None = None) -> Action:
    async def action(play: Play) -> None:
        if expected not in (None, play.cursor.redo):
            raise Refusal("Play has moved on since that undo. /redo works on the latest one.")
        history.redo(play, await records.at(channel.id, play.cursor.redo))

    return action


def reroll(records: Records, channel: Channel, post: int, seen: int = 0) -> Action:
    async def action(play: Play) -> None:
        stored = await _post(records, channel, post)
        rerolls.reroll(play, stored.record, stored.undone, seen)

    return action


def take_offer(records: Records, channel: Channel, post: int, key: str) -> Action:
    async def action(play: Play) -> None:
        stored = await _post(records, channel, post)
        offers.take(
            play,
            stored.record,
            stored.undone,
            key,
            await records.offer_taken(channel.id, post, key),
        )

    return action


async def _post(records: Records, channel: Channel, post: int) -> Stored:
    stored = await records.latest_version(channel.id, post)
    if stored is None:
        raise Refusal("That post's record is no longer stored.")
    return stored
