"""The GM's buttons for something that can be shown, and how it stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import Campaign, Role, Seat
from campaigns.search_text import name_order
from notes.models import Audience, Note
from rules.wording import listed
from showing import access, contents, subjects
from showing.cards import ShownCard, cards_for
from showing.contents import OnScreen
from showing.models import Progress, Sort, Subject
from showing.subjects import Choice, Kind

NAMED = 2  # players at most, after which they are counted


@dataclass(frozen=True)
class Phone:
    seat: int
    name: str


@dataclass(frozen=True)
class Control:
    choice: Choice
    phones: list[Phone]
    on_tv: OnScreen | None = None
    state: str = ""  # such as "on the TV, seen by all 4". Empty if it has not been shown
    warning: str = ""  # what else showing it does

    @property
    def uid(self) -> str:
        return f"{self.choice.kind}-{self.choice.id}"


@dataclass(frozen=True)
class Row:
    card: ShownCard
    control: Control


def any_gm(campaign: Campaign) -> Seat:
    return Seat(pk=0, campaign=campaign, role=Role.GM)


def phones_of(campaign: Campaign) -> list[Phone]:
    def load() -> list[Phone]:
        players = Seat.objects.filter(campaign=campaign, role=Role.PLAYER)
        phones = (Phone(*each) for each in players.values_list("pk", "name"))
        return sorted(phones, key=lambda each: name_order(each.name))

    return campaign.once("phones", load)


def _who(some: list[Phone], everyone: list[Phone]) -> str:
    if len(some) == len(everyone) > 1:
        return f"all {len(some)}" if len(some) > 2 else "both"
    if len(some) > NAMED:
        return f"{len(some)} of {len(everyone)}"
    return listed(each.name for each in some)


def _in_words(phones: list[Phone], got: dict[int, str], is_on: bool, was_on: bool) -> str:
    sent = [each for each in phones if each.seat in got]
    seen = [each for each in sent if got[each.seat] == Progress.READ]
    if is_on or was_on:
        where = "on the TV" if is_on else "shown"
        return f"{where}, seen by {_who(seen, phones)}" if seen else where
    if not sent:
        return ""
    if seen == sent:
        return f"seen by {_who(seen, phones)}"
    words = f"sent to {_who(sent, phones)}"
    return f"{words}, seen by {_who(seen, phones)}" if seen else words


def states_of(campaign: Campaign, shown: Sequence[Subject]) -> dict[Subject, str]:
    among = (
        Q(note__in=[each.note_id or 0 for each in shown])
        | Q(picture__in=[each.picture_id or 0 for each in shown])
        | Q(character__in=[each.character_id or 0 for each in shown])
        | Q(sort=Sort.FACE, name__in=[each.name for each in shown])
    )
    got: dict[Subject, dict[int, str]] = defaultdict(dict)
    for receipt in access.receipts(campaign.pk).filter(among).exclude(progress=Progress.SHARED):
        got[receipt.subject][receipt.seat_id] = receipt.progress
    were_on = {slide.subject for slide in access.slides(campaign.pk).filter(among)}
    phones = phones_of(campaign)
    return {
        each: _in_words(phones, got[each], _is_on(campaign, each), each in were_on)
        for each in shown
    }


def _is_on(campaign: Campaign, subject: Subject) -> bool:
    slide = access.current_slide(campaign)
    return slide is not None and slide.subject == subject


def _on_tv(campaign: Campaign, subject: Subject) -> OnScreen | None:
    return contents.on_screen(campaign) if _is_on(campaign, subject) else None


def _warning(campaign: Campaign, choice: Choice, shown_as: list[Subject]) -> str:
    if choice.kind is Kind.PERSON:
        if shown_as[0].sort is Sort.FACE:
            return f"The players get only a face, as “{shown_as[0].name}”."
        is_unmet = len(shown_as) > 1
        return "Showing them to everyone adds them to the players’ People." if is_unmet else ""
    if choice.kind is Kind.PICTURE:
        return "Whoever is shown it keeps it."
    if Note.objects.filter(pk=choice.id, audience=Audience.EVERYONE).exists():
        return ""
    what = "its whole page" if choice.kind is Kind.MAP else "this page"
    return f"Showing shares {what}, except its secrets."


def control_for(campaign: Campaign, choice: Choice) -> Control | None:
    shown_as = subjects.unchecked(campaign, choice)
    if not shown_as:
        return None
    return Control(
        choice=choice,
        phones=phones_of(campaign),
        on_tv=_on_tv(campaign, shown_as[0]),
        state=next(filter(None, states_of(campaign, shown_as).values()), ""),
        warning=_warning(campaign, choice, shown_as),
    )


def rows_for(campaign: Campaign, choices: Sequence[Choice]) -> list[Row]:
    """Of pages and pictures, in a few queries however many there are."""
    if not choices:
        return []
    chosen = {subjects.unchecked(campaign, each)[0]: each for each in choices}
    states = states_of(campaign, list(chosen))
    return [
        Row(card, Control(chosen[it], phones_of(campaign), _on_tv(campaign, it), states[it]))
        for it, card in cards_for(any_gm(campaign), chosen).items()
    ]
