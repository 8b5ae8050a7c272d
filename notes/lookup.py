"""Finding what a name means, among all that one seat may know of."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from campaigns import extensions
from campaigns.models import Seat
from campaigns.search_text import SearchQuery, name_order
from notes import access, references
from notes.names import Likeness, key, likeness
from notes.references import Address
from notes.targets import LinkTarget, LinkTargets

# Where names clash, the kinds rank in this order.
KINDS = ("character", "note", "scene")
PICTURE = "picture"
DEEPEST = 100  # of the tree, in case it has a loop


Place = tuple[int, int, int]


class _Candidate(NamedTuple):
    """The lowest wins."""

    like: Likeness
    reading: int
    misfit: int  # of its parents, to the folders that were typed
    rank: int  # of its kind
    place: Place
    id: int
    kind: str


class Alias(NamedTuple):
    note: int
    name: str
    is_known: bool  # to this seat


def nearest_reading(typed: str, name: str) -> tuple[Likeness, Address]:
    """How what was typed reads, as a link to something of that name."""
    if typed == name:
        return Likeness.EXACT, Address(typed)
    found = ((likeness(each.name, name), each) for each in references.readings(typed))
    near, reading = min(found, key=lambda it: it[0], default=(Likeness.DIFFERENT, Address("")))
    return near, references.address(typed) if near is Likeness.DIFFERENT else reading


class NameIndex:
    """Each kind is loaded only if it is asked for."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.revision = seat.campaign.revision  # which its names are no older than
        self._targets: dict[str, LinkTargets] = {}
        self._ids: dict[str, dict[str, list[int]]] = {}

    def targets_of(self, kind: str) -> LinkTargets:
        if kind not in self._targets:
            self._targets[kind] = extensions.link_targets[kind](self.seat)
        return self._targets[kind]

    def target(self, kind: str, pk: int | None) -> LinkTarget | None:
        if pk is None or kind not in (*KINDS, PICTURE):
            return None
        targets = self.targets_of(kind)
        if pk not in targets.names:
            return None
        name, sort = targets.names[pk], targets.sorts.get(pk, "")
        return LinkTarget(kind, pk, name, targets.route(pk), self.seat.campaign_id, sort)

    def _alike(self, kind: str, name_key: str) -> list[int]:
        if kind not in self._ids:
            self._ids[kind] = defaultdict(list)
            for pk, each in self.targets_of(kind).names.items():
                self._ids[kind][key(each)].append(pk)
        return self._ids[kind].get(name_key, [])

    def has_alike(self, name_key: str) -> bool:
        return any(self._alike(kind, name_key) for kind in KINDS)

    def all_names(self) -> set[tuple[str, int, str]]:
        """Each with its kind and id."""
        kinds = (*KINDS, PICTURE)
        return {(kind, *each) for kind in kinds for each in self.targets_of(kind).names.items()}

    def named(
        self, name: str, at_least: Likeness = Likeness.LOOKS_ALIKE, near: int | None = None
    ) -> LinkTarget | None:
        """Whatever has the nearest name. Of several notes, the one nearest to the note `near`."""
        if references.is_own_part(name):
            at_least = min(at_least, Likeness.BUT_FOR_THE_KEYBOARD)
        kinds = (PICTURE, *KINDS) if references.is_picture(name) else KINDS
        if name.partition("#")[0].lower().endswith(".md"):
            kinds = ("note", "character", "scene")
        found: list[_Candidate] = []
        for order, reading in enumerate(references.readings(name)):
            for rank, kind in enumerate(kinds):
                for like, pk, place in self._candidates(kind, reading, near):
                    if like <= at_least:
                        found.append(_Candidate(like, order, place[0], rank, place, pk, kind))
                if found and not reading.folders and min(found).like is Likeness.EXACT:
                    return self.target(min(found).kind, min(found).id)  # without loading the rest
        return self.target(min(found).kind, min(found).id) if found else None

    def _candidates(
        self, kind: str, reading: Address, near: int | None
    ) -> Iterator[tuple[Likeness, int, Place]]:
        alike = self._alike(kind, key(reading.name))
        is_placed = kind == "note" and (reading.folders or len(alike) > 1)
        for pk in alike:
            like = likeness(reading.name, self.targets_of(kind).names[pk])
            yield like, pk, self._place(pk, reading, near) if is_placed else (0, 0, 0)

    def _chain(self, pk: int | None) -> list[int]:
        """From the top of the tree down to that note, as far as this seat can see it."""
        notes = self.targets_of("note")
        chain: list[int] = []
        while pk is not None and pk in notes.names and len(chain) < DEEPEST:
            chain.insert(0, pk)
            pk = notes.parents.get(pk)
        return chain

    def _place(self, pk: int, reading: Address, near: int | None) -> Place:
        """Lowest for the note whose parents fit the path best, and then for the nearest."""
        above = self._chain(pk)[:-1]
        titles = [key(self.targets_of("note").names[each]) for each in above]
        folders = [key(each) for each in reading.folders if each not in (".", "..")]
        fit = _in_common(folders[::-1], titles[::-1])
        if folders[-1:] == [key(reading.name)]:  # a folder's own note stands for the folder
            fit = max(fit, 1 + _in_common(folders[-2::-1], titles[::-1]))
        start = self._chain(near)
        if ups := reading.folders.count(".."):
            start = start[: -1 - ups]
        return -fit, -_in_common(start, above), len(above)

    def matching(self, query: SearchQuery) -> Iterator[LinkTarget]:
        for kind in KINDS:
            names = self.targets_of(kind).names
            found = [pk for pk, name in names.items() if query.matches_name(name)]
            found.sort(key=lambda pk: (likeness(query.text, names[pk]), name_order(names[pk])))
            for pk in found:
                if target := self.target(kind, pk):
                    yield target

    @cached_property
    def aliases(self) -> dict[str, list[Alias]]:
        """By their keys. Only those who may edit a note know its aliases."""
        found = defaultdict(list)
        rows = access.titled(self.seat).exclude(aliases=()).order_by("pk")
        for pk, author, names in rows.values_list("pk", "author", "aliases"):
            for name in names:
                found[key(name)].append(Alias(pk, name, self.seat.is_gm or author is not None))
        return dict(found)

    def _aliased(self, typed: str) -> list[Alias]:
        return [
            alias
            for reading in references.readings(typed)
            for alias in self.aliases.get(key(reading.name), ())
            if likeness(reading.name, alias.name) is not Likeness.DIFFERENT
        ]

    def is_alias(self, typed: str, target: LinkTarget) -> bool:
        is_other = nearest_reading(typed, target.name)[0] is Likeness.DIFFERENT
        if not (is_other and target.kind == "note"):
            return False
        return any(each.note == target.id for each in self._aliased(typed))

    def _by_alias(self, typed: str, near: int | None) -> LinkTarget | None:
        if references.is_picture(typed) or references.is_own_part(typed):
            return None
        known = [each.note for each in self._aliased(typed) if each.is_known]
        nearest = min(known, key=lambda pk: self._place(pk, Address(typed), near), default=None)
        return self.target("note", nearest)

    def leads_to(
        self, typed: str, kind: str, pk: int | None, near: int | None = None
    ) -> LinkTarget | None:
        """What the link was tied to when it was saved, unless that merely looks alike.

        A link by an alias is never tied, or it would show a player whose alias that is.
        """
        if pk is None:
            return self.named(typed, near=near) or self._by_alias(typed, near)
        tied = self.target(kind, pk)
        if tied is None:
            return self.named(typed, Likeness.BUT_FOR_THE_KEYBOARD, near)
        like, reading = nearest_reading(typed, tied.name)
        if like is not Likeness.EXACT and key(reading.name) == key(tied.name):
            return self.named(typed, Likeness(like - 1), near) or tied
        if self.is_alias(typed, tied):
            is_known = any(each.is_known for each in self._aliased(typed) if each.note == pk)
            return tied if is_known else self.named(typed, near=near)
        return tied

    def is_renamed(self, typed: str, target: LinkTarget) -> bool:
        is_other = nearest_reading(typed, target.name)[0] is Likeness.DIFFERENT
        return is_other and not self.is_alias(typed, target)

    def todays_target(self, typed: str, target: LinkTarget) -> str:
        """What to type today for the same link."""
        if not self.is_renamed(typed, target):
            return typed
        address = references.address(typed)
        ending = ".md" if typed.partition("#")[0].lower().endswith(".md") else ""
        return f"{target.name}{ending}#{address.part}" if address.part else target.name + ending


def _in_common(one: list[int] | list[str], other: list[int] | list[str]) -> int:
    """How many they start with."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))
