"""What each [[name]] leads to, for one viewer."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import urlencode

from django.db.models import Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns import extensions
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Seat
from campaigns.search_text import SearchQuery, fold_name
from notes import markup, passages
from notes.access import may_edit, readable
from notes.markup import WIKI
from notes.models import Link, Note
from notes.targets import LinkTarget, LinkTargets

# Where names clash, the kinds rank in this order.
KINDS = ("character", "note", "scene")


def key(name: str) -> str:
    return fold_name(name) or name.strip()


@prepared
def _links_of(note_id: int) -> QuerySet[Link]:
    return Link.objects.filter(note=note_id)


def _links_in(note: Note) -> Iterable[Link]:
    """A page that shows many notes fetches all their links at once, as `fetched_links`."""
    fetched: list[Link] | None = vars(note).get("fetched_links")
    return _links_of(note.pk) if fetched is None else fetched


def with_links(notes: QuerySet[Note]) -> QuerySet[Note]:
    return notes.prefetch_related(Prefetch("links", to_attr="fetched_links"))


class LinkIndex:
    """All that a seat can link to. Each kind is loaded only if it is asked for."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._targets: dict[str, LinkTargets] = {}
        self._ids: dict[str, dict[str, int]] = {}

    def _targets_of(self, kind: str) -> LinkTargets:
        if kind not in self._targets:
            self._targets[kind] = extensions.link_targets[kind](self.seat)
        return self._targets[kind]

    def target(self, kind: str, pk: int | None) -> LinkTarget | None:
        if pk is None or kind not in KINDS or pk not in (targets := self._targets_of(kind)).names:
            return None
        return LinkTarget(kind, pk, targets.names[pk], targets.route(pk), self.seat.campaign_id)

    def named(self, name: str) -> LinkTarget | None:
        for kind in KINDS:
            if kind not in self._ids:
                names = reversed(self._targets_of(kind).names.items())
                self._ids[kind] = {key(each): pk for pk, each in names}
            if pk := self._ids[kind].get(key(name)):
                return self.target(kind, pk)
        return None

    def matching(self, query: SearchQuery) -> Iterator[LinkTarget]:
        for kind in KINDS:
            for pk, name in self._targets_of(kind).names.items():
                if query.matches_name(name) and (target := self.target(kind, pk)):
                    yield target

    def home_of(self, note: Note) -> LinkTarget | None:
        """The note itself, or the scene or character that it is about."""
        return self.target(note.kind or "note", note.subject or note.pk)

    def _follow(self, note: Note) -> Callable[[str], LinkTarget | None]:
        """To what a name was tied when the note was saved."""
        links = _links_in(note) if note.pk and "[[" in note.text else ()
        bound = {link.name: link for link in links if link.target}

        def follow(name: str) -> LinkTarget | None:
            link = bound.get(key(name))
            return self.target(link.kind, link.target) if link else None

        return follow

    def text(self, note: Note) -> str:
        """As much of it as this seat may read."""
        return note.text if self.seat.is_gm or not note.is_gms else passages.public(note.text)

    def html(self, note: Note) -> SafeString:
        """A link to something secret looks just like a link to nothing."""
        follow = self._follow(note)

        def link(name: str, label: str) -> str:
            if target := follow(name) or self.named(name):
                return format_html('<a href="{}">{}</a>', target.url, label or target.name)
            if not may_edit(self.seat, note):
                return escape(label or name)
            url = f"{reverse('new_note', args=[note.campaign_id])}?{urlencode({'title': name})}"
            html = '<a class="missing" href="{}" title="Create “{}”">{}</a>'
            return format_html(html, url, name, label or name)

        return markup.render(self.text(note), link, mark_secrets=self.seat.is_gm and note.is_gms)

    def editable(self, note: Note) -> str:
        """With today's names, unless others read it, for whom a new name may be a secret."""
        if note.is_shared or "[[" not in note.text:
            return note.text
        follow = self._follow(note)

        def renamed(match: re.Match[str]) -> str:
            target = follow(match[1])
            if not target or key(target.name) == key(match[1]) or not is_linkable(target.name):
                return match[0]
            return f"[[{target.name}{f'|{match[2]}' if match[2] else ''}]]"

        return WIKI.sub(renamed, note.text)

    def relink(self, note: Note, shown: str) -> None:
        """Store the links of its new text. Those that were in `shown` keep their targets."""
        unchanged = _names(shown)
        old = [link for link in note.links.all() if link.target]
        kept = {link.name: (link.kind, link.target) for link in old if link.name in unchanged}
        for link in old:
            target = self.target(link.kind, link.target)
            if target and key(target.name) in unchanged:
                kept.setdefault(key(target.name), (link.kind, link.target))
        public = _names(passages.public(note.text) if note.is_gms else note.text)
        links = []
        for name in _names(note.text) | public:
            found = self.named(name)
            kind, pk = kept.get(name) or ((found.kind, found.id) if found else ("", None))
            links.append(
                Link(note=note, name=name, kind=kind, target=pk, secret=name not in public)
            )
        note.links.all().delete()
        Link.objects.bulk_create(links)

    def backlinks(self, kind: str, pk: int) -> list[LinkTarget]:
        target = self.target(kind, pk)
        if target is None:
            return []
        leads_here = Q(kind=kind, target=pk)
        by_name = Q(kind="", target=None, name=key(target.name))
        if Link.objects.filter(by_name).exists() and self.named(target.name) == target:
            leads_here |= by_name
        links = Link.objects.filter(leads_here)
        links = links if self.seat.is_gm else links.filter(secret=False)
        notes = readable(self.seat).filter(pk__in=links.values("note")).only("kind", "subject")
        homes = {self.home_of(note) for note in notes}
        return sorted((each for each in homes if each and each != target), key=lambda t: t.name)


def _names(text: str) -> set[str]:
    return {key(match[1]) for match in WIKI.finditer(text)}


def is_linkable(name: str) -> bool:
    return not re.search(r"[\[\]|]|%%", name)


def before_rename(campaign: Campaign, kind: str, pk: int, name: str) -> None:
    """Links that were written before it existed have found it by name until now."""
    waiting = Link.objects.filter(note__campaign=campaign, kind="", target=None, name=key(name))
    waiting.update(kind=kind, target=pk)
