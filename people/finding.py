"""Finding the other end of a relation, or the centre of the web, among thousands."""

from typing import NamedTuple

from campaigns.search_text import SearchQuery, fold, fold_name
from people.ends import End
from people.network import GATHERINGS, Network

FOUND = 8


class Found(NamedTuple):
    ends: list[End]
    more: int


def find(network: Network, query: SearchQuery, besides: End | None = None) -> Found:
    """With nothing to search for: the party, and the newest people, factions and places."""
    if query:
        every = [*map(End.character, network.characters), *map(End.note, network.notes)]
        ends = [end for end in every if query.matches_name(network[end].name)]
        start = fold(query.text)
        ends.sort(
            key=lambda end: (
                not fold_name(network[end].name).startswith(start),
                network.in_order(end),
            )
        )
    else:
        gatherings = [pk for pk, each in network.notes.items() if each.kind in GATHERINGS]
        newest = map(End.note, sorted(gatherings, reverse=True)[:2])
        ends = list(dict.fromkeys([*network.party, *newest, *reversed(network.people)]))
    ends = [end for end in ends if end != besides]
    return Found(ends[:FOUND], len(ends[FOUND:]))
