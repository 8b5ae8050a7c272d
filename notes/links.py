"""What each [[name]] leads to, for one viewer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache

from django.db.models import Prefetch, Q, QuerySet
from django.urls import get_script_prefix
from django.utils.safestring import SafeString

from campaigns.database import bulk
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Role, Seat
from campaigns.search_text import SearchQuery, name_order
from notes import derived, exposure, markup, memory, passages, references
from notes.access import readable
from notes.lookup import KINDS, PICTURE, NameIndex, nearest_reading
from notes.models import Link, Note
from notes.names import Likeness, key, spelling
from notes.relinking import NewLinks, Relinking
from notes.showing import Showing, Taps
from notes.slots import EmbedSlot, LinkSlot
from notes.targets import LinkTarget

__all__ = ["KINDS", "LinkIndex", "before_rename", "is_linkable", "key", "with_links"]

MANY_LINKS = 50  # or other slots, from which a note's HTML is kept for the next frame

Tie = tuple[str, str, int | None]  # a link's spelling, and the kind and id of its target


@prepared
def _links_of(note_id: int) -> QuerySet[Link, Tie]:
    return Link.objects.filter(note=note_id).values_list("spelling", "kind", "target")


def with_links(notes: QuerySet[Note]) -> QuerySet[Note]:
    return notes.prefetch_related(Prefetch("links", to_attr="fetched_links"))


def each_with_links(notes: QuerySet[Note]) -> Iterator[Note]:
    """For thousands. A note and its links point at each other, so each is parted after its turn."""
    for note in with_links(notes).iterator(2000):
        yield note
        del vars(note)["fetched_links"]


def _ties_in(note: Note) -> list[Tie]:
    """A page that shows many notes fetches all their links at once, as `fetched_links`."""
    fetched: list[Link] | None = vars(note).get("fetched_links")
    if fetched is None:
        return _links_of(note.pk) if note.pk else []
    return [(link.spelling, link.kind, link.target) for link in fetched]


class LinkIndex(NameIndex):
    """All that a seat can link to, and its texts as that seat reads them."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._notes: dict[int, Note | None] = {}

    def home_of(self, note: Note) -> LinkTarget | None:
        """The note itself, or the scene or character that it is about."""
        return self.target(note.kind or "note", note.subject or note.pk)

    def follower(self, note: Note) -> Callable[[str], LinkTarget | None]:
        """Where each link in that note leads."""

        @cache
        def ties() -> dict[str, tuple[str, int | None]]:
            return {typed: (kind, target) for typed, kind, target in _ties_in(note)}

        @cache
        def follow(name: str) -> LinkTarget | None:
            kind, pk = ties().get(spelling(name), ("", None))
            return self.leads_to(name, kind, pk, near=note.pk or note.parent_id)

        return follow

    def notes(self, ids: Iterable[int]) -> dict[int, Note]:
        """Those that this seat may read, with their links. Each is fetched once."""
        ids = list(ids)
        if wanted := set(ids) - set(self._notes):
            found = readable(self.seat).filter(pk__in=wanted).defer("folded", "folded_secrets")
            self._notes |= dict.fromkeys(wanted) | {each.pk: each for each in with_links(found)}
        return {pk: note for pk in ids if (note := self._notes[pk])}

    def text(self, note: Note) -> str:
        """As much of it as this seat may read."""
        return note.text if self.seat.is_gm or not note.is_gms else passages.public(note.text)

    def parsed(self, note: Note) -> markup.Parsed:
        return markup.parsed(self.text(note), mark_secrets=self.seat.is_gm and note.is_gms)

    def html(self, note: Note) -> SafeString:
        return self._html(note, Taps.EVERYTHING if note.pk else Taps.DICE)

    def html_of(self, text: str, like: Note, with_dice: bool = False) -> SafeString:
        """A text that is not saved, as if that note held it. It has no Reveal and no ticks."""
        draft = copy(like)
        draft.text = text
        return self._html(draft, Taps.DICE if with_dice else Taps.NOTHING)

    def _html(self, note: Note, taps: Taps) -> SafeString:
        taps = Taps.NOTHING if self.seat.role == Role.SCREEN else taps
        parsed = self.parsed(note)
        embeds = [each.target for each in parsed.slots if isinstance(each, EmbedSlot)]
        targets = embeds + [each.target for each in parsed.slots if isinstance(each, LinkSlot)]
        if len(parsed.slots) < MANY_LINKS or not all(map(references.is_picture, embeds)):
            return SafeString(Showing.of(self, note, parsed, taps).html())
        which = (note.pk, note.parent_id, note.kind, note.subject, note.part, note.audience)
        viewer = (self.seat.campaign_id, self.seat.is_gm, note.is_gms, taps)
        has_pictures = any(map(references.is_picture, targets))
        names = [_ties_in(note), self._all_targets(has_pictures)] if targets else []
        known = memory.key("resolved", self.text(note), which, viewer, get_script_prefix(), names)
        return SafeString(memory.recall(known, Showing.of(self, note, parsed, taps).html))

    def _all_targets(self, with_pictures: bool) -> list[object]:
        every = map(self.targets_of, (*KINDS, PICTURE) if with_pictures else KINDS)
        found = [(it.names, it.parents, it.sizes, list(map(it.route, it.names))) for it in every]
        return [*found, self.aliases]

    def editable(self, note: Note) -> str:
        """With today's names, unless others read it, for whom a new name may be a secret."""
        return note.text if exposure.may_be_read(note) else self._with_todays_names(note, note.text)

    def as_shown(self, note: Note) -> str:
        """The text that this seat may read, with the names that its page shows."""
        return self._with_todays_names(note, self.text(note))

    def _with_todays_names(self, note: Note, text: str) -> str:
        follow = self.follower(note)
        pieces = []
        place = 0
        for each in references.references(text):
            target = follow(each.target)
            if not (target and is_linkable(target.name) and each.target_start >= place):
                continue
            if (today := self.todays_target(each.target, target)) != each.target:
                pieces += [text[place : each.target_start], each.written(today)]
                place = each.target_end
        return "".join([*pieces, text[place:]])

    def renamed_in(self, links: QuerySet[Link], query: SearchQuery | None = None) -> set[int]:
        """The notes in which one of these links now shows another name, either of them sought."""
        links = links.filter(past=False, target__isnull=False).exclude(kind=PICTURE)
        renamed = set()
        for typed, kind, pk in links.values_list("spelling", "kind", "target").distinct():
            target = self.leads_to(typed, kind, pk)
            if not (target and self.is_renamed(typed, target)):
                continue
            if query is None or query.touches(f"{typed} {target.name}"):
                renamed.add(pk)
        return set(links.filter(target__in=renamed or [0]).values_list("note", flat=True))

    def relink(self, note: Note, shown: str) -> None:
        """Store the links of its new text. Those that were in `shown` keep their targets."""
        kept = derived.spellings(shown) | derived.spellings(derived.property_text(note))
        links = NewLinks(derived.mentions(note, note.text), kept, is_gms=note.is_gms)
        Relinking().save(self, {note.pk: links})

    def backlinks(self, kind: str, pk: int) -> list[LinkTarget]:
        target = self.target(kind, pk)
        if target is None:
            return []
        names = [target.name]
        if kind == "note":
            names += Note.objects.values_list("aliases", flat=True).filter(pk=pk).first() or ()
        keys = {each for name in names for each in (key(name), references.link_key(name))}
        links = Link.objects.filter(Q(kind=kind, target=pk) | Q(name__in=keys), past=False)
        links = links if self.seat.is_gm else links.filter(secret=False)
        rows = links.filter(note__in=readable(self.seat)).values_list(
            "spelling", "kind", "target", "note", "note__kind", "note__subject"
        )
        leads_to = cache(self.leads_to)
        homes = {
            self.target(home_kind or "note", subject or note)
            for typed, tied_kind, tied, note, home_kind, subject in rows
            if leads_to(typed, tied_kind, tied, None if tied == pk else note) == target
        }
        others = (each for each in homes if each and each != target)
        return sorted(others, key=lambda each: name_order(each.name))


