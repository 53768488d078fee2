from tests.wire.kills import broken, survive


async def test_ten_kills_lose_nothing_and_double_nothing():
    counts = await survive(10)
    assert broken(counts) == {}
    assert counts["stored"] >= counts["answered"] > 20
