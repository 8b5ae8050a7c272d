"""Game sessions: who is there, and how one ends."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns import extensions
from campaigns.database.snapshots import snapshot
from campaigns.errors import Stale
from campaigns.history.log import Period
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Seat
from characters import ledger
from characters.models import Character
from notes import actions as notes
from notes.models import Audience, Note
from rules.errors import RuleError
from scenes import events, recap
from scenes.actions import planning
from scenes.actions.attendance import note_absence
from scenes.models import Absence, GameSession, Scene, Status
from scenes.whereabouts import Whereabouts


def add_session(seat: Seat, key: str = "") -> GameSession:
    with write(seat, key) as transaction:
        session = planning.new_session(transaction)
        transaction.log(events.SessionPrepared(session.pk, "added"), secret=True)
        return session


def rename_session(seat: Seat, session: GameSession, title: str) -> None:
    with write(seat) as transaction:
        transaction.update(transaction.fresh(session), title=title)
        if transaction.changes:
            transaction.log(events.SessionPrepared(session.pk, "renamed"), secret=True)


def delete_session(seat: Seat, session: GameSession) -> None:
    with write(seat) as transaction:
        session = transaction.fresh(session)
        if session.started or Scene.objects.filter(session=session).exists():
            raise RuleError("Only an empty game session can go. Move or delete its scenes first.")
        transaction.delete(session)
        transaction.log(events.SessionPrepared(session.pk, "deleted"), secret=True)


def mark_absent(seat: Seat, pc: Character, on: bool) -> None:
    """For this game session. The PC leaves any open scene, and is left out of later ones."""
    with write(seat) as transaction:
        pc = transaction.fresh(pc)
        absences = Absence.current(transaction.campaign).filter(character=pc)
        if pc.is_gmc:
            raise RuleError("Only a PC’s player can be absent.")
        if absences.exists() == on:
            raise Stale("That is so already.")
        if on:
            note_absence(transaction, planning.current_session(transaction), pc)
            return
        transaction.log(events.AttendanceChanged(pc.pk, absent=False))
        for absence in absences:
            transaction.delete(absence)


def attendance(session: GameSession) -> list[tuple[Character, bool]]:
    """The party, each with whether the PC was in one of its scenes and is not marked absent."""
    since = session.started or 0
    whereabouts = Whereabouts(session.campaign, Scene.of(session))
    absent = set(Absence.objects.filter(session=session).values_list("character", flat=True))
    return [
        (pc, pc.pk not in absent and bool(whereabouts.scenes_since(pc.pk, since)))
        for pc in Character.party(session.campaign)
    ]


def end_session(
    seat: Seat, session: GameSession, party: Sequence[Character], xp: int, pause: bool = False
) -> int:
    """Gives the id of the recap. Scenes that are open or unplayed go on into the next one."""
    with snapshot():  # the recap reads all of its log, which is too slow for under the lock
        seen = GameSession.everything.select_related("campaign").get(pk=session.pk)
        text = recap.draft(seen, party, xp) if seen.started else ""
    with write(seat) as transaction:
        session = planning.unended(transaction, session)
        if not session.started:
            raise Stale(f"{session} has not started.")
        transaction.log(events.SessionEnded(session.pk))
        if party and xp:
            ledger.give(transaction, party, xp, session.name)
        title = _recap_title(transaction, session)
        if seen.campaign.revision != transaction.campaign.revision - 1:
            text = recap.draft(session, party, xp)
        note = notes.add(transaction, seat, title, text, ["recap"])
        transaction.update(session, ended=transaction.campaign.revision, recap_id=note.pk)
        _carry_over(transaction, session)
        if pause:
            for pause_them in extensions.pause_encounters:
                pause_them(transaction)
        return note.pk


def _recap_title(transaction: CampaignTransaction, session: GameSession) -> str:
    """An end that was undone has left its recap, which goes to the bin unless it was worked on."""
    title = f"Recap of game session {session.number}"
    untouched = Note.objects.filter(pk=session.recap_id or 0, version=1, audience=Audience.GM)
    untouched.update(deleted_at=timezone.now())
    is_taken = Note.objects.filter(campaign=transaction.campaign, author=None, title=title).exists()
    if Note.objects.filter(pk=session.recap_id or 0).exists():
        return f"{title}, drafted again"
    return f"{title}, from the log" if is_taken else title


def _carry_over(transaction: CampaignTransaction, session: GameSession) -> None:
    """To the front of the next, so that no scene changes its place in the order of play."""
    unplayed = list(Scene.objects.filter(session=session, status=Status.PLANNED))
    goes_on = Scene.objects.filter(campaign=transaction.campaign, status=Status.OPEN).exists()
    if unplayed or goes_on:
        later = GameSession.objects.filter(
            campaign=transaction.campaign, ended=None, pk__gt=session.pk
        )
        following = later.first() or planning.new_session(transaction)
        first = Scene.objects.filter(session=following, started=None).first()
        planning.place(transaction, unplayed, following, first)
        if goes_on:
            transaction.update(
                following, started=transaction.campaign.revision + 1, is_waiting=True
            )


def check_sessions(transaction: CampaignTransaction) -> None:
    sessions = GameSession.objects.filter(campaign=transaction.campaign)
    if sessions.filter(started__isnull=False, ended=None).count() > 1:
        raise RuleError("Two game sessions cannot run at once. Undo the start of the later first.")
    scenes = Scene.objects.filter(campaign=transaction.campaign)
    if lost := scenes.filter(session__deleted_at__isnull=False).first():
        raise RuleError(f"“{lost}” would be left without its game session.")
    if stranded := scenes.filter(status=Status.PLANNED, session__ended__isnull=False).first():
        raise RuleError(f"“{stranded}” belongs to a game session that is over. Undo its end first.")


def periods(campaign: Campaign) -> list[Period]:
    started = GameSession.objects.filter(campaign=campaign, started__isnull=False)
    rows = started.values_list("number", "started", "ended")
    return [Period(GameSession.name_of(number), start or 0, end) for number, start, end in rows]
