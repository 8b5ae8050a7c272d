"""The library as one seat has it."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns.models import Picture, Seat
from campaigns.search_text import SearchQuery
from notes.pictures import access, naming

PAGE_LENGTH = 48


@dataclass(frozen=True)
class Tile:
    id: int
    name: str
    width: int
    height: int
    is_own: bool

    @property
    def stem(self) -> str:
        return naming.parts(self.name)[0]


def _tiles(seat: Seat, rows: QuerySet[Picture]) -> list[Tile]:
    values = rows.order_by("-pk").values_list("pk", "name", "added_by", "width", "height")
    owner = access.owner(seat)
    return [
        Tile(pk, access.name_for(seat, pk, name, added_by), width, height, added_by == owner)
        for pk, name, added_by, width, height in values
    ]


def tiles(seat: Seat, searched_for: str) -> list[Tile]:
    """The newest first. Only the names that the seat is told are searched."""
    found = _tiles(seat, access.library(seat))
    if not searched_for.strip():
        return found
    query = SearchQuery(searched_for)
    return [each for each in found if query.matches_name(each.name)]


def tile(seat: Seat, pk: int) -> Tile | None:
    return next(iter(_tiles(seat, access.visible(seat).filter(pk=pk))), None) if pk else None


def page_of(found: list[Tile], number: str | None) -> Page[Tile]:
    return Paginator(found, PAGE_LENGTH).get_page(number)
