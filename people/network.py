"""All the people and relations that one seat may know of, as ids and names."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaigns.models import Seat
from campaigns.search_text import name_order
from characters.models import Character
from notes.access import titled
from notes.models import Note, PageKind
from people.ends import End, EndKind
from people.faces import cast, kind_of
from people.models import Relation

GATHERINGS = (PageKind.FACTION, PageKind.PLACE)  # which people belong to


class Tie(NamedTuple):
    """A relation's row."""

    id: int
    source: End
    target: End
    label: str
    secret: bool
    outsider: bool

    def other(self, end: End) -> End:
        return self.target if end == self.source else self.source


class Listing(NamedTuple):
    name: str
    kind: str  # a `PageKind`; a character's is that of a person
    is_pc: bool = False
    parent: int | None = None


def _ties_among(relations: QuerySet[Relation]) -> list[Tie]:
    rows = relations.order_by("pk")
    columns = ("from_character", "from_note", "to_character", "to_note")
    end = cache(End.either)
    return [
        Tie(pk, end(*ends[:2]), end(*ends[2:]), label, secret, outsider)
        for pk, label, secret, outsider, *ends in rows.values_list(
            "pk", "label", "secret", "outsider", *columns
        )
    ]


def _branch(root: int, parents: Iterable[tuple[int, int | None]]) -> list[int]:
    children = defaultdict(list)
    for pk, parent in parents:
        children[parent].append(pk)
    found = [root]
    for pk in found:
        found += children.pop(pk, [])
    return list(dict.fromkeys(found))


class Network:
    """Each part is loaded when it is first asked for, in one query however large the campaign."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def _cast(self) -> QuerySet[Character]:
        return cast(self.seat)

    def _pages(self) -> QuerySet[Note]:
        return titled(self.seat)

    @cached_property
    def _stored(self) -> list[Tie]:
        """Secret ones too."""
        campaign = self.seat.campaign
        return campaign.once("relations", _ties_among, Relation.objects.filter(campaign=campaign))

    @cached_property
    def characters(self) -> dict[int, Listing]:
        rows = self._cast().order_by("is_gmc", "pk").values_list("pk", "name", "is_gmc")
        return {pk: Listing(name, PageKind.PERSON, not is_gmc) for pk, name, is_gmc in rows}

    @cached_property
    def notes(self) -> dict[int, Listing]:
        rows = self._pages().order_by().values_list("pk", "title", "page_kind", "icon", "parent")
        return {
            pk: Listing(title, kind_of(kind, icon), parent=parent)
            for pk, title, kind, icon, parent in rows
        }

    def _listings(self, end: End) -> dict[int, Listing]:
        return self.characters if end.kind is EndKind.CHARACTER else self.notes

    def __contains__(self, end: End) -> bool:
        return end.id in self._listings(end)

    def __getitem__(self, end: End) -> Listing:
        return self._listings(end)[end.id]

    def is_person(self, end: End) -> bool:
        return self[end].kind == PageKind.PERSON

    def in_order(self, end: End) -> Any:
        """A key to sort by name. Ids would tell in what order the GM made them."""
        return name_order(self[end].name), end

    @cached_property
    def party(self) -> list[End]:
        return [End.character(pk) for pk, each in self.characters.items() if each.is_pc]

    @cached_property
    def people(self) -> list[End]:
        """The characters, and then the notes on people who have no sheet."""
        noted = sorted(pk for pk, each in self.notes.items() if each.kind == PageKind.PERSON)
        return [*map(End.character, self.characters), *map(End.note, noted)]

    @cached_property
    def ties(self) -> list[Tie]:
        """A player's are those that are known, and of which the player may know both ends."""
        known = {EndKind.CHARACTER: self.characters, EndKind.NOTE: self.notes}
        return [
            tie
            for tie in self._stored
            if (self.seat.is_gm or not tie.secret)
            and tie.source.id in known[tie.source.kind]
            and tie.target.id in known[tie.target.kind]
        ]

    @cached_property
    def _by_end(self) -> dict[End, list[Tie]]:
        found = defaultdict(list)
        for tie in self.ties:
            found[tie.source].append(tie)
            found[tie.target].append(tie)
        return found

    def ties_of(self, end: End) -> list[Tie]:
        return self._by_end.get(end, [])

    def with_those_inside(self, note: End) -> list[End]:
        """A place and the places in it, or a faction and its branches, as far as the seat sees."""
        kind = self[note].kind
        parents = ((pk, each.parent) for pk, each in self.notes.items() if each.kind == kind)
        return list(map(End.note, _branch(note.id, parents)))

    def belonging(self, notes: Collection[End]) -> Iterator[tuple[End, Tie]]:
        """Each person who is a member of one of these or is found there, with the tie."""
        for note in notes:
            for tie in self.ties_of(note):
                if not tie.outsider and self.is_person(tie.other(note)):
                    yield tie.other(note), tie


class Neighbourhood(Network):
    """Only what touches one character or note, for a page that need not read the whole campaign."""

    def __init__(self, seat: Seat, centre: Character | Note) -> None:
        super().__init__(seat)
        self.centre = centre

    @cached_property
    def _middle(self) -> list[End]:
        """The centre and, of the places or branches inside it, those that have any relation."""
        centre = self.centre
        if isinstance(centre, Character) or centre.page_kind not in GATHERINGS:
            return [End.of(centre)]
        alike = titled(self.seat).filter(page_kind=centre.page_kind, parent__isnull=False)
        _, *inside = _branch(centre.pk, alike.values_list("pk", "parent"))
        relations = Relation.objects.filter(campaign=centre.campaign_id).order_by()
        related = set(relations.values_list("from_note").union(relations.values_list("to_note")))
        return [End.of(centre), *(End.note(pk) for pk in inside if (pk,) in related)]

    def with_those_inside(self, note: End) -> list[End]:
        return self._middle if note == End.of(self.centre) else super().with_those_inside(note)

    @cached_property
    def _stored(self) -> list[Tie]:
        ids = [end.id for end in self._middle]
        if isinstance(self.centre, Character):
            touching = Q(from_character__in=ids) | Q(to_character__in=ids)
        else:
            touching = Q(from_note__in=ids) | Q(to_note__in=ids)
        return _ties_among(Relation.objects.filter(touching))

    def _ids(self, kind: EndKind) -> set[int]:
        """With 0, since Django skips a query for no ids, and a page's count of them would vary."""
        ends = [*self._middle, *(end for tie in self._stored for end in (tie.source, tie.target))]
        return {0, *(end.id for end in ends if end.kind is kind)}

    def _cast(self) -> QuerySet[Character]:
        return super()._cast().filter(pk__in=self._ids(EndKind.CHARACTER))

    def _pages(self) -> QuerySet[Note]:
        return super()._pages().filter(pk__in=self._ids(EndKind.NOTE))
