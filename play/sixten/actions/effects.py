"""Effects on a character: from a roll, a herb, a condition's next stage or a Gift."""

from collections.abc import Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import remind
from characters.access import plays
from characters.dice import dice_for
from characters.models import Character
from characters.sixten.actions import MAX_THINGS
from characters.sixten.events import EffectsApplied, SlotFilled
from encounters.sixten.actions import consequences
from play.sixten import events
from play.sixten.models import PendingEffect, SkillRoll
from play.sixten.stored import EffectBundle
from play.sixten.thing_events import HerbGiven
from rules.errors import RuleError
from rules.sixten import ability_moments, condition_stages, gift_use, histrionics, pouch, slots
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.consequences import earned_by
from rules.sixten.effects import (
    ChangePoints,
    DealDamage,
    Doses,
    EffectTarget,
    GainCondition,
    Identify,
    SetMood,
    TreatPoison,
    in_secret,
)
from rules.sixten.gifts import Gift
from rules.sixten.herbs import AnyHerb, Herb, looks_like
from rules.sixten.moods import Mood
from rules.sixten.passing_time import carried_on
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.slots import check_not_self
from rules.sixten.tasks import catalog
from rules.sixten.thresholds import Threshold
from scenes.sixten.presence import Presence


def affect(transaction: CampaignTransaction, character: Character, parcel: EffectBundle) -> None:
    here = Presence(transaction, character)
    before = here.subject.sheet
    cause = parcel.herb.label if parcel.herb else parcel.cause
    # A treatment can wait for consent until it is too late.
    effects = tuple(
        each
        for each in parcel.effects
        if not (isinstance(each, TreatPoison) and each.on(here.subject) == before)
    )
    if Identify() in effects:
        _identify_offers(transaction, character)
    if parcel.herb:
        with dice_for(transaction, here.character) as dice:
            effects += condition_stages.take(parcel.herb, before, dice, parcel.given)
    if parcel.secret:
        effects = tuple(map(in_secret, effects))
    speaker_id = histrionics.speaker_in(effects)
    speaker = Character.objects.filter(pk=speaker_id).first() if speaker_id else None
    effects, price = histrionics.settled(effects, before, speaker.sixten if speaker else None)
    after_all = here.subject.after(*effects)
    here.save(after_all.but(sheet=carried_on(before, after_all.sheet)))
    unseen = parcel.secret or here.is_unseen
    transaction.log(EffectsApplied.of(here.character, cause, effects, before), secret=unseen)
    by = next((each.by.character for each in effects if isinstance(each, DealDamage)), None)
    remind(transaction, ability_moments.of_change(character.pk, before, after_all.sheet, by))
    for effect in effects:
        after = EffectTarget(before).after(effect).sheet
        if (
            isinstance(effect, DealDamage)
            and effect.by.character
            and (threshold := earned_by(effect.threshold, before, after))
        ):
            consequences.earn(transaction, effect.by.character, character.pk, threshold)
        before = after
    if speaker and price:
        loss = (ChangePoints(Threshold.EQ, -price),)
        affect(
            transaction, speaker, EffectBundle(Gift.HISTRIONICS.label, loss, secret=parcel.secret)
        )


def _identify_offers(transaction: CampaignTransaction, character: Character) -> None:
    for pending in PendingEffect.objects.filter(target=character, answered=False):
        bundle = pending.parcel
        if bundle.herb and bundle.disguised and not bundle.slip:
            known = bundle.but(cause=bundle.herb.label, disguised=False)
            transaction.update(pending, parcel=known)


def memories_could_soften(parcel: EffectBundle, target: Character) -> int:
    argued = any(
        isinstance(effect, DealDamage) and effect.threshold is not Threshold.HP
        for effect in parcel.effects
    )
    return slots.memory_armor(target.sixten) if argued else 0


