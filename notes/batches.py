"""The GM's notes on thousands of subjects at once, as a roster's import and its undo write them.

Each text is read before the campaign is locked. Under the lock it is only stored.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.database import bulk
from campaigns.history.changes import Change, RowRef
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Seat
from notes import derived
from notes.derived import Derived
from notes.links import LinkIndex, each_with_links
from notes.markup import WIKI, steps_for
from notes.models import MAX_TEXT, Note, NoteVersion, Part
from notes.relinking import NewLinks, Relinking
from rules.errors import RuleError

# In one action. Storing more would keep every other table waiting.
MAX_CHARACTERS = 2_500_000
MAX_LINKS = 20_000
MAX_STEPS = 10_000_000

_READ = ("gist", "folded", "folded_secrets")


def check_size(texts: Iterable[str]) -> None:
    """For texts from a file, which are all to be parsed. A short one can be dear."""
    texts = list(texts)
    _check_length(texts)
    steps = accumulate(steps_for(text) for text in texts if len(text) <= MAX_TEXT)
    if any(so_far > MAX_STEPS for so_far in steps):
        raise RuleError(
            f"Their notes have too much Markdown: the limit is {MAX_STEPS:,} steps to lay them all "
            "out. Take fewer at a time."
        )


def _check_length(texts: Iterable[str], whose: str = "Their notes") -> None:
    characters = links = 0
    for text in texts:
        characters += len(text)
        links += len(WIKI.findall(text))
        if characters > MAX_CHARACTERS or links > MAX_LINKS:
            limit = (
                f"{MAX_LINKS:,} links" if links > MAX_LINKS else f"{MAX_CHARACTERS:,} characters"
            )
            raise RuleError(f"{whose} are over the limit of {limit} in all. Take fewer at a time.")


class _Rewrite(NamedTuple):
    note: int
    before: str
    text: str
    read: Derived
    shown: Collection[str]  # the spellings of the links that keep their targets


class _Old(NamedTuple):
    """A note that is to be replaced, as it was found."""

    id: int
    version: int
    text: str
    shown: str
    spellings: Collection[str]


class TextBatch:
    """Call `rehearse` before the `write`, and `save` inside it. Empty texts are passed over."""

    def __init__(self, seat: Seat, kind: str, part: Part = Part.NOTES) -> None:
        self.seat = seat
        self.kind = kind
        self.part = part
        self._read = cache(lambda text: derived.of(text, True))
        self._old: dict[int, _Old] = {}
        self._relinking = Relinking()

    def _notes(self) -> QuerySet[Note]:
        return Note.objects.filter(campaign=self.seat.campaign_id, kind=self.kind, part=self.part)

    def _changed(self, replacing: Mapping[int, str]) -> dict[int, tuple[_Old | None, str]]:
        """By subject. Only a note that has been saved since it was last seen is read again."""
        wanted = {subject: text for subject, text in replacing.items() if text}
        found = bulk.select(Note, ["subject", "version", "kind", "part"], "subject", wanted)
        versions = {row[0]: row[1] for row in found if row[2:] == (self.kind, self.part)}
        old = self._old
        stale = [pk for pk, now in versions.items() if pk not in old or old[pk].version != now]
        index = LinkIndex(self.seat)
        for note in each_with_links(self._notes().filter(subject__in=stale).defer(*_READ)):
            shown = index.editable(note)
            spellings = derived.spellings(shown)
            old[note.subject or 0] = _Old(note.pk, note.version, note.text, shown, spellings)
        return {
            subject: (old.get(subject), text)
            for subject, text in wanted.items()
            if subject not in old or old[subject].shown.strip() != text
        }

    def rehearse(self, new: Sequence[str], replacing: Mapping[int, str]) -> None:
        changed = self._changed(replacing).values()
        texts = [*new, *(text for _, text in changed)]
        _check_length(texts)
        _check_length((old.text for old, _ in changed if old), "The notes that it would replace")
        for text in texts:
            self._read(text)
        self._relinking.rehearse(LinkIndex(self.seat), _links(self._rewrites(changed)))

    def _rewrites(self, changed: Iterable[tuple[_Old | None, str]]) -> list[_Rewrite]:
        return [
            _Rewrite(old.id, old.text, text, self._read(text), old.spellings)
            for old, text in changed
            if old
        ]

    def save(
        self, transaction: CampaignTransaction, new: Mapping[int, str], replacing: Mapping[int, str]
    ) -> None:
        """By subject. Undo brings back what is replaced; the `new` go with their subjects."""
        changed = self._changed(replacing)
        first = {subject: text for subject, text in new.items() if text}
        first |= {subject: text for subject, (old, text) in changed.items() if old is None}
        ids = dict(zip(first, self._insert(first), strict=True))
        rewrites = self._rewrites(changed.values())
        _rewrite(self.seat, rewrites)
        fresh = {
            ids[subject]: NewLinks(mentions, ())
            for subject, text in first.items()
            if (mentions := self._read(text).mentions)
        }
        self._relinking.save(LinkIndex(self.seat), _links(rewrites) | fresh)
        label = Note.stored_label()
        transaction.changes.values += [
            Change(
                RowRef(label, old.id if old else ids[pk]), ("text",), old.text if old else "", text
            )
            for pk, (old, text) in changed.items()
        ]

    def _insert(self, texts: Mapping[int, str]) -> list[int]:
        like = Note(
            campaign_id=self.seat.campaign_id,
            kind=self.kind,
            part=self.part,
            version=1,
            edited_by=self.seat,
        )
        rows = [(subject, text, *_columns(self._read(text))) for subject, text in texts.items()]
        return bulk.insert_for_ids(like, ["subject", "text", *_READ], rows, among=self._notes())


def _columns(read: Derived) -> tuple[str, str, str]:
    """These notes have no title or tags to go with the text."""
    return read.gist, read.folded, read.folded_secrets


def _links(rewrites: Sequence[_Rewrite]) -> dict[int, NewLinks]:
    return {each.note: NewLinks(each.read.mentions, each.shown) for each in rewrites}


def _rewrite(seat: Seat, rewrites: Sequence[_Rewrite]) -> None:
    """What each said until now goes into its history."""
    by_id = {each.note: each for each in rewrites}
    found = bulk.select(Note, ["id", "version", "edited_at", "edited_by"], "id", by_id)
    earlier = [(*row, by_id[row[0]].before) for row in found if by_id[row[0]].before]
    bulk.insert(NoteVersion(), ["note", "number", "edited_at", "edited_by", "text"], earlier)
    edited = (bulk.stored(Note, "edited_at", timezone.now()), seat.pk)
    rows = [
        (version + 1, *edited, by_id[pk].text, *_columns(by_id[pk].read), pk)
        for pk, version, *_ in found
    ]
    bulk.update(Note, ["version", "edited_at", "edited_by", "text", *_READ], rows)


def replayed_texts(seat: Seat, changes: Sequence[Change]) -> Callable[[CampaignTransaction], None]:
    """Undo and redo set a text and nothing else. Its history, links and the rest follow here."""
    label = Note.stored_label()
    rewrites = [
        _Rewrite(
            note=change.row.id,
            before=change.before,
            text=change.after,
            read=derived.of(change.after, True),
            shown=derived.spellings(change.after),
        )
        for change in changes
        if change.row.model == label and change.path == ("text",)
    ]
    links = _links(rewrites)
    relinking = Relinking()
    relinking.rehearse(LinkIndex(seat), links)

    def follow(transaction: CampaignTransaction) -> None:
        _rewrite(seat, rewrites)
        relinking.save(LinkIndex(seat), links)

    return follow
