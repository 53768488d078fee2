import logging

import pytest

from tests.support.server import serving


@pytest.fixture
async def server(tmp_path, caplog):
    async with serving(tmp_path / "bot.db") as server:
        yield server
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert getattr(server, "expects_errors", False) or not errors


@pytest.fixture
async def table(server):
    await server.fight()
    return server
