"""Each set of a roll, with what it can be spent on and on whom."""

from typing import NamedTuple

from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from characters.public_ids import in_public_order, public_id
from characters.sixten import dice_display
from characters.sixten.cards import Card
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import SetAssignment, TargetKind, Task, TaskChoice
from rules.sixten.tasks.results import RollResolver


class SetLine(NamedTuple):
    pick: SetAssignment  # with its target's public id
    task: Task
    others: str  # the sets that are left if it is broken up
    counts: bool
    may_count: bool  # in place of another, where only one does
    is_lost: bool  # whatever it is spent on
    targets: list[Card]
    choices: list[tuple[TaskChoice, str]]


def cards_of(reach: dict[int, Character], reader: Viewpoint) -> list[tuple[int, Card]]:
    """Each with its true id."""
    return [(each.pk, Card.of(each, reader)) for each in in_public_order(reader, reach.values())]


def targets(roller: int, aim: TargetKind, cards: list[tuple[int, Card]]) -> list[Card]:
    """PCs first for help, and otherwise GMCs first."""
    helps = aim is TargetKind.HELP
    shown = [card for pk, card in cards if helps or pk != roller]
    return sorted(shown, key=lambda card: card.is_gmc == helps)


def of(resolver: RollResolver, reach: dict[int, Character], reader: Viewpoint) -> list[SetLine]:
    cast = resolver.cast
    cards = cards_of(reach, reader)
    keeps_target = cast.opposed or (
        cast.trial.stand_in and resolver.task.aim is not TargetKind.NONE
    )
    counted = [resolver.picks[place] for place in resolver.counted]
    asked = set()
    lines = []
    for place, pick in enumerate(resolver.picks):
        task = resolver.task_of(pick.task)
        counts = place in resolver.counted
        is_aimed = resolver.sharing.is_aimed(task) and not keeps_target
        asks = counts and catalog.rolled_as(task.key) not in asked
        if asks:
            asked.add(catalog.rolled_as(task.key))
        lines.append(
            SetLine(
                pick=pick.but(target=public_id(reader, pick.target) if pick.target else None),
                task=task,
                others=dice_display.without(resolver.built.sets, place),
                counts=counts,
                may_count=not counts and any(each.task == pick.task for each in counted),
                is_lost=not counts and resolver.loses_every_set,
                targets=targets(resolver.me.id, task.aim, cards) if is_aimed else [],
                choices=_choices(resolver, pick.but(task=task.key)) if asks else [],
            )
        )
    return lines


def _choices(resolver: RollResolver, pick: SetAssignment) -> list[tuple[TaskChoice, str]]:
    target = resolver.person_of(pick.target) if pick.target else None
    offered = resolver.sharing.choices_for(pick, target)
    return [(choice, pick.choices.get(choice.name, "")) for choice in offered]
