"""What a phone downloads on its first visit to the Play page, in a fight."""

import re
from collections.abc import Iterator
from gzip import decompress
from urllib.parse import urljoin

from benchmarks.figures import Figure
from benchmarks.servers import seat_tables, serving
from tests.visitor import Visitor

# Every font counts, though a browser fetches only those whose letters it needs.
LINKED = re.compile(
    r"""
    <(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"  # in a page
    | url\("([^"]+)"\)  # in a style sheet
    | ^import\b[^;"]*"([^"]+)";  # in a module
    """,
    re.MULTILINE | re.VERBOSE,
)


def measure(quick: bool) -> Iterator[Figure]:
    with serving() as server:
        [table] = seat_tables(server, 1)
        phone = Visitor(server)
        phone.cookies["countup_session"] = table["screens"][2][1]
        page = f"/c/{table['campaign']}/"
        sizes = {}
        waiting = [page]
        while waiting:
            address = waiting.pop()
            response = phone.get(address, Accept_Encoding="gzip")
            assert response.status == 200, address
            sizes[address] = len(response.body)
            if address == page or address.endswith((".css", ".js")):
                zipped = response.headers["Content-Encoding"] == "gzip"
                text = (decompress(response.body) if zipped else response.body).decode()
                linked = {urljoin(address, "".join(each)) for each in LINKED.findall(text)}
                waiting += [each for each in linked - set(sizes) if not each.startswith("data:")]
        stream = phone.get(page, Accept="text/event-stream")
        sizes["the first frame"] = len(stream.readline() + stream.readline())
        stream.close()
    script = sum(size for address, size in sizes.items() if address.endswith(".js")) / 1000
    whole = sum(sizes.values()) / 1000
    yield Figure("A phone’s Play page: script", f"{script:.1f} KB", "at most 25 KB", script <= 25)
    yield Figure("  in all", f"{whole:.1f} KB", "at most 90 KB", whole <= 90)
