"""Within every stated limit, one member cannot make the host do unbounded work."""

import gc
import tracemalloc

from tests.support.scene import query


async def test_unanswered_questions_keep_nothing_in_memory(server):
    await server.type(server.ref, "actor add", name="Orc", count=250, hp="999")
    await server.type(server.ref, "fire ignite", target="all", die="d20")
    tick = await server.type(server.ref, "tick")
    post = next(m for m in tick.messages if "Reroll" in str(m.message.components))
    tracemalloc.start()
    sizes = []
    for _ in range(15):
        assert "Which roll?" in await server.click(server.ref, post, "Reroll")
        gc.collect()
        ours = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/bot/*")])
        sizes.append(sum(trace.size for trace in ours.traces))
    tracemalloc.stop()
    # The record that each question is about takes over a megabyte.
    assert (sizes[-1] - sizes[4]) / 10 < 20_000
    assert query(server.bot.database.path, "SELECT count(*) FROM questions") == [(10,)]