def deliver(transaction: CampaignTransaction, seat: Seat, proposal: PendingEffect) -> None:
    """At once if the seat plays the target and nothing is left to judge; else it waits."""
    source = proposal.source
    target = proposal.target
    bundle = proposal.parcel
    if plays(seat, target) and not memories_could_soften(bundle, target):
        affect(transaction, target, bundle)
    else:
        transaction.create(proposal)
        transaction.log(events.Proposed(source.pk, target.pk, bundle.cause), bundle.secret)


def answer(
    seat: Seat,
    proposals: Sequence[PendingEffect],
    accept: bool,
    memories: int = 0,
    named_memories: Sequence[str] = (),
) -> None:
    """The GM accepts memories by the texts of their slots, or else by number."""
    with write(seat) as transaction:
        if len(proposals) > 1:
            transaction.log(events.AllApplied(len(proposals)), secret=True)
        for proposal in proposals:
            pending = _unanswered(transaction, proposal)
            transaction.update(pending, answered=True)
            if (memories or named_memories) and not seat.is_gm:
                raise RuleError("Only the GM can accept a memory against it.")
            if accept:
                by_name = slots.armor_from(pending.target.sixten, named_memories)
                _accept(transaction, pending, by_name or memories)
            else:
                _decline(transaction, pending)


def accept_all(seat: Seat, proposals: Sequence[PendingEffect]) -> str | None:
    """Says which of them still wait, and why."""
    with write(seat) as transaction:
        applied = 0
        remarks = []
        for proposal in proposals:
            pending = _unanswered(transaction, proposal)
            herb = pending.parcel.herb
            if herb and (why_not := condition_stages.why_not_take(herb, pending.target.sixten)):
                remarks.append(f"{herb.label} still waits for {pending.target}: {why_not}.")
                continue
            transaction.update(pending, answered=True)
            _accept(transaction, pending, memories=0)
            applied += 1
        if remarks and not applied:
            raise RuleError(" ".join(remarks))
        if applied > 1:
            transaction.log(events.AllApplied(applied), secret=True, headline=True)
        return " ".join(remarks) or None


def _unanswered(transaction: CampaignTransaction, pending: PendingEffect) -> PendingEffect:
    pending = transaction.fresh(pending)
    if pending.answered:
        raise Stale("That has been answered already.")
    if pending.parcel.slip:
        raise RuleError("A herb that is slipped has answers of its own.")
    return pending


def _accept(transaction: CampaignTransaction, pending: PendingEffect, memories: int) -> None:
    bundle = pending.parcel
    softened = min(memories, memories_could_soften(bundle, pending.target))
    effects = tuple(
        effect.but(memories=softened) if isinstance(effect, DealDamage) else effect
        for effect in bundle.effects
    )
    affect(transaction, pending.target, bundle.but(effects=effects))


def _decline(transaction: CampaignTransaction, pending: PendingEffect) -> None:
    transaction.update(pending, declined=True)
    bundle = pending.parcel
    event = events.Proposed(pending.source_id, pending.target_id, bundle.cause, declined=True)
    transaction.log(event, bundle.secret)
    give_back(transaction, pending)


def give_back(transaction: CampaignTransaction, pending: PendingEffect) -> None:
    """With no line in the log, which would say what the herb really is."""
    bundle = pending.parcel
    if bundle.herb and not pending.source.deleted_at:
        herb = looks_like(bundle.herb) if bundle.mistaken else bundle.herb
        here = Presence(transaction, pending.source)
        here.save(here.subject.after(Doses(herb, 1, bundle.mistaken)))


def draw_dose(
    transaction: CampaignTransaction, owner: Character, herb: AnyHerb, left: int
) -> EffectBundle:
    """Takes it out of the pouch.

    `left` is how many doses the player saw, so that a second tap does not use another.
    """
    here = Presence(transaction, owner)
    if pouch.doses_of(here.subject.pc, herb) != left:
        raise Stale("That dose has been used already.")
    mistaken = pouch.next_is_mistaken(here.subject.pc, herb)
    here.save(here.subject.after(Doses(herb, -1, mistaken)))
    real = Herb.FALSE_INTOXICANT if mistaken else herb
    seeming = looks_like(real)
    return EffectBundle(seeming.label, herb=real, mistaken=mistaken, disguised=seeming != real)


