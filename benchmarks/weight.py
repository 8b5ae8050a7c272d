"""What a phone downloads on its first visit to the Play page, in a fight."""

import re
from collections.abc import Iterator
from gzip import decompress
from urllib.parse import urljoin

from benchmarks.figures import Figure
from benchmarks.servers import seat_tables, serving
from tests.visitor import Visitor

# Every picture that a style sheet names counts, though a browser fetches only those that it shows.
LINKED = re.compile(
    r"""
    <(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"  # in a page
    | url\("([^"]+)"\)  # in a style sheet
    | ^import\b[^;"]*"([^"]+)";  # in a module
    """,
    re.MULTILINE | re.VERBOSE,
)
FONT = re.compile(r"@font-face \{[^}]*unicode-range: ([^;]+);[^}]*\}")


def without_unneeded_fonts(styles: str, page: str) -> str:
    """A browser fetches a font only for a letter in its range. Each weight counts, used or not."""
    letters = set(map(ord, page))

    def kept(font: re.Match[str]) -> str:
        for first, last in re.findall(r"U\+(\w+)(?:-(\w+))?", font[1]):
            if any(int(first, 16) <= each <= int(last or first, 16) for each in letters):
                return font[0]
        return ""

    return FONT.sub(kept, styles)


def measure(quick: bool) -> Iterator[Figure]:
    with serving() as server:
        [table] = seat_tables(server, 1)
        phone = Visitor(server)
        phone.cookies["countup_session"] = table["screens"][2][1]
        page = f"/c/{table['campaign']}/"
        sizes = {}
        waiting = [page]
        html = ""
        while waiting:
            address = waiting.pop()
            response = phone.get(address, Accept_Encoding="gzip")
            assert response.status == 200, address
            sizes[address] = len(response.body)
            if address == page or address.endswith((".css", ".js")):
                zipped = response.headers["Content-Encoding"] == "gzip"
                text = (decompress(response.body) if zipped else response.body).decode()
                if address == page:
                    html = text
                text = without_unneeded_fonts(text, html)
                linked = {urljoin(address, "".join(each)) for each in LINKED.findall(text)}
                waiting += [each for each in linked - set(sizes) if not each.startswith("data:")]
        stream = phone.get(page, Accept="text/event-stream")
        sizes["the first frame"] = len(stream.readline() + stream.readline())
        stream.close()
    script = sum(size for address, size in sizes.items() if address.endswith(".js")) / 1000
    whole = sum(sizes.values()) / 1000
    yield Figure("A phone’s Play page: script", f"{script:.1f} KB", "at most 30 KB", script <= 30)
    yield Figure("  in all", f"{whole:.1f} KB", "at most 170 KB", whole <= 170)
