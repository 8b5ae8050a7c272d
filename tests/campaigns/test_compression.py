import asyncio
import gzip
import zlib

from hypothesis import given
from hypothesis import strategies as st

from campaigns.live.compression import gzipped

repeated = st.builds(lambda part, times: part * times, st.binary(max_size=40), st.integers(1, 900))


def parts_of(events):
    async def source():
        for event in events:
            yield event

    async def gather():
        return [part async for part in gzipped(source())]

    return asyncio.run(gather())


@given(st.lists(repeated, max_size=5).map(lambda events: events * 2))
def test_each_event_can_be_read_as_it_comes_and_the_whole_is_gzip(events):
    parts = parts_of(events)
    assert list(map(zlib.decompressobj(wbits=31).decompress, parts)) == [*events, b""]
    assert gzip.decompress(b"".join(parts)) == b"".join(events)


def test_an_event_like_the_last_takes_few_bytes():
    event = bytes(range(256))
    first, second, _ = parts_of([event, event])
    assert len(second) < len(first) / 10
