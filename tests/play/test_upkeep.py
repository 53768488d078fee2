"""What the bot does and keeps in the background stays in proportion."""

from unittest.mock import patch

from bot.client import Emberwatch
from bot.store.records import Records
from tests.support.server import text


async def test_a_backlog_of_posts_is_read_once_and_not_again_for_each_post(table):
    for _ in range(8):
        await table.type(table.ref, "tick")
    await table.bot.database.run("INSERT INTO outbox SELECT channel, seq FROM records")
    with patch.object(Records, "owed", autospec=True, side_effect=Records.owed) as owed:
        await table.restart()
        await table.env.advance_time(10)
    assert sum("Posted late" in text(message) for message in table.public()) >= 11
    assert owed.call_count <= 4


async def test_discord_pys_rate_limit_records_do_not_pile_up(tmp_path):
    http = Emberwatch(tmp_path / "bot.db").http
    for channel in range(1000):
        http.get_ratelimit(f"POST /channels/{channel}/messages")
    assert len(http._buckets) < 300
