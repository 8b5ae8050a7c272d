"""A herb that is slipped to someone unawares. Only the GM knows of it until it works or is noticed.

A player's slip waits for the GM, who says when it is served. Then the victim rolls Observation.
"""

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from characters.sixten.rulebook import options_of
from play.sixten import events
from play.sixten.actions import effects
from play.sixten.models import PendingEffect, SkillRoll
from play.sixten.stored import EffectBundle, RollDraft, SlipStage
from play.sixten.thing_events import HerbSlipped
from rules.errors import RuleError
from rules.sixten import condition_stages
from rules.sixten.herbs import AnyHerb
from rules.sixten.sheet import Gmc
from rules.sixten.tasks import catalog, opposed
from rules.sixten.tasks.results import RollOutcome
from scenes.sixten.presence import Presence

NOTICE = "notice"


def slip(seat: Seat, owner: Character, herb: AnyHerb, victim: Character, left: int) -> None:
    if victim == owner:
        raise RuleError("Choose someone else to slip it to.", "taker")
    with write(seat) as transaction:
        bundle = effects.draw_dose(transaction, owner, herb, left).but(secret=True)
        pending = _begin(transaction, owner, victim, bundle)
        if seat.is_gm:
            _serve(transaction, pending)
        else:
            _move(transaction, pending, SlipStage.MEANT)


def slip_as_gm(seat: Seat, victim: Character, herb: AnyHerb) -> None:
    """From nobody's pouch, so the victim stands as its source."""
    with write(seat) as transaction:
        bundle = EffectBundle(herb.label, herb=herb, secret=True)
        _serve(transaction, _begin(transaction, victim, victim, bundle))


def _begin(
    transaction: CampaignTransaction, source: Character, victim: Character, bundle: EffectBundle
) -> PendingEffect:
    victim = transaction.fresh(victim)
    if victim.sixten.fate:
        raise RuleError(f"They are {victim.sixten.fate}.", "taker")
    meant = bundle.but(slip=SlipStage.MEANT)
    return transaction.create(PendingEffect(source=source, target=victim, parcel=meant))


def answer(seat: Seat, pending: PendingEffect, seen: SlipStage, to: SlipStage) -> None:
    """`seen` is the stage that the button was offered at."""
    with write(seat) as transaction:
        pending = transaction.fresh(pending)
        if pending.parcel.slip is not seen:
            raise Stale("That has been answered already.")
        if to not in seen.ways_on:
            raise RuleError("That cannot come of it now.")
        _call_off_roll(transaction, pending)
        if to is SlipStage.SERVED:
            _serve(transaction, pending)
            return
        _move(transaction, pending, to)
        if to is SlipStage.LEFT and seen is SlipStage.MEANT:
            effects.give_back(transaction, pending)


def settle(transaction: CampaignTransaction, roll: SkillRoll) -> None:
    """Once a roll has its result: any set notices the herb that it was called for."""
    if not (roll.called and roll.task == NOTICE and roll.reading):
        return
    for pending in PendingEffect.objects.filter(roll=roll, answered=False):
        if pending.parcel.slip is SlipStage.SERVED:
            _move(transaction, pending, SlipStage.NOTICED if roll.reading.sets else SlipStage.TAKEN)


def _call_off_roll(transaction: CampaignTransaction, pending: PendingEffect) -> None:
    roll = pending.roll
    if roll and not (roll.deleted_at or roll.cast or roll.reading):
        transaction.update(roll, reading=RollOutcome(lines=("No roll.",)))


def _serve(transaction: CampaignTransaction, pending: PendingEffect) -> None:
    """A PC is called on to roll, and a GMC pulls. The GM judges for a GMC with no profile."""
    here = Presence(transaction, pending.target)
    sheet = here.character.sixten
    _move(transaction, pending, SlipStage.SERVED)
    if not isinstance(sheet, Gmc):
        roll = SkillRoll(
            character=here.character, task=NOTICE, secret=True, called=True, draft=RollDraft()
        )
        transaction.update(pending, roll_id=transaction.create(roll).pk)
    elif here.appearance and (profile := here.appearance.sixten_plan.profile):
        task = catalog.find(NOTICE)
        options = options_of(transaction.campaign)
        visit = here.appearance.sixten_visit
        pulls, entries, visit = opposed.pull(sheet, visit, profile, task, options)
        transaction.update(here.appearance, visit=visit)
        pulled = events.RivalPulled(pending.target_id, pulls, entries, task.name)
        transaction.log(pulled, secret=True)
        _move(transaction, pending, SlipStage.NOTICED if any(entries) else SlipStage.TAKEN)


def _move(transaction: CampaignTransaction, pending: PendingEffect, stage: SlipStage) -> None:
    bundle = pending.parcel
    assert bundle.herb
    moved = bundle.but(slip=stage)
    transaction.update(pending, parcel=moved, answered=not stage.ways_on, roll_id=None)
    source = None if pending.source_id == pending.target_id else pending.source_id
    transaction.log(HerbSlipped(source, pending.target_id, bundle.herb, stage), secret=True)
    if stage is SlipStage.TAKEN:
        victim = transaction.fresh(pending.target)
        if not condition_stages.why_not_take(bundle.herb, victim.sixten):
            effects.affect(transaction, victim, bundle.but(given=True))
