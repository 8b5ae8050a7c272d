"""What each [[name]] leads to, for one viewer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache
from urllib.parse import urlencode

from django.db.models import Prefetch, Q, QuerySet
from django.urls import get_script_prefix, reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns import extensions
from campaigns.database import bulk
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Role, Seat
from campaigns.search_text import SearchQuery, name_order
from notes import derived, markup, memory, passages
from notes.access import may_edit, readable
from notes.markup import WIKI
from notes.models import Link, Note
from notes.names import Likeness, key, likeness, spelling
from notes.relinking import NewLinks, Relinking
from notes.targets import LinkTarget, LinkTargets

# Where names clash, the kinds rank in this order.
KINDS = ("character", "note", "scene")
MANY_LINKS = 50  # from which a note's HTML is kept, and not resolved again for each frame

Tie = tuple[str, str, int | None]  # a link's spelling, and the kind and id of its target


@prepared
def _links_of(note_id: int) -> QuerySet[Link, Tie]:
    return Link.objects.filter(note=note_id).values_list("spelling", "kind", "target")


def _ties_in(note: Note) -> list[Tie]:
    """A page that shows many notes fetches all their links at once, as `fetched_links`."""
    if not (note.pk and "[[" in note.text):
        return []
    fetched: list[Link] | None = vars(note).get("fetched_links")
    if fetched is None:
        return _links_of(note.pk)
    return [(link.spelling, link.kind, link.target) for link in fetched]


def with_links(notes: QuerySet[Note]) -> QuerySet[Note]:
    return notes.prefetch_related(Prefetch("links", to_attr="fetched_links"))


def each_with_links(notes: QuerySet[Note]) -> Iterator[Note]:
    """For thousands. A note and its links point at each other, so each is parted after its turn."""
    for note in with_links(notes).iterator(2000):
        yield note
        del vars(note)["fetched_links"]


class LinkIndex:
    """All that a seat can link to. Each kind is loaded only if it is asked for."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.revision = seat.campaign.revision  # which its names are no older than
        self._targets: dict[str, LinkTargets] = {}
        self._ids: dict[str, dict[str, list[int]]] = {}

    def _targets_of(self, kind: str) -> LinkTargets:
        if kind not in self._targets:
            self._targets[kind] = extensions.link_targets[kind](self.seat)
        return self._targets[kind]

    def target(self, kind: str, pk: int | None) -> LinkTarget | None:
        if pk is None or kind not in KINDS or pk not in (targets := self._targets_of(kind)).names:
            return None
        return LinkTarget(kind, pk, targets.names[pk], targets.route(pk), self.seat.campaign_id)

    def _alike(self, kind: str, name_key: str) -> list[int]:
        if kind not in self._ids:
            self._ids[kind] = defaultdict(list)
            for pk, each in self._targets_of(kind).names.items():
                self._ids[kind][key(each)].append(pk)
        return self._ids[kind].get(name_key, [])

    def has_alike(self, name_key: str) -> bool:
        return any(self._alike(kind, name_key) for kind in KINDS)

    def all_names(self) -> set[tuple[str, int, str]]:
        """Each with its kind and id."""
        return {(kind, *each) for kind in KINDS for each in self._targets_of(kind).names.items()}

    def named(self, name: str, at_least: Likeness = Likeness.LOOKS_ALIKE) -> LinkTarget | None:
        """Whatever has the nearest name."""
        best = None
        nearest = Likeness(at_least + 1)
        for kind in KINDS:
            for pk in self._alike(kind, key(name)):
                found = likeness(name, self._targets_of(kind).names[pk])
                if found < nearest:
                    best = self.target(kind, pk)
                    nearest = found
            if nearest is Likeness.EXACT:
                break
        return best

    def matching(self, query: SearchQuery) -> Iterator[LinkTarget]:
        for kind in KINDS:
            names = self._targets_of(kind).names
            found = [pk for pk, name in names.items() if query.matches_name(name)]
            found.sort(key=lambda pk: (likeness(query.text, names[pk]), name_order(names[pk])))
            for pk in found:
                if target := self.target(kind, pk):
                    yield target

    def home_of(self, note: Note) -> LinkTarget | None:
        """The note itself, or the scene or character that it is about."""
        return self.target(note.kind or "note", note.subject or note.pk)

    def leads_to(self, typed: str, kind: str, pk: int | None) -> LinkTarget | None:
        """What the link was tied to when it was saved, unless that merely looks alike."""
        if pk is None:
            return self.named(typed)
        tied = self.target(kind, pk)
        if tied is None:
            return self.named(typed, at_least=Likeness.BUT_FOR_THE_KEYBOARD)
        near = likeness(typed, tied.name)
        if near is not Likeness.EXACT and key(typed) == key(tied.name):
            return self.named(typed, at_least=Likeness(near - 1)) or tied
        return tied

    def _follow(self, ties: Iterable[Tie]) -> Callable[[str], LinkTarget | None]:
        by_spelling = {typed: (kind, target) for typed, kind, target in ties}

        @cache
        def follow(name: str) -> LinkTarget | None:
            return self.leads_to(name, *by_spelling.get(spelling(name), ("", None)))

        return follow

    def text(self, note: Note) -> str:
        """As much of it as this seat may read."""
        return note.text if self.seat.is_gm or not note.is_gms else passages.public(note.text)

    def parsed(self, note: Note) -> markup.Parsed:
        return markup.parsed(self.text(note), mark_secrets=self.seat.is_gm and note.is_gms)

    def html(self, note: Note) -> SafeString:
        parsed = self.parsed(note)
        ties = _ties_in(note) if parsed.links else []
        if parsed.links < MANY_LINKS:
            return SafeString(markup.resolved(parsed, self._linker(note, ties)))
        viewer = (note.campaign_id, may_edit(self.seat, note), get_script_prefix())
        known = memory.key("resolved", parsed.html, ties, viewer, self._all_targets())
        html = memory.recall(known, lambda: markup.resolved(parsed, self._linker(note, ties)))
        return SafeString(html)

    def html_of(self, text: str, like: Note) -> SafeString:
        """A text that is not saved, as if that note held it. Nothing in it can be tapped."""
        draft = copy(like)
        draft.text = text
        return self.html(draft)

    def _all_targets(self) -> list[object]:
        every = map(self._targets_of, KINDS)
        return [(each.names, list(map(each.route, each.names))) for each in every]

    def _linker(self, note: Note, ties: Iterable[Tie]) -> markup.Linker:
        """A link to something secret looks just like a link to nothing."""
        follow = self._follow(ties)

        @cache
        def link(name: str, label: str) -> str:
            if target := follow(name):
                return format_html('<a href="{}">{}</a>', target.url, label or target.name)
            if not may_edit(self.seat, note):
                return escape(label or name)
            url = f"{reverse('new_note', args=[note.campaign_id])}?{urlencode({'title': name})}"
            html = '<a class="missing" href="{}" title="Create “{}”">{}</a>'
            return format_html(html, url, name, label or name)

        return link

    def editable(self, note: Note) -> str:
        """With today's names, unless others read it, for whom a new name may be a secret."""
        return note.text if note.is_shared else self._with_todays_names(note, note.text)

    def as_shown(self, note: Note) -> str:
        """The text that this seat may read, with the names that its page shows."""
        return self._with_todays_names(note, self.text(note))

    def _with_todays_names(self, note: Note, text: str) -> str:
        if "[[" not in text:
            return text
        follow = self._follow(_ties_in(note))

        def renamed(match: re.Match[str]) -> str:
            target = follow(match[1])
            if not (target and _is_renamed(match[1], target) and is_linkable(target.name)):
                return match[0]
            return f"[[{target.name}{f'|{match[2]}' if match[2] else ''}]]"

        return WIKI.sub(renamed, text)

    def renamed_in(self, links: QuerySet[Link], query: SearchQuery | None = None) -> set[int]:
        """The notes in which one of these links now shows another name, either of them sought."""
        links = links.filter(past=False, target__isnull=False)
        renamed = set()
        for typed, kind, pk in links.values_list("spelling", "kind", "target").distinct():
            target = self.leads_to(typed, kind, pk)
            if not (target and _is_renamed(typed, target)):
                continue
            if query is None or query.touches(f"{typed} {target.name}"):
                renamed.add(pk)
        return set(links.filter(target__in=renamed or [0]).values_list("note", flat=True))

    def relink(self, note: Note, shown: str) -> None:
        """Store the links of its new text. Those that were in `shown` keep their targets."""
        mentions = derived.of(note.text, note.is_gms).mentions
        Relinking().save(self, {note.pk: NewLinks(mentions, derived.spellings(shown))})

    def backlinks(self, kind: str, pk: int) -> list[LinkTarget]:
        target = self.target(kind, pk)
        if target is None:
            return []
        links = Link.objects.filter(Q(kind=kind, target=pk) | Q(name=key(target.name)), past=False)
        links = links if self.seat.is_gm else links.filter(secret=False)
        rows = links.filter(note__in=readable(self.seat)).values_list(
            "spelling", "kind", "target", "note", "note__kind", "note__subject"
        )
        leads_to = cache(self.leads_to)
        homes = {
            self.target(home_kind or "note", subject or note)
            for typed, tied_kind, tied, note, home_kind, subject in rows
            if leads_to(typed, tied_kind, tied) == target
        }
        others = (each for each in homes if each and each != target)
        return sorted(others, key=lambda each: name_order(each.name))


