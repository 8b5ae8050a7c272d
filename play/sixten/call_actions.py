"""The GM calls for a roll."""

from collections.abc import Sequence

from campaigns.door import Door, write
from campaigns.models import Seat
from characters.models import Character
from play import records
from play.models import Check
from play.sixten.stored import Draft
from rules.errors import RuleError
from rules.sixten.sheet import Gmc
from rules.sixten.tasks import opposed
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.results import Reading
from scenes.sixten.presence import Presence


def call(
    seat: Seat,
    party: Sequence[Character],
    task: Task,
    secret: bool,
    rival: Character | None = None,
    rival_task: Task | None = None,
    key: str = "",
) -> None:
    """Against a rival, each of the party is compared with her one roll, or her one pull."""
    with write(seat, key) as door:
        party = [door.fresh(each) for each in party if each != rival]
        if not party:
            raise RuleError("Tick at least one PC to roll, besides any rival.")
        pks = tuple(each.pk for each in party)
        door.log(records.RollCalled(pks, task.key, rival.pk if rival else None), secret)
        theirs = (
            _oppose(door, rival, rival_task or opposed.answer_to(task), secret) if rival else None
        )
        for each in party:
            door.create(_check(each, task, secret, opposed=bool(rival), rival=theirs))


def _check(character: Character, task: Task, secret: bool, **more: object) -> Check:
    return Check(
        character=character, task=task.key, secret=secret, called=True, draft=Draft(), **more
    )


def _oppose(door: Door, rival: Character, task: Task, secret: bool) -> Check:
    here = Presence(door, rival)
    sheet, check = here.character.sixten, _check(rival, task, secret, opposed=True)
    if isinstance(sheet, Gmc):
        if not (here.appearance and here.appearance.plan.profile):
            raise RuleError(f"{rival} has no profile to pull from: bring them into a scene to act.")
        profile = here.appearance.plan.profile
        pulls, entries, visit = opposed.pull(sheet, here.appearance.visit, profile, task)
        door.update(here.appearance, visit=visit)
        door.log(records.RivalPulled(rival.pk, pulls, entries), secret=True)
        check.reading = Reading(tuple(filter(None, entries)))
    return door.create(check)
