"""What the GM and a player are told of a dose that waits."""

from collections.abc import Iterable, Iterator

from django.urls import reverse

from campaigns.live.pages import Button, Notice
from campaigns.models import Seat
from play.sixten.models import PendingEffect
from play.sixten.stored import EffectBundle, SlipStage
from rules.sixten.herb_wording import herb_in_words
from rules.sixten.herbs import Herb

LABELS = {
    (SlipStage.MEANT, SlipStage.SERVED): "Roll Observation",
    (SlipStage.MEANT, SlipStage.TAKEN): "It goes unnoticed",
    (SlipStage.MEANT, SlipStage.LEFT): "No chance: give it back",
    (SlipStage.SERVED, SlipStage.NOTICED): "It is noticed",
    (SlipStage.SERVED, SlipStage.TAKEN): "It goes unnoticed",
    (SlipStage.NOTICED, SlipStage.LEFT): "Leave it",
    (SlipStage.NOTICED, SlipStage.TAKEN): "Take it anyway",
}


def about_herb(bundle: EffectBundle, for_gm: bool) -> str:
    """What whoever is offered it takes it to do."""
    herb = bundle.herb if for_gm else bundle.seeming_herb
    assert herb
    if for_gm and bundle.disguised:
        return f"It is really {herb.label}. {herb.lore.text}"
    if herb is Herb.STRONG_INTOXICANT and not for_gm:
        return f"{herb.lore.text} Only “Identify a herb” tells it from the False one."
    return herb_in_words(herb)


def may_know(seat: Seat, pending: PendingEffect) -> bool:
    """Of a slipped herb, the victim's player knows only once it is noticed."""
    if seat.is_gm:
        return True
    return pending.parcel.slip is SlipStage.NOTICED and pending.target.is_held_by(seat)


def slips(seat: Seat, unanswered: Iterable[PendingEffect]) -> Iterator[Notice]:
    for pending in unanswered:
        stage = pending.parcel.slip
        if stage and may_know(seat, pending):
            url = reverse("answer_slip", args=[seat.campaign_id, pending.pk])
            buttons = tuple(
                Button(LABELS[stage, to], url, (("seen", stage), ("to", to)))
                for to in stage.ways_on
            )
            yield Notice(f"slip-{pending.pk}-{stage}", _text(seat, pending), buttons=buttons)


def _text(seat: Seat, pending: PendingEffect) -> str:
    bundle = pending.parcel
    victim = pending.target
    if not seat.is_gm:
        return f"{victim} notices that something has been slipped into their food or drink."
    assert bundle.herb
    who = "You slip" if pending.source_id == pending.target_id else f"{pending.source} slips"
    text = f"{who} {bundle.herb.label} to {victim}"
    if bundle.slip is SlipStage.NOTICED:
        return f"{text}, who notices it."
    if bundle.slip is SlipStage.MEANT:
        return f"{text} unawares. The table has not been told."
    if pending.roll_id:
        return f"{text}, who has yet to roll Observation."
    return f"{text}, who has no profile to pull from."
