"""Letting time pass, for every character of a campaign at once."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from campaigns.clock import Clock, TimeReport, clock_of, clock_to_change
from campaigns.database.snapshots import snapshot
from campaigns.errors import Stale
from campaigns.history.bulk_update import BulkUpdate
from campaigns.history.changes import RowRef
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.models import Character
from encounters.models import Encounter
from play.clock import events
from play.clock.game import game_clock
from rules.clock import Happening, Pace, Span, TimeNote, checked
from scenes.models import Appearance

LOGGED_NOTES = 30
TOLD_NOTES = 3
NEEDS_SAYING = (Happening.FALLS_DUE, Happening.MUST_STOP, Happening.FIGHTS_ON)

# Given a character and the span, the sheet to start from and the span as that character spends it.
Exceptions = Callable[[Character, Span], tuple[Any, Span]]


def _no_exceptions(character: Character, span: Span) -> tuple[Any, Span]:
    return character.sheet, span


@dataclass(frozen=True)
class _Circumstances:
    """All besides a sheet that decides what time does to it."""

    in_scenes: frozenset[int]
    fighting: frozenset[int]
    rules: object

    @classmethod
    def of(cls, campaign: Campaign) -> "_Circumstances":
        present = Appearance.objects.filter(scene__campaign=campaign, present=True)
        fights = Encounter.running(campaign).filter(paused=False).values("scene")
        return cls(
            in_scenes=frozenset(present.values_list("character", flat=True)),
            fighting=frozenset(
                present.filter(scene__in=fights).values_list("character", flat=True)
            ),
            rules=game_clock(campaign).rules_of(campaign),
        )


class _Sheets:
    """Works out each sheet after a span, and keeps what came of it."""

    def __init__(self, campaign: Campaign, span: Span, exceptions: Exceptions) -> None:
        self.game = game_clock(campaign)
        self.span = span
        self.exceptions = exceptions
        self.circumstances = _Circumstances.of(campaign)
        self.notes: dict[int, list[TimeNote]] = {}
        self.is_due: dict[int, bool] = {}

    def new_values(self, character: Character) -> dict[str, Any]:
        character = copy(character)
        character.sheet, span = self.exceptions(character, self.span)
        notes = []
        if character.pk in self.circumstances.fighting:
            if span.nights and not character.is_gmc:
                notes.append(TimeNote(character.pk, Happening.FIGHTS_ON))
            span = span.but(pace=Pace.RESTLESS)
        in_scene = character.pk in self.circumstances.in_scenes
        sheet, more = self.game.live_through(character, span, in_scene, self.circumstances.rules)
        notes += more
        self.notes[character.pk] = [
            note.but(secret=note.secret or character.is_gmc) for note in notes
        ]
        self.is_due[character.pk] = self.game.has_due(sheet)
        return {"sheet": sheet}


class Passage:
    """Make it before the `write`, and `save` it inside. A roster may hold thousands."""

    def __init__(
        self, campaign: Campaign, span: Span, exceptions: Exceptions = _no_exceptions
    ) -> None:
        with snapshot():
            campaign = Campaign.objects.get(pk=campaign.pk)
            self.revision = campaign.revision
            self._use(_Sheets(campaign, span, exceptions))
            self.rows = self._concerned(campaign)
            self.update.rehearse(self.rows)

    def _use(self, sheets: _Sheets) -> None:
        self.sheets = sheets
        self.update = BulkUpdate({Character.stored_label(): ["sheet"]}, sheets.new_values)

    def _concerned(self, campaign: Campaign) -> list[RowRef]:
        """The PCs first. An extra who has left the scene is gone from the story."""
        everyone = Character.objects.filter(campaign=campaign)
        gmcs = everyone.filter(self.sheets.game.concerns(self.sheets.span))
        rows = (everyone.filter(is_gmc=False) | gmcs).values_list("pk", "is_extra")
        in_scenes = self.sheets.circumstances.in_scenes
        label = Character.stored_label()
        return [RowRef(label, pk) for pk, is_extra in rows if pk in in_scenes or not is_extra]

    def save(
        self, transaction: CampaignTransaction, seen: int | None, first: Sequence[TimeNote] = ()
    ) -> str:
        """`seen` is the moment that the GM's page showed. Gives a message for the GM."""
        campaign = transaction.campaign
        span = self.sheets.span
        clock = unmoved_clock(transaction, seen)
        if campaign.revision != self.revision + 1:
            sheets = _Sheets(campaign, span, self.sheets.exceptions)
            if sheets.circumstances != self.sheets.circumstances:
                self._use(sheets)
            self.rows = self._concerned(campaign)
        self.update.save(transaction, self.rows)
        transaction.update(
            clock,
            now=checked(clock.now + span.minutes),
            passed=clock.passed + span.minutes,
            waiting=tuple(row.id for row in self.rows if self.sheets.is_due[row.id]),
        )
        notes = list(first)
        notes += [note for lapse in self.sheets.game.lapses for note in lapse(transaction, span)]
        notes += [note for row in self.rows for note in self.sheets.notes[row.id]]
        more = max(0, len(notes) - LOGGED_NOTES)
        event = events.ClockRan(span, clock.now, tuple(notes[:LOGGED_NOTES]), more)
        transaction.log(event, headline=True)
        return _message(clock, notes, Viewpoint(campaign, is_gm=True))


def _message(clock: Clock, notes: list[TimeNote], reader: Viewpoint) -> str:
    pressing = [note for note in notes if note.happening in NEEDS_SAYING]
    sentences = [f"It is now {clock}"]
    sentences += [events.note_in_words(note, reader) for note in pressing[:TOLD_NOTES]]
    if more := len(pressing[TOLD_NOTES:]):
        sentences.append(f"And {more:,} more")
    return " ".join(f"{sentence}." for sentence in sentences)


def unmoved_clock(transaction: CampaignTransaction, seen: int | None) -> Clock:
    """So that a double tap, or two GMs at once, move it once."""
    clock = clock_to_change(transaction)
    if seen is not None and seen != clock.now:
        raise Stale(f"The clock has moved already: it is {clock}.")
    return clock


def pass_time(seat: Seat, span: Span, seen: int | None, report: TimeReport | None = None) -> str:
    """`report` is the offer that the GM takes up, if any."""
    passage = Passage(seat.campaign, span)
    with write(seat) as transaction:
        if report:
            transaction.delete(transaction.fresh(report))
            _put_off_other_tasks(transaction, report.taker.character, span.minutes)
        return passage.save(transaction, seen)


def _put_off_other_tasks(transaction: CampaignTransaction, character: int, minutes: int) -> None:
    """Two characters can work side by side, but one does one thing at a time."""
    passed = clock_of(transaction.campaign).passed
    for report in TimeReport.objects.filter(campaign=transaction.campaign, until__gt=passed):
        if report.taker.character == character:
            transaction.update(report, until=report.until + minutes)
