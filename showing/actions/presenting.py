"""The GM shows something, hides it, or takes it back."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import F, Q

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Role, Seat
from characters.models import Character
from encounters.models import Encounter
from maps.models import Spot
from notes import actions as notes
from notes import milestones
from notes.models import Audience, MilestoneKind, Note
from rules.errors import RuleError
from scenes.models import Scene
from showing import access, subjects
from showing.events import Introduced
from showing.models import Progress, Receipt, SentScript, Slide, Sort, Subject
from showing.subjects import Choice, Kind


@dataclass(frozen=True)
class Shown:
    subject: Subject
    players: list[Seat]
    to_all: bool
    has_shared: bool  # a page that they could not read until now, or a GMC whom they had not met


def show(seat: Seat, choice: Choice, phones: Collection[int] | None = None) -> Shown:
    """On these players' phones or, with none named, on the TV and every phone."""
    with write(seat) as transaction:
        campaign = transaction.campaign
        everyone = list(Seat.objects.filter(campaign=campaign, role=Role.PLAYER))
        players = [each for each in everyone if phones is None or each.pk in phones]
        if phones is not None and not players:
            raise RuleError("Choose at least one player who is at the table.")
        to_all = players == everyone
        subject = subjects.checked(campaign, seat, choice, to_all)
        has_shared = False
        if subject.note_id:
            note = subjects.note_of(seat, choice)
            has_shared = _share(seat, note, players, to_all)
            if to_all:
                milestones.reach(note, MilestoneKind.SHOWN)
        elif subject.character_id:
            has_shared = _introduce(transaction, subject.character_id)
        if phones is None:
            _put_on_the_tv(campaign, subject)
        _deliver(campaign, subject, players)
    return Shown(subject, players, to_all, has_shared)


def _share(seat: Seat, note: Note, players: list[Seat], to_all: bool) -> bool:
    """It only ever adds readers."""
    if note.audience == Audience.EVERYONE:
        return False
    readers = list(note.readers.all()) if note.audience == Audience.CHOSEN else []
    if not to_all and set(players) <= set(readers):
        return False
    if not note.is_gms:
        raise RuleError("That is a player’s note, and only its author says who reads it.")
    audience = Audience.EVERYONE if to_all else Audience.CHOSEN
    notes.set_readers(seat, note, audience, [each.pk for each in {*readers, *players}])
    return True


def _introduce(transaction: CampaignTransaction, character_id: int) -> bool:
    character = Character.objects.get(pk=character_id)
    if character.met or not character.is_gmc:
        return False
    transaction.update(character, met=True)
    transaction.log(Introduced(character.pk), secret=True)
    return True


def _put_on_the_tv(campaign: Campaign, subject: Subject) -> None:
    slides = Slide.objects.filter(campaign=campaign)
    slides.filter(**subject.lookup).delete()
    slides.filter(is_on=True).update(is_on=False)
    newest = Encounter.objects.filter(scene__campaign=campaign).last()
    Slide.objects.create(
        campaign=campaign, since=campaign.revision, after=newest, **subject.columns
    )


def _deliver(campaign: Campaign, subject: Subject, players: list[Seat]) -> None:
    """A phone has one popup at a time. The one before keeps its dot."""
    theirs = Receipt.objects.filter(campaign=campaign, seat__in=players)
    theirs.filter(**subject.lookup).delete()
    if subject.note_id:
        theirs.filter(note=subject.note_id, progress=Progress.SHARED).delete()
    theirs.filter(progress=Progress.ARRIVING).update(progress=Progress.UNREAD)
    Receipt.objects.bulk_create(
        Receipt(campaign=campaign, seat=each, progress=Progress.ARRIVING, **subject.columns)
        for each in players
    )


def _named(campaign: Campaign, key: str) -> Slide:
    """So that an old tab does nothing to what a second GM has put up since."""
    slide = access.on_the_tv(campaign.pk).first()
    if slide is None or slide.subject.key != key:
        raise Stale("That is no longer on the TV.")
    return slide


def hide(seat: Seat, key: str) -> None:
    """The players keep it, though it no longer lies over their pages."""
    with write(seat) as transaction:
        slide = _named(transaction.campaign, key)
        Slide.objects.filter(pk=slide.pk).update(is_on=False)
        copies = Receipt.objects.filter(campaign=seat.campaign_id, **slide.subject.lookup)
        copies.filter(progress=Progress.ARRIVING).update(progress=Progress.UNREAD)


def turn_to(seat: Seat, key: str, page: int) -> None:
    with write(seat) as transaction:
        Slide.objects.filter(pk=_named(transaction.campaign, key).pk).update(page=page)


def take_back(seat: Seat, choice: Choice) -> bool:
    """Off the TV and out of every player's World. Gives whether a page was unshared."""
    with write(seat) as transaction:
        shown_as = Q(pk__in=[])
        for subject in subjects.unchecked(transaction.campaign, choice):
            shown_as |= Q(**subject.lookup)
        own = Q(shown_as, campaign=seat.campaign_id)
        gone = [model.objects.filter(own).delete()[0] for model in (Slide, Receipt)]
        if not any(gone):
            raise Stale("Nobody has that now.")
        if choice.kind not in (Kind.NOTE, Kind.MAP):
            return False
        note = subjects.note_of(seat, Choice(Kind.NOTE, choice.id))
        if note.is_gms:
            notes.set_readers(seat, note, Audience.GM)
        return note.is_gms


def _steer(seat: Seat, note_id: int, **values: object) -> None:
    """One statement, with no lock on the campaign and no new frames. The TV asks for it."""
    slide = access.on_the_tv(seat.campaign_id).filter(sort=Sort.MAP, note=note_id).first()
    if slide is None:
        raise Stale("That map is not on the TV.")
    Slide.objects.filter(pk=slide.pk).update(**values)


def look_at(seat: Seat, note_id: int, top_left: Spot, bottom_right: Spot) -> None:
    left, top = top_left
    right, bottom = bottom_right
    _steer(seat, note_id, left=left, top=top, right=right, bottom=bottom)


def ping(seat: Seat, note_id: int, spot: Spot) -> None:
    _steer(seat, note_id, ping_x=spot.x, ping_y=spot.y, pings=F("pings") + 1)


def send_script(seat: Seat, scene: Scene, is_sent: bool) -> None:
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        SentScript.objects.filter(scene=scene).delete()
        if not is_sent:
            return
        if not scene.is_open:
            raise Stale(f"“{scene}” is not being played now.")
        SentScript.objects.create(scene=scene, started=scene.started or 0)
