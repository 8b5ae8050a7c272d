"""Effects on a character: from a roll, a herb, a condition's next stage or a Gift."""

from collections.abc import Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.access import plays
from characters.dice import dice_for
from characters.models import Character
from characters.sixten.events import EffectsApplied, SlotFilled
from encounters.sixten.actions import consequences
from play.sixten import events
from play.sixten.models import PendingEffect
from play.sixten.stored import EffectBundle
from rules.errors import RuleError
from rules.sixten import condition_stages, gift_use, slots
from rules.sixten.conditions import ConditionKind
from rules.sixten.consequences import earned
from rules.sixten.effects import DealDamage, Doses, EffectTarget, SetMood
from rules.sixten.gifts import Gift
from rules.sixten.herbs import Herb
from rules.sixten.moods import Mood
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog
from rules.sixten.thresholds import Threshold
from scenes.sixten.presence import Presence


def affect(transaction: CampaignTransaction, character: Character, parcel: EffectBundle) -> None:
    here = Presence(transaction, character)
    before, effects = here.subject.sheet, parcel.effects
    if parcel.herb:
        with dice_for(transaction, here.character) as dice:
            effects += condition_stages.take(parcel.herb, before, dice)
    here.save(here.subject.after(*effects))
    unseen = parcel.secret or here.is_unseen
    transaction.log(EffectsApplied.of(here.character, parcel.cause, effects, before), secret=unseen)
    for effect in effects:
        was, before = before, EffectTarget(before).after(effect).sheet
        if (
            isinstance(effect, DealDamage)
            and effect.by.character
            and earned(effect.threshold, was, before)
        ):
            consequences.earn(transaction, effect.by.character, character.pk, effect.threshold)


def memories_could_soften(parcel: EffectBundle, target: Character) -> int:
    argued = any(
        isinstance(e, DealDamage) and e.threshold is not Threshold.HP for e in parcel.effects
    )
    return slots.memory_armor(target.sixten) if argued else 0


def deliver(transaction: CampaignTransaction, seat: Seat, proposal: PendingEffect) -> None:
    """At once if the seat plays the target and nothing is left to judge; else it waits."""
    source, target, parcel = proposal.source, proposal.target, proposal.parcel
    if plays(seat, target) and not memories_could_soften(parcel, target):
        affect(transaction, target, parcel)
    else:
        transaction.create(proposal)
        transaction.log(events.Proposed(source.pk, target.pk, parcel.cause), parcel.secret)


def answer(seat: Seat, proposals: Sequence[PendingEffect], accept: bool, memories: int = 0) -> None:
    with write(seat) as transaction:
        if len(proposals) > 1:
            transaction.log(events.AllApplied(len(proposals)), secret=True)
        for proposal in map(transaction.fresh, proposals):
            if proposal.answered:
                raise Stale("That has been answered already.")
            transaction.update(proposal, answered=True)
            parcel = proposal.parcel
            if memories and not seat.is_gm:
                raise RuleError("Only the GM can accept a memory against it.")
            if accept:
                softened = min(memories, memories_could_soften(parcel, proposal.target))
                effects = (
                    e.but(memories=softened) if isinstance(e, DealDamage) else e
                    for e in parcel.effects
                )
                affect(transaction, proposal.target, parcel.but(effects=tuple(effects)))
                continue
            declined = events.Proposed(proposal.source_id, proposal.target_id, parcel.cause, True)
            transaction.log(declined, parcel.secret)
            if parcel.herb and not proposal.source.deleted_at:
                affect(
                    transaction,
                    proposal.source,
                    EffectBundle("Given back", (Doses(parcel.herb, 1),)),
                )


def take_herb(seat: Seat, owner: Character, herb: Herb, taker: Character, left: int) -> None:
    """A dose from the owner's pouch, in which she saw `left`, for herself or another."""
    with write(seat) as transaction:
        here = Presence(transaction, owner)
        if here.subject.pc.herbs.get(herb, 0) != left:
            raise Stale("That dose has been used already.")
        here.save(here.subject.after(Doses(herb, -1)))
        parcel = EffectBundle(herb.label, herb=herb)
        deliver(
            transaction,
            seat,
            PendingEffect(source=owner, target=transaction.fresh(taker), parcel=parcel),
        )


def dose(seat: Seat, character: Character, herb: Herb) -> None:
    """The GM's, from nobody's pouch. The sheet shows what it does; the log keeps what it was."""
    with write(seat) as transaction:
        affect(transaction, character, EffectBundle(herb.label, herb=herb, secret=True))


def next_stage(
    seat: Seat, character: Character, kind: ConditionKind, place: int | None, key: str
) -> None:
    """With no `place` the condition is resisted, which the GM may rule without a roll."""
    with write(seat, key) as transaction:
        character = transaction.fresh(character)
        if place is None:
            if not (
                seat.is_gm and character.sixten.has(kind) and kind in condition_stages.RESISTED
            ):
                raise RuleError("Only the GM can rule that it is resisted without a roll.")
            effects = condition_stages.RESISTED[kind]
        else:
            with dice_for(transaction, character) as dice:
                effects = condition_stages.next_stage(kind, place, character.sixten, dice)
        affect(transaction, character, EffectBundle(kind.label, effects))


def go_without(seat: Seat, character: Character, task: str, key: str) -> None:
    """What happens to someone who lacks the category for a task that is forced on her."""
    with write(seat, key) as transaction:
        otherwise = catalog.find(task).otherwise
        if otherwise is None:
            raise RuleError("Nothing comes of lacking that.")
        affect(transaction, character, EffectBundle(catalog.find(task).name, otherwise[1]))


def go_mad(seat: Seat, character: Character, memory: Slot) -> None:
    with write(seat) as transaction:
        here = Presence(transaction, character)
        before = here.subject.sheet
        here.save(gift_use.go_mad(here.subject, memory))
        cause = Gift.DELIBERATE_MADNESS.label
        transaction.log(EffectsApplied.of(here.character, cause, (SetMood(Mood.ENRAGED),), before))
        transaction.log(SlotFilled(character.pk, Skill.OBSERVATION))
