"""What waits for a seat, on whichever page it is."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.database.prepared import prepared
from campaigns.live.pages import Button, Notice
from campaigns.models import Seat
from characters.access import plays
from characters.sixten.events import in_figures, threshold_changes
from encounters.sixten.open_consequences import waiting_for
from play.sixten.actions.effects import memories_could_soften
from play.sixten.models import OPEN, PendingEffect, SkillRoll
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten.effects import EffectTarget, in_words
from rules.sixten.tasks import catalog
from rules.wording import counted

SHOWN_TO_GM = 2


def calls_to_play(seat: Seat, section: str) -> Iterator[Notice]:
    stage, c = SixTenOpenScenes.of(seat.campaign), seat.campaign_id
    for appearance in stage.present.values() if seat.is_gm or section != "play" else ():
        character, visit, name = (
            appearance.character,
            appearance.sixten_visit,
            f"call-{appearance.pk}",
        )
        if seat.is_gm and visit.asks_rhapsody:
            where = c, appearance.pk
            yield Notice(
                name,
                f"{character} asks to turn Rhapsodic. Has something good happened?",
                buttons=(
                    Button("Confirm", reverse("choose_mood", args=where), (("mood", "rhapsodic"),)),
                    Button("Decline", reverse("decline_rhapsody", args=where)),
                ),
            )
        elif section != "play" and character.is_held_by(seat) and not character.sixten.fate:
            url = seat.campaign.get_absolute_url()
            if stage.is_waiting_for(character.pk):
                yield Notice(name, f"The table is waiting for {character}", url)
            elif visit.may_pick and not visit.picked and section != "roll":
                yield Notice(name, f"A scene has started: pick a mood for {character}", url)


def consequences(seat: Seat, section: str) -> Iterator[Notice]:
    if section != "play" and any(seat.is_gm or not row.pick for row in waiting_for(seat)):
        url = seat.campaign.get_absolute_url()
        yield Notice("consequence", "A consequence is waiting for your word", url)


@prepared
def _open_rolls(campaign_id: int) -> QuerySet[SkillRoll]:
    rolls = SkillRoll.objects.filter(character__campaign=campaign_id, character__deleted_at=None)
    return rolls.filter(OPEN).select_related("character")


@prepared
def _unanswered(campaign_id: int) -> QuerySet[PendingEffect]:
    rows = PendingEffect.objects.filter(target__campaign=campaign_id, target__deleted_at=None)
    return rows.filter(answered=False).select_related("source", "target")


def open_rolls(seat: Seat, section: str) -> Iterator[Notice]:
    if section == "roll":
        return
    waited_for = []
    for check in seat.campaign.once("open rolls", lambda: _open_rolls(seat.campaign_id)):
        who, task, text = check.character, catalog.find(check.task).name, ""
        if not seat.is_gm:
            if who.is_held_by(seat) and not check.reading:
                call = "has a result to use" if check.cast else "is called on to roll"
                text = f"{who} {call}: {task}"
        elif check.awaits_disaster:
            text = f"{who} collided at “{task}”. Name the disaster"
        elif section == "play" and (check.called or not who.seat_id):
            text = f"Waiting for {who}: {task}"
            waited_for.append(("seen", str(check.pk)))
        if text:
            yield Notice(f"roll-{check.pk}", text, check.get_absolute_url())
    if waited_for:
        url = reverse("roll_for_all", args=[seat.campaign_id])
        button = Button("Roll for them", url, tuple(waited_for))
        yield Notice("rolls-waiting", "Or play the defaults for these.", buttons=(button,))


def proposals(seat: Seat, section: str) -> Iterator[Notice]:
    """A few at a time, so that they never bury the page."""
    everyones = seat.campaign.once("proposals", lambda: _unanswered(seat.campaign_id))
    theirs = [proposal for proposal in everyones if plays(seat, proposal.target)]
    if seat.is_gm and len(theirs) > SHOWN_TO_GM:
        seen = tuple(("seen", str(proposal.pk)) for proposal in theirs)
        button = Button("Apply them all", reverse("accept_all", args=[seat.campaign_id]), seen)
        yield Notice("proposals", f"{len(theirs)} effects are waiting.", buttons=(button,))
    for proposal in theirs[: SHOWN_TO_GM if seat.is_gm else 1]:
        yield _proposal(seat, proposal)


def _proposal(seat: Seat, proposal: PendingEffect) -> Notice:
    parcel, sheet = proposal.parcel, proposal.target.sixten
    url = reverse("answer", args=[seat.campaign_id, proposal.pk])
    said = [f"{parcel.cause} from {proposal.source}, for {proposal.target}:"]
    said.append(parcel.herb.lore.text if parcel.herb else f"{in_words(parcel.effects)}.")
    if figures := in_figures(
        threshold_changes(sheet, EffectTarget(sheet).after(*parcel.effects).sheet)
    ):
        said.append(f"That is {', '.join(figures)}.")
    memories = memories_could_soften(parcel, proposal.target)
    if memories and not seat.is_gm:
        said.append("If a memory tells against it, leave this to the GM.")
    softer = [
        Button(f"Less {counted(number, 'memory slot')}", url, (("memories", str(number)),))
        for number in range(1, memories + 1)
        if seat.is_gm
    ]
    buttons = Button("Apply", url), *softer, Button("Decline", url, (("decline", "on"),))
    return Notice(f"proposal-{proposal.pk}", " ".join(said), buttons=buttons)


def waiting(seat: Seat, section: str) -> Iterator[Notice]:
    for find in (calls_to_play, consequences, open_rolls, proposals):
        yield from find(seat, section)
