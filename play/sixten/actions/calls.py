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
from rules.sixten.dice import Pool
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
    reason: str = "",
    extra_dice: Pool | None = None,
) -> None:
    """Against a rival, each of the party is compared with the rival's one roll or pull.

    The `extra_dice` are for the party, and not for the rival.
    """
    with write(seat, key) as transaction:
        party = [transaction.fresh(each) for each in party if each != rival]
        if not party:
            raise RuleError("Tick at least one PC to roll, besides any rival.")
        pks = tuple(each.pk for each in party)
        house = task.name if category_of(task) else ""
        rival_id = rival.pk if rival else None
        event = events.RollCalled(pks, task.key, rival_id, house, reason, extra_dice)
        transaction.log(event, secret)
        rival_roll = None
        if rival:
            answer = rival_task or opposed.answer_to(task)
            rival_roll = _oppose(transaction, rival, answer, secret, reason)
        for pc in party:
            roll = _called_roll(pc, task, secret, reason, opposed=bool(rival))
            roll.rival = rival_roll
            roll.extra_dice = extra_dice
            transaction.create(roll)


def _called_roll(
    character: Character, task: Task, secret: bool, reason: str, opposed: bool
) -> SkillRoll:
    return SkillRoll(
        character=character,
        task=task.key,
        house=category_of(task),
        secret=secret,
        called=True,
        opposed=opposed,
        reason=reason,
        draft=RollDraft(),
    )


def _oppose(
    transaction: CampaignTransaction, rival: Character, task: Task, secret: bool, reason: str
) -> SkillRoll:
    here = Presence(transaction, rival)
    sheet = here.character.sixten
    roll = _called_roll(rival, task, secret, reason, opposed=True)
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
