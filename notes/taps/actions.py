"""Each names the text that was seen, so a stale tap never acts on something else."""

from collections.abc import Callable
from copy import copy

from django.core.exceptions import PermissionDenied

from campaigns import randomness
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from notes import access, derived, edit_times, markup, milestones, revealing, tasks
from notes.links import LinkIndex
from notes.models import Note, NoteVersion
from notes.taps.events import PlainDiceRolled
from notes.taps.table_rolls import TableRoll
from rules.plain_dice import PlainDice, PlainRoll

LOGGED_LENGTH = 500  # characters of a table's row


def reveal(seat: Seat, note: Note, stamp: str, number: int) -> Note:
    def change(note: Note) -> str:
        if not note.is_gms:
            raise Stale(revealing.CHANGED)
        return revealing.revealed(note.text, revealing.as_seen(note.text, stamp, number))

    return _change_text(seat, note, change)


def take_back(seat: Seat, note: Note, version: int) -> None:
    """Goes back to the text before `version`, unless there has been another since."""

    def change(note: Note) -> str:
        earlier = note.versions.filter(number=version - 1).first()
        if note.version != version or earlier is None or not note.is_gms:
            raise Stale("The text has changed since. Its History has the earlier versions.")
        return earlier.text

    _change_text(seat, note, change)


def tick(seat: Seat, note: Note, stamp: str, number: int, is_done: bool) -> None:
    def change(note: Note) -> str:
        found = tasks.find(note.text)
        if tasks.stamp(note.text) != stamp or number >= len(found):
            raise Stale("The text has changed since you saw it, so nothing was ticked.")
        if found[number].is_done == is_done:
            raise Stale("That is ticked already." if is_done else "That is not ticked.")
        return tasks.ticked(note.text, found[number], is_done)

    _change_text(seat, note, change)


def _change_text(seat: Seat, note: Note, change: Callable[[Note], str]) -> Note:
    if not access.may_edit(seat, note):
        raise PermissionDenied("Only the GM can change that page.")
    text = change(note)
    markup.fault(text, note.is_gms)  # so that it is not parsed for a frame, or under the lock
    derived.of(text, note.is_gms)
    with write(seat):
        fresh = access.readable(seat).filter(pk=note.pk).first()
        if fresh is None:
            raise Stale("That page is no longer there.")
        _store(seat, fresh, text if fresh.version == note.version else change(fresh))
        return fresh


def _store(seat: Seat, note: Note, text: str) -> None:
    """A run of ticks by one person is one version in the History."""
    before = copy(note)
    is_tick = tasks.stamp(text) == tasks.stamp(note.text)
    last = note.versions.first() if is_tick and note.edited_by_id == seat.pk else None
    if not (last and last.text != note.text and tasks.stamp(last.text) == tasks.stamp(text)):
        NoteVersion.of(before).save()
    note.text = text
    note.version += 1
    edit_times.mark_edited(seat, note, before)
    for name, value in derived.columns(note, text).items():
        setattr(note, name, value)
    note.save()
    milestones.follow_edit(before, note)
    if not is_tick:
        LinkIndex(seat).relink(note, shown=before.text)


def roll_dice(seat: Seat, dice: PlainDice, is_secret: bool) -> PlainRoll:
    with write(seat) as transaction:
        roll = dice.roll(transaction.dice)
        transaction.log(PlainDiceRolled(seat.pk, str(dice), roll.faces), secret=is_secret)
    return roll


def roll_table(seat: Seat, note: Note, stamp: str, is_secret: bool) -> tuple[TableRoll, bool]:
    """Also says whether it was logged as a secret.

    What a player rolls is never secret, so from a note that not all can read only the dice go in.
    """
    rolled = TableRoll(LinkIndex(seat), randomness.dice, note, stamp)
    is_secret = seat.is_gm and (is_secret or not rolled.is_public)
    first, *inner = rolled.results
    title, results = "", []
    if is_secret or rolled.is_public:
        title = first.title
        results = [first.words, *(f"{it.title}, {it.roll.total}: {it.words}" for it in inner)]
    lines = tuple(each[:LOGGED_LENGTH] for each in results)
    event = PlainDiceRolled(seat.pk, str(first.roll.dice), first.roll.faces, title, lines)
    with write(seat) as transaction:
        transaction.log(event, secret=is_secret)
    return rolled, is_secret
