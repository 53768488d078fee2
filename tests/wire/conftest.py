import pytest

from tests.support.loopback import Loopback
from tests.support.scene import Scene


@pytest.fixture
async def fake():
    async with Loopback() as fake:
        yield fake
        assert fake.violations == []


@pytest.fixture
def stage(fake):
    """A server that no bot has logged in to yet."""
    return Scene(fake)


@pytest.fixture
async def scene(stage):
    await stage.launch()
    await stage.add_dummy()
    await stage.tracker()
    return stage
