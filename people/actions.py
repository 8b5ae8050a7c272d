"""Changing relations, and what is said and shown of a person."""

from collections.abc import Callable, Sequence

from django.core.exceptions import PermissionDenied

from campaigns.emblems.designs import Charge, Colour, Field, design_for
from campaigns.errors import Stale
from campaigns.history.changes import Change
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.events import CharacterEdited
from characters.models import Character
from notes.access import may_edit, titled
from notes.models import Note
from people.ends import End
from people.events import LoggedEnd, RelationChange, RelationChanged
from people.faces import cast
from people.models import MAX_RELATIONS, Relation
from rules.errors import RuleError

Related = Character | Note | End


def describe(
    seat: Seat, character: Character, role: str | None = None, wants: str | None = None
) -> None:
    """What is None stays as it is."""
    if wants is not None and not seat.is_gm:
        raise PermissionDenied("Only the GM says what someone wants.")
    given = {"role": role, "wants": wants}
    with write(seat) as transaction:
        character = transaction.fresh(character)
        changed = {
            name: value
            for name, value in given.items()
            if value not in (None, getattr(character, name))
        }
        transaction.update(character, **changed)
        if changed:
            event = CharacterEdited(character.pk, tuple(changed))
            transaction.log(event, secret=character.is_gmc or "wants" in changed)


def change_emblem(
    seat: Seat,
    note: Note,
    colour: Colour | None = None,
    field: Field | None = None,
    charge: Charge | None = None,
) -> None:
    """Of a page on a person. Like its cover, it is outside undo."""
    with write(seat):
        note = _editable(seat, note)
        design = design_for(note.title, note.emblem).changed(colour, field, charge)
        Note.objects.filter(pk=note.pk).update(emblem=str(design))


def reset_emblem(seat: Seat, note: Note) -> None:
    with write(seat):
        Note.objects.filter(pk=_editable(seat, note).pk).update(emblem="")


def _editable(seat: Seat, note: Note) -> Note:
    found = titled(seat).filter(pk=note.pk).only("title", "emblem", "author").first()
    if found is None:
        raise Stale("That page is in the bin.")
    if not may_edit(seat, found):
        raise PermissionDenied("Only the GM can change that page.")
    return found


def relate(
    seat: Seat,
    source: Related,
    label: str,
    target: Related,
    secret: bool = True,
    outsider: bool = False,
) -> Relation:
    with write(seat) as transaction:
        if Relation.objects.filter(campaign=transaction.campaign).count() >= MAX_RELATIONS:
            raise RuleError(f"A campaign holds at most {MAX_RELATIONS:,} relations.")
        relation = Relation(
            campaign=transaction.campaign,
            label=label,
            secret=secret,
            outsider=outsider,
            **_columns(seat, End.of(source), End.of(target)),
        )
        _check_single(relation)
        transaction.create(relation)
        _log(transaction, seat, relation, RelationChange.ADDED)
        return relation


def edit(seat: Seat, relation: Relation, **changed: End | str | bool) -> None:
    """Of `source`, `label`, `target`, `secret` and `outsider`, those that its editor changed."""
    with write(seat) as transaction:
        relation = transaction.fresh(relation)
        source = changed.pop("source", relation.source)
        target = changed.pop("target", relation.target)
        assert isinstance(source, End)
        assert isinstance(target, End)
        transaction.update(relation, **changed, **_columns(seat, source, target))
        _check_single(relation)
        if transaction.changes:
            _log(transaction, seat, relation, RelationChange.EDITED)


def set_secret(seat: Seat, relation: Relation, secret: bool) -> None:
    with write(seat) as transaction:
        relation = transaction.fresh(relation)
        if relation.secret == secret:
            raise Stale(f"That relation is {'secret' if secret else 'known'} already.")
        transaction.update(relation, secret=secret)
        change = RelationChange.HIDDEN if secret else RelationChange.REVEALED
        _log(transaction, seat, relation, change)


def remove(seat: Seat, relation: Relation) -> None:
    with write(seat) as transaction:
        relation = transaction.fresh(relation)
        transaction.delete(relation)
        _log(transaction, seat, relation, RelationChange.REMOVED)


def _columns(seat: Seat, source: End, target: End) -> dict[str, int | None]:
    for field, end in (("source", source), ("target", target)):
        if not (cast(seat) if end.character_id else titled(seat)).filter(pk=end.id).exists():
            raise RuleError("That person or page is no longer there. Choose another.", field)
    if source == target:
        raise RuleError("A relation needs two different ends.", "target")
    return {
        "from_character_id": source.character_id,
        "from_note_id": source.note_id,
        "to_character_id": target.character_id,
        "to_note_id": target.note_id,
    }


def _check_single(relation: Relation) -> None:
    alongside = Relation.objects.exclude(pk=relation.pk or 0).filter(
        from_character=relation.from_character_id,
        from_note=relation.from_note_id,
        to_character=relation.to_character_id,
        to_note=relation.to_note_id,
    )
    for label in alongside.values_list("label", flat=True):
        if label.casefold() == relation.label.casefold():
            raise RuleError(f"Those two have the relation “{label}” already.", "label")


def replayed(seat: Seat, changes: Sequence[Change]) -> Callable[[CampaignTransaction], None]:
    """An undo must not bring back a relation that has been added again since."""
    ids = {change.row.id for change in changes if change.row.model == Relation.stored_label()}

    def check(transaction: CampaignTransaction) -> None:
        for relation in Relation.objects.filter(pk__in=ids):
            _check_single(relation)

    return check


def _log(
    transaction: CampaignTransaction, seat: Seat, relation: Relation, change: RelationChange
) -> None:
    def logged(end: End) -> LoggedEnd:
        if end.character_id:
            return LoggedEnd(character=end.id)
        title = titled(seat).filter(pk=end.id).values_list("title", flat=True).first()
        return LoggedEnd(title=title or "a page")

    event = RelationChanged(
        change, logged(relation.source), relation.label, logged(relation.target)
    )
    transaction.log(event, secret=True)