def _is_renamed(typed: str, target: LinkTarget) -> bool:
    return likeness(typed, target.name) is Likeness.DIFFERENT


def is_linkable(name: str) -> bool:
    return not re.search(r"[\[\]|]|%%", name)


def before_rename(campaign: Campaign, kind: str, pk: int, name: str) -> None:
    """Links that were written before it existed have found it by name until now.

    Each link that is like the name is tied to where it leads, while the names still tell.
    """
    links = Link.objects.filter(note__campaign=campaign, name=key(name))
    links = links.exclude(kind=kind, target=pk, spelling=spelling(name))  # which are tied rightly
    index = LinkIndex(Seat.objects.filter(campaign=campaign, role=Role.GM).earliest("pk"))
    renamed = LinkTarget(kind, pk, name, "", campaign.pk)  # it may be private, so not in the index
    retied = []
    rows = links.values_list("pk", "spelling", "kind", "target")
    for (typed, tied_kind, tied), alike in _grouped(rows).items():
        target = index.target(tied_kind, tied)
        if tied and not (target and key(target.name) == key(name)):
            continue
        options = filter(None, (target, renamed, index.named(typed)))
        nearest = min(options, key=lambda each: likeness(typed, each.name))
        if (tied or nearest is renamed) and not _is_renamed(typed, nearest):
            retied += [(nearest.kind, nearest.id, link) for link in alike]
    bulk.update(Link, ["kind", "target"], retied)


def _grouped(rows: Iterable[tuple[int, str, str, int | None]]) -> dict[Tie, list[int]]:
    """The ids of the links that are typed and tied alike."""
    ids = defaultdict(list)
    for pk, typed, kind, target in rows:
        ids[typed, kind, target].append(pk)
    return ids
