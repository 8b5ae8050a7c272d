"""When each Gift is on offer, what it then does, and what else comes of making any roll.

Cruel Eye and Histrionics change what a set does, so they are read with their tasks.
"""

from collections.abc import Mapping, Sequence
from random import Random

from rules.errors import RuleError
from rules.sixten import guards, house_gift_use, pools, slots
from rules.sixten.conditions import ConditionDuration, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import (
    CarryBonus,
    ChangePoints,
    Effect,
    EffectTarget,
    MarkUsed,
    SetMood,
    SetNextMood,
)
from rules.sixten.gift_wording import gift_terms
from rules.sixten.gifts import GIFTS, AnyGift, Gift, GiftMoment, GiftPrice, HouseGift
from rules.sixten.moods import Mood
from rules.sixten.sheet import CarriedBonus, Modifier, Pc, Sheet, Slot
from rules.sixten.skills import RollSpec, Skill, Stat
from rules.sixten.thresholds import Threshold

PERFECT = house_gift_use.PERFECT
EXHILARATION_COST = 1

DECLARED = {
    Gift.BRACE_YOURSELF: Pool(d6=-1),
    Gift.BIDE_YOUR_TIME: Pool(d6=-1),
    Gift.ALL_OR_NOTHING: Pool(d10=1),
    Gift.EXHILARATION: Pool(),
    Gift.RED_MIST: Pool(),
}
RESTORES = {
    Gift.BRACE_YOURSELF: Threshold.HP,
    Gift.BINDING_INSIGHT: Threshold.SKEP,
    Gift.DOWN_TO_EARTH: Threshold.SKEP,
    Gift.PRIDE_IN_HELP: Threshold.EQ,
}
CARRIES = {
    Gift.BIDE_YOUR_TIME: Pool(d6=1),
    Gift.RED_MIST: Pool(d6=1),
    Gift.IRRESISTIBLE: Pool(d10=1),
    Gift.PAINS_SWIFT_LESSON: Pool(d10=1),
    Gift.PASSION: Pool(d10=1),
}


def find(sheet: Pc, value: str) -> AnyGift:
    """The Gift that a form names. The sheet keeps one that the GM has removed from the rules."""
    for gift in sheet.gifts:
        if gift.value == value:
            return gift
    raise RuleError("That Gift is not on the sheet.", "gift")


def in_words(gift: AnyGift) -> str:
    """What to show wherever it is on offer."""
    return f"{gift.text} {gift_terms(gift)}".strip()


def attached(sheet: Pc, trial: RollSpec) -> list[AnyGift]:
    """The PC's Gifts for this roll. The book's for Love and Hate apply only when those stand in."""

    def is_attached(gift: AnyGift) -> bool:
        terms = gift if isinstance(gift, HouseGift) else GIFTS[gift]
        if terms.skill is not trial.rolled or terms.field not in (None, trial.field):
            return False
        if isinstance(gift, HouseGift):
            return gift.moment is not GiftMoment.ANY_TIME
        return bool(trial.stand_in) or trial.skill not in (Skill.LOVE, Skill.HATE)

    return list(filter(is_attached, sheet.gifts))


def dice_of(gift: AnyGift | None) -> list[Modifier]:
    if isinstance(gift, HouseGift):
        dice = gift.dice if gift.moment is GiftMoment.BEFORE_ROLL else Pool()
    else:
        dice = DECLARED.get(gift, Pool()) if gift else Pool()
    return [Modifier(gift.label, dice)] if gift and dice != Pool() else []


def before(
    sheet: Pc, trial: RollSpec, pool: Pool, in_a_fight: bool = False, has_target: bool = True
) -> dict[AnyGift, str]:
    """The Gifts to declare with a roll of this pool, each with why not now, or ""."""
    gifts: dict[AnyGift, str] = {}
    for gift in attached(sheet, trial):
        if isinstance(gift, HouseGift):
            if gift.moment is GiftMoment.BEFORE_ROLL:
                why_not = house_gift_use.why_not(sheet, gift, has_target)
                gifts[gift] = _why_no_dice(pool, gift.dice) or why_not
        elif gift is Gift.RED_MIST:
            gifts[gift] = slots.why_not_fill(sheet, Skill.HATE) if in_a_fight else "not in a fight"
        elif gift is Gift.EXHILARATION:
            short = f"it costs {EXHILARATION_COST} XP" if sheet.xp < EXHILARATION_COST else ""
            gifts[gift] = "already Bold" if sheet.mood is Mood.BOLD else short
        elif gift in DECLARED:
            gifts[gift] = _why_no_dice(pool, DECLARED[gift]) or _why_not_restore(sheet, gift)
    return gifts


def _why_no_dice(pool: Pool, change: Pool) -> str:
    if pool.d6 + change.d6 < 1:
        return "a d6 must remain"
    return "a d10 must remain" if change.d10 < 0 and pool.d10 + change.d10 < 1 else ""


def after(
    sheet: Pc,
    trial: RollSpec,
    successes: Sequence[Set],
    collisions: Sequence[Set],
    has_target: bool = True,
) -> dict[AnyGift, str]:
    """The Gifts that these assembled sets set off, each with why not now, or ""."""
    triggers = {
        Gift.BINDING_INSIGHT: PERFECT in successes,
        Gift.IRRESISTIBLE: PERFECT in successes,
        Gift.PASSION: PERFECT in successes,
        Gift.DOWN_TO_EARTH: any(each.d10 == 10 for each in successes),
        Gift.PRIDE_IN_HELP: any(each.d6 == 6 for each in successes),
        Gift.PAINS_SWIFT_LESSON: bool(collisions),
        Gift.BACK_TO_INITIAL_PREMISES: bool(collisions),
    }
    gifts: dict[AnyGift, str] = {}
    for gift in attached(sheet, trial):
        if isinstance(gift, HouseGift):
            if house_gift_use.is_earned(gift, successes, collisions):
                gifts[gift] = house_gift_use.why_not(sheet, gift, has_target)
        elif triggers.get(gift):
            gifts[gift] = _why_not_restore(sheet, gift)
    return gifts