def is_linkable(name: str) -> bool:
    return not re.search(r"[\[\]|]|%%", name)


def before_rename(campaign: Campaign, kind: str, pk: int, name: str) -> None:
    """Links that were written before it existed have found it by name until now.

    Each link that is like the name is tied to where it leads, while the names still tell.
    """
    keys = {key(name), references.link_key(name)}
    links = Link.objects.filter(note__campaign=campaign, name__in=keys).exclude(kind=PICTURE)
    links = links.exclude(kind=kind, target=pk, spelling=spelling(name))  # which are tied rightly
    index = LinkIndex(Seat.objects.filter(campaign=campaign, role=Role.GM).earliest("pk"))
    renamed = LinkTarget(kind, pk, name, "", campaign.pk)  # it may be private, so not in the index
    is_private = index.target(kind, pk) is None
    retied = []
    rows = links.values_list("pk", "spelling", "kind", "target", "note")
    for ((typed, tied_kind, tied), near), alike in _grouped(rows).items():
        target = index.target(tied_kind, tied)
        if tied and not (target and key(target.name) == key(name)):
            continue
        named = index.named(typed, near=near)
        options = (target, renamed, named) if is_private else (target, named, renamed)
        ranked = ((nearest_reading(typed, each.name)[0], each) for each in options if each)
        like, nearest = min(ranked, key=lambda it: it[0])
        is_wanted = tied or (nearest.kind, nearest.id) == (kind, pk)
        if is_wanted and like is not Likeness.DIFFERENT and nearest.kind != PICTURE:
            retied += [(nearest.kind, nearest.id, link) for link in alike]
    bulk.update(Link, ["kind", "target"], retied)


def _grouped(
    rows: Iterable[tuple[int, str, str, int | None, int]],
) -> dict[tuple[Tie, int | None], list[int]]:
    """The ids of the links that are typed and tied alike, by the note that an untied one is in."""
    ids = defaultdict(list)
    for pk, typed, kind, target, note in rows:
        ids[(typed, kind, target), None if target else note].append(pk)
    return ids
