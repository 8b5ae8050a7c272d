"""The GM calls for a roll."""

from collections.abc import Sequence

from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from characters.sixten.rulebook import options_of
from play.sixten import events
from play.sixten.models import SkillRoll
from play.sixten.stored import RollDraft
from rules.errors import RuleError
from rules.sixten import guards
from rules.sixten.effects import EffectTarget
from rules.sixten.sheet import Gmc
from rules.sixten.tasks import opposed
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.house import category_of
from rules.sixten.tasks.results import RollOutcome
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
    """Against a rival, each of the party is compared with the rival's one roll or pull."""
    with write(seat, key) as transaction:
        party = [transaction.fresh(each) for each in party if each != rival]
        if not party:
            raise RuleError("Tick at least one PC to roll, besides any rival.")
        pks = tuple(each.pk for each in party)
        house = task.name if category_of(task) else ""
        transaction.log(
            events.RollCalled(pks, task.key, rival.pk if rival else None, house), secret
        )
        rival_roll = None
        if rival:
            rival_roll = _oppose(transaction, rival, rival_task or opposed.answer_to(task), secret)
        for pc in party:
            roll = _called_roll(pc, task, secret, opposed=bool(rival), rival=rival_roll)
            transaction.create(roll)


def _called_roll(
    character: Character, task: Task, secret: bool, opposed: bool, rival: SkillRoll | None = None
) -> SkillRoll:
    return SkillRoll(
        character=character,
        task=task.key,
        house=category_of(task),
        secret=secret,
        called=True,
        opposed=opposed,
        rival=rival,
        draft=RollDraft(),
    )


def _oppose(
    transaction: CampaignTransaction, rival: Character, task: Task, secret: bool
) -> SkillRoll:
    here = Presence(transaction, rival)
    sheet = here.character.sixten
    roll = _called_roll(rival, task, secret, opposed=True)
    if isinstance(sheet, Gmc):
        if not (here.appearance and here.appearance.sixten_plan.profile):
            raise RuleError(f"{rival} has no profile to pull from: bring them into a scene to act.")
        profile = here.appearance.sixten_plan.profile
        options = options_of(transaction.campaign)
        visit = here.appearance.sixten_visit
        pulls, entries, visit = opposed.pull(sheet, visit, profile, task, options)
        here.save(EffectTarget(guards.dropped(sheet), visit))
        transaction.log(events.RivalPulled(rival.pk, pulls, entries, task.name), secret=True)
        roll.reading = RollOutcome(tuple(filter(None, entries)))
    return transaction.create(roll)