def any_time(sheet: Pc, has_target: bool = True) -> dict[AnyGift, str]:
    """The house Gifts that need no roll, each with why not now, or ""."""
    return {
        gift: house_gift_use.why_not(sheet, gift, has_target)
        for gift in sheet.gifts
        if isinstance(gift, HouseGift) and gift.moment is GiftMoment.ANY_TIME and not sheet.fate
    }


def _why_not_restore(sheet: Pc, gift: Gift) -> str:
    if gift not in RESTORES:
        return ""
    track = sheet.thresholds[RESTORES[gift]]
    if gift in sheet.used:
        return "already used in this scene"
    return f"no {RESTORES[gift].short} is missing" if track.now == track.most else ""


def check(gifts: Mapping[AnyGift, str], gift: AnyGift | None) -> None:
    if gift and (reason := gifts.get(gift, "it does not apply to this roll")):
        raise RuleError(f"{gift.label} cannot be used: {reason}.")


def is_free(gift: AnyGift) -> bool:
    """Whether it may be used for a player who has not said."""
    if isinstance(gift, HouseGift):
        return gift.price == GiftPrice()
    return gift not in (Gift.BACK_TO_INITIAL_PREMISES, Gift.EXHILARATION)


def needs_target(gift: AnyGift | None) -> bool:
    return isinstance(gift, HouseGift) and any(each.on_other for each in gift.effects)


def xp_cost(gift: AnyGift | None) -> int:
    """The caller owes the ledger a line for it."""
    if isinstance(gift, HouseGift):
        return gift.price.xp
    return EXHILARATION_COST if gift is Gift.EXHILARATION else 0


def pay_xp(sheet: Pc, gift: AnyGift | None) -> Pc:
    return sheet.but(xp=sheet.xp - xp_cost(gift))


def price_of(gift: AnyGift | None) -> tuple[Effect, ...]:
    """The threshold points that it costs."""
    return house_gift_use.price_of(gift) if isinstance(gift, HouseGift) else ()


def effects_of(
    gift: AnyGift | None, trial: RollSpec, dice: Random | None = None
) -> tuple[Effect, ...]:
    """All that it does to its user, but for XP. With no dice, what takes a roll is left out."""
    return price_of(gift) + benefits_of(gift, trial, dice)


def benefits_of(gift: AnyGift | None, trial: RollSpec, dice: Random | None) -> tuple[Effect, ...]:
    if isinstance(gift, HouseGift):
        return house_gift_use.on_user(gift, dice)
    if gift in RESTORES:
        return ChangePoints(RESTORES[gift], 1), MarkUsed(gift.value)
    if gift in CARRIES:
        fits = None if gift is Gift.RED_MIST else RollSpec(trial.skill, stand_in=trial.stand_in)
        return (
            CarryBonus(
                CarriedBonus(fits, Modifier(f"{gift.label}, from the last roll", CARRIES[gift]))
            ),
        )
    if gift is Gift.EXHILARATION:
        return (SetMood(Mood.BOLD),)
    return ()


def effects_on_target(
    gift: AnyGift | None, target: Sheet, dice: Random | None = None
) -> tuple[Effect, ...]:
    return house_gift_use.on_target(gift, target, dice) if isinstance(gift, HouseGift) else ()


def on_rolling(
    subject: EffectTarget, trial: RollSpec, gift: AnyGift | None, dice: Random | None = None
) -> EffectTarget:
    return on_rolling_with(subject, trial, gift, effects_of(gift, trial, dice))


def on_rolling_with(
    subject: EffectTarget, trial: RollSpec, gift: AnyGift | None, gifted: tuple[Effect, ...]
) -> EffectTarget:
    """A roll settles the PC's mood, ends carried bonuses and guards, and applies a Gift."""
    sheet = guards.dropped(subject.pc)
    spent = [
        each for each in pools.touching(sheet, trial) if each.terms.lasts is ConditionDuration.ROLL
    ]
    sheet = pay_xp(sheet.without(lambda condition: condition in spent).but(carried=()), gift)
    effects = gifted + illness_cost(sheet, trial)
    return EffectTarget(sheet, subject.visit.but(rolled=True)).after(*effects)


def illness_cost(sheet: Pc, trial: RollSpec) -> tuple[Effect, ...]:
    """What a scene's first Action roll costs someone who is ill but upright."""
    due = sheet.has(ConditionKind.UPRIGHT) and ConditionKind.UPRIGHT not in sheet.used
    if due and trial.skill.stat is Stat.ACTION:
        return (
            ChangePoints(Threshold.EQ, -1),
            SetNextMood(Mood.SULLEN),
            MarkUsed(ConditionKind.UPRIGHT.value),
        )
    return ()


def go_mad(subject: EffectTarget, memory: Slot) -> EffectTarget:
    """Deliberate Madness, which needs no roll."""
    if Gift.DELIBERATE_MADNESS not in subject.pc.gifts:
        raise RuleError(f"That takes the Gift {Gift.DELIBERATE_MADNESS.label}.")
    sheet = slots.fill(subject.pc, Skill.OBSERVATION, memory)
    return subject.but(sheet=sheet).after(SetMood(Mood.ENRAGED))