def take_herb(seat: Seat, owner: Character, herb: AnyHerb, taker: Character, left: int) -> None:
    with write(seat) as transaction:
        bundle = draw_dose(transaction, owner, herb, left).but(given=taker != owner)
        pending = PendingEffect(source=owner, target=transaction.fresh(taker), parcel=bundle)
        deliver(transaction, seat, pending)


def hand_over(seat: Seat, owner: Character, herb: AnyHerb, taker: Character, left: int) -> None:
    """From pouch to pouch. A GMC has none, so the GM keeps track of what a GMC is given."""
    if taker == owner:
        raise RuleError("Choose someone else to hand it to.", "taker")
    with write(seat) as transaction:
        bundle = draw_dose(transaction, owner, herb, left)
        seeming = looks_like(herb)
        there = Presence(transaction, taker)
        if not taker.is_gmc:
            there.save(there.subject.after(Doses(seeming, 1, mistaken=bundle.disguised)))
        transaction.log(HerbGiven(owner.pk, taker.pk, seeming), secret=there.is_unseen)


def dose(seat: Seat, character: Character, herb: AnyHerb) -> None:
    """The GM's, from nobody's pouch. The sheet shows what it does; the log keeps what it was."""
    with write(seat) as transaction:
        affect(transaction, character, EffectBundle(herb.label, herb=herb, secret=True, given=True))


def add_condition(seat: Seat, character: Character, condition: Condition) -> None:
    with write(seat) as transaction:
        character = transaction.fresh(character)
        if len(character.sixten.conditions) >= MAX_THINGS:
            raise RuleError(f"A sheet holds at most {MAX_THINGS} conditions.")
        secret = condition.secret or character.is_gmc
        gained = GainCondition(condition)
        affect(transaction, character, EffectBundle("", (gained,), secret=secret))


def next_stage(
    seat: Seat, character: Character, kind: ConditionKind, place: int | None, key: str
) -> None:
    """With no `place` the condition is resisted, which the GM may rule without a roll."""
    with write(seat, key) as transaction:
        character = transaction.fresh(character)
        if place is None:
            is_resistible = character.sixten.has(kind) and kind in condition_stages.RESISTED
            if not (seat.is_gm and is_resistible):
                raise RuleError("Only the GM can rule that it is resisted without a roll.")
            with dice_for(transaction, character) as dice:
                effects = condition_stages.resisted(kind, character.sixten, dice)
        else:
            with dice_for(transaction, character) as dice:
                effects = condition_stages.next_stage(kind, place, character.sixten, dice)
        secret = character.sixten.has_in_secret(kind)
        affect(transaction, character, EffectBundle(kind.label, effects, secret=secret))


def go_without(seat: Seat, character: Character, task: str, key: str) -> None:
    """What happens to someone who lacks the category for a task that is forced on them."""
    with write(seat, key) as transaction:
        forced = catalog.find(task)
        if forced.otherwise is None:
            raise RuleError("Nothing comes of lacking that.")
        _, effects = forced.otherwise
        calls = SkillRoll.objects.filter(character=character, task=task, reading__isnull=True)
        secret = calls.filter(secret=True).exists()
        affect(transaction, character, EffectBundle(forced.name, effects, secret=secret))


def go_mad(seat: Seat, character: Character, memory: Slot) -> None:
    with write(seat) as transaction:
        here = Presence(transaction, character)
        before = here.subject.sheet
        check_not_self(memory, here.character.name)
        here.save(gift_use.go_mad(here.subject, memory))
        cause = Gift.DELIBERATE_MADNESS.label
        transaction.log(EffectsApplied.of(here.character, cause, (SetMood(Mood.ENRAGED),), before))
        transaction.log(SlotFilled(character.pk, Skill.OBSERVATION))
