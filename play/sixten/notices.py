"""What waits for a seat, on whichever page it is."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Button, Notice, Tick
from campaigns.models import Seat
from characters.access import plays
from characters.sixten.events import in_figures, threshold_changes
from characters.sixten.sheets import slot_names
from encounters.sixten.open_consequences import waiting_for
from play.sixten import herb_notices
from play.sixten.actions.effects import memories_could_soften
from play.sixten.due_stages import due_notices
from play.sixten.models import OPEN, PendingEffect, SkillRoll
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten import histrionics, slots
from rules.sixten.effects import EffectTarget, in_words
from rules.sixten.sheet import Sheet
from rules.sixten.skills import Skill
from rules.wording import set_apart

SHOWN_TO_GM = 2
MAKING_A_ROLL = "making a roll"  # the section of a called roll's page, until its dice are cast
ROLLING = ("roll", MAKING_A_ROLL)
WITH_THE_CLOCK = ("play", "downtime", "clock")  # the sections on which time can pass


def calls_to_play(seat: Seat, section: str) -> Iterator[Notice]:
    if section == "play" and not seat.is_gm:
        return
    stage = SixTenOpenScenes.of(seat.campaign)
    for appearance in stage.present.values():
        character = appearance.character
        visit = appearance.sixten_visit
        notice_id = f"call-{appearance.pk}"
        if seat.is_gm and visit.asks_rhapsody:
            where = [seat.campaign_id, appearance.pk]
            yield Notice(
                notice_id,
                f"{character} asks to turn Rhapsodic. Has something good happened?",
                buttons=(
                    Button("Confirm", reverse("choose_mood", args=where), (("mood", "rhapsodic"),)),
                    Button("Decline", reverse("decline_rhapsody", args=where)),
                ),
            )
        elif section != "play" and character.is_held_by(seat) and not character.sixten.fate:
            url = seat.campaign.get_absolute_url()
            if stage.is_waiting_for(character.pk):
                yield Notice(notice_id, f"The table is waiting for {character}", url)
            elif visit.may_pick and not visit.picked and section not in ROLLING:
                yield Notice(notice_id, f"A scene has started: pick a mood for {character}", url)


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


def rolls_of(seat: Seat) -> list[SkillRoll]:
    return seat.campaign.once("open rolls", lambda: _open_rolls(seat.campaign_id))


def stages(seat: Seat, section: str) -> Iterator[Notice]:
    if seat.is_gm and section in WITH_THE_CLOCK:
        yield from due_notices(seat, rolls_of(seat))


def open_rolls(seat: Seat, section: str) -> Iterator[Notice]:
    if section in ROLLING:
        return
    waited_for = []
    for roll in rolls_of(seat):
        who = roll.character
        task = roll.as_task.name
        text = ""
        if not seat.is_gm:
            if who.is_held_by(seat) and roll.cast and not roll.reading:
                text = f"{who} has a result to use: {task}"
        elif roll.awaits_disaster:
            text = f"{who} collided at “{task}”. Name the disaster"
        elif roll.awaits_hunt:
            text = f"{who} has found a beast while foraging. Settle the hunt"
        elif section == "play" and (roll.called or not who.seat_id):
            text = f"Waiting for {who}: {task}"
            waited_for.append(("seen", str(roll.pk)))
        if text:
            yield Notice(f"roll-{roll.pk}", text, roll.get_absolute_url())
    if waited_for:
        url = reverse("roll_for_all", args=[seat.campaign_id])
        button = Button("Roll for them", url, tuple(waited_for))
        yield Notice("rolls-waiting", "Or let Countup make these rolls.", buttons=(button,))


def proposals(seat: Seat, section: str) -> Iterator[Notice]:
    """Effects that wait for consent: a few at a time, so that they never bury the page."""
    unanswered = seat.campaign.once("pending effects", lambda: _unanswered(seat.campaign_id))
    yield from herb_notices.slips(seat, unanswered)
    theirs = [each for each in unanswered if plays(seat, each.target) and not each.parcel.slip]
    if seat.is_gm and len(theirs) > SHOWN_TO_GM:
        seen = tuple(("seen", str(pending.pk)) for pending in theirs)
        button = Button("Apply them all", reverse("accept_all", args=[seat.campaign_id]), seen)
        yield Notice("proposals", f"{len(theirs)} effects are waiting.", buttons=(button,))
    shown = SHOWN_TO_GM if seat.is_gm else 1
    for pending in theirs[:shown]:
        yield _effect_notice(seat, pending)


def _effect_notice(seat: Seat, pending: PendingEffect) -> Notice:
    bundle = pending.parcel
    source = Viewpoint(seat.campaign, seat.is_gm).character(pending.source_id)
    sentences = [f"{bundle.cause} from {source}, for {set_apart(pending.target.name)}:"]
    if bundle.herb:
        sentences.append(herb_notices.about_herb(bundle, seat.is_gm))
    else:
        sentences.append(f"{in_words(bundle.effects)}.")
    before = pending.target.sixten
    speaker = None if pending.source.deleted_at else pending.source.sixten
    effects, _ = histrionics.settled(bundle.effects, before, speaker)
    after = EffectTarget(before).after(*effects).sheet
    if figures := in_figures(threshold_changes(before, after)):
        sentences.append(f"That is {', '.join(figures)}.")
    url = reverse("answer", args=[seat.campaign_id, pending.pk])
    memories = memories_could_soften(bundle, pending.target)
    ticks: tuple[Tick, ...] = ()
    if memories and seat.is_gm:
        sentences.append(f"Each memory that you tick, up to {memories}, takes 1 off.")
        ticks = _memory_ticks(seat, before)
    elif memories:
        sentences.append("If a memory tells against it, leave this to the GM.")
    buttons = (Button("Apply", url, ticks=ticks), Button("Decline", url, (("decline", "on"),)))
    return Notice(f"proposal-{pending.pk}", " ".join(sentences), buttons=buttons)


def _memory_ticks(gm: Seat, sheet: Sheet) -> tuple[Tick, ...]:
    names = slot_names(sheet, Skill.OBSERVATION, Viewpoint(gm.campaign, is_gm=True), gm)
    held = slots.filled(sheet, Skill.OBSERVATION)
    return tuple(
        Tick(f"“{name}”", "memory", slot.text) for name, slot in zip(names, held, strict=True)
    )


def waiting(seat: Seat, section: str) -> Iterator[Notice]:
    for find in (calls_to_play, consequences, stages, open_rolls, proposals):
        yield from find(seat, section)
