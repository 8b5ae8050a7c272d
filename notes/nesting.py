"""Which note lies inside which, whoever may read them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.db.models import QuerySet

from campaigns.database import bulk
from campaigns.models import Seat
from notes import access
from notes.models import Note
from rules.errors import RuleError

MAX_DEPTH = 20  # a page at the top is 1 deep


class Nesting:
    """Of all a campaign's notes, those in the bin too, since they may come back."""

    def __init__(self, parents: Mapping[int, int | None]) -> None:
        self.parents = dict(parents)

    @classmethod
    def of(cls, campaign_id: int) -> "Nesting":
        notes = Note.everything.filter(campaign=campaign_id, subject=None)
        return cls(dict(notes.values_list("pk", "parent")))

    def above(self, pk: int) -> Iterator[int]:
        """The nearest first. It ends even on a ring, which a file may have brought in."""
        seen = {pk}
        parent = self.parents.get(pk)
        while parent is not None and parent not in seen:
            yield parent
            seen.add(parent)
            parent = self.parents.get(parent)

    def levels_below(self, roots: Collection[int]) -> Iterator[list[int]]:
        """Their children, then their grandchildren, and so on."""
        children = defaultdict(list)
        for pk, parent in self.parents.items():
            children[parent].append(pk)
        seen = set(roots)
        level = list(roots)
        while level := [pk for each in level for pk in children[each] if pk not in seen]:
            seen.update(level)
            yield level

    def below(self, root: int) -> list[int]:
        return [pk for level in self.levels_below([root]) for pk in level]

    def move(self, pks: Collection[int], parent: int | None) -> None:
        line = [] if parent is None else [parent, *self.above(parent)]
        if not set(line).isdisjoint(pks):
            raise RuleError("A page cannot lie inside itself, or inside one of its own.", "parent")
        height = 1 + sum(1 for _ in self.levels_below(pks))
        if line and len(line) + height > MAX_DEPTH:
            raise RuleError(
                f"Pages nest at most {MAX_DEPTH} deep, and that would be deeper.", "parent"
            )
        self.parents.update(dict.fromkeys(pks, parent))


def may_move(seat: Seat, author_id: int | None) -> bool:
    return seat.is_gm or author_id == seat.pk


def check_parent(seat: Seat, parent_id: int | None, for_gms_page: bool) -> None:
    """A player could hide a note, and with it the way to whatever lay inside."""
    if parent_id is None:
        return
    authors = [*access.titled(seat).filter(pk=parent_id).values_list("author", flat=True)]
    if not authors:
        raise RuleError("The page that it was to go inside is no longer there.", "parent")
    if for_gms_page and authors != [None]:
        raise RuleError("A GM’s page cannot lie inside a player’s note.", "parent")


def seen_parent(seat: Seat, note: Note) -> int | None:
    """The nearest above it that this seat may read."""
    above = [*Nesting.of(note.campaign_id).above(note.pk)]
    readable = set(access.titled(seat).filter(pk__in=above).values_list("pk", flat=True))
    return next((pk for pk in above if pk in readable), None)


def lift_children(going: QuerySet[Note]) -> None:
    """Before notes are erased: what lies inside them moves up to the nearest that stays."""
    campaigns = dict(going.values_list("pk", "campaign"))
    for campaign_id in set(campaigns.values()):
        nesting = Nesting.of(campaign_id)
        lifted = [
            (next((each for each in nesting.above(pk) if each not in campaigns), None), pk)
            for pk, parent in nesting.parents.items()
            if parent in campaigns
        ]
        bulk.update(Note, ["parent"], lifted)
