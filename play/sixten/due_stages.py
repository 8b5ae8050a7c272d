"""The stages that have fallen due, as notices with the GM's ways on."""

from collections.abc import Iterator, Sequence

from django.urls import reverse

from campaigns.clock import clock_of
from campaigns.live.pages import Button, Notice
from campaigns.models import Campaign, Seat
from characters.models import Character
from characters.sixten.sheet_forms import named
from play.sixten.actions.due_stages import Way, saving_task
from play.sixten.models import SkillRoll
from play.sixten.open_scenes import SixTenOpenScenes
from rules.clock import duration
from rules.sixten import condition_stages, terms
from rules.sixten.conditions import Condition, ConditionKind
from rules.wording import counted, set_apart

SHOWN = 2


def _due(campaign: Campaign, rolls: Sequence[SkillRoll]) -> list[tuple[Character, Condition]]:
    """Without those whose roll has been called for. Those in a scene are loaded already."""
    present = SixTenOpenScenes.of(campaign).present
    characters = [appearance.character for appearance in present.values()]
    if offstage := [pk for pk in clock_of(campaign).waiting if pk not in present]:
        characters += Character.objects.filter(pk__in=offstage)
    called = {
        (roll.character_id, roll.as_task.against)
        for roll in rolls
        if roll.called and not roll.reading
    }
    return [
        (character, condition)
        for character in characters
        for condition in terms.due(character.sixten)
        if not character.sixten.fate and (character.pk, condition.kind) not in called
    ]


def due_notices(seat: Seat, open_rolls: Sequence[SkillRoll]) -> Iterator[Notice]:
    due = seat.campaign.once("due stages", _due, seat.campaign, open_rolls)
    for character, condition in due[:SHOWN]:
        text = f"{set_apart(character.name)}: “{condition.terms.name}” {_when(condition)}."
        buttons = tuple(_buttons(character, condition))
        notice_id = f"due-{character.pk}-{condition.kind}"
        yield Notice(notice_id, f"{text} {condition.terms.text}", buttons=buttons)
    if more := len(due[SHOWN:]):
        yield Notice("due-more", f"After these, {counted(more, 'more stage')} to settle.")


def _when(condition: Condition) -> str:
    if not condition.overdue:
        return "is due"
    if condition.kind is ConditionKind.OVERLOADED:  # which counts no time asleep
        return f"is due, with {duration(condition.overdue)} of carrying after it"
    return f"fell due {duration(condition.overdue)} ago"


def _buttons(character: Character, condition: Condition) -> Iterator[Button]:
    url = reverse("settle_stage", args=[character.campaign_id, character.pk])

    def button(label: str, way: Way, place: int = 0) -> Button:
        values = (("condition", named(condition)), ("way", way.value), ("place", str(place)))
        return Button(label, url, values)

    if saving_task(character.sixten, condition):
        yield button("Call for the roll", Way.CALL)
    for place, stage in enumerate(condition_stages.STAGES.get(condition.kind, ())):
        yield button(stage.label, Way.STAGE, place)
    if condition.kind in condition_stages.RESISTED:
        yield button("It is resisted", Way.RESISTED)
    if condition.kind is ConditionKind.CRAMPING:
        yield button("It was treated", Way.TREATED)
    if condition.kind in terms.RECURRING and condition.overdue:
        yield button("Resisted throughout", Way.HELD_OUT)
    if condition.kind is not ConditionKind.OVERLOADED:
        yield button("End it here", Way.END)
