"""How many weapons there are to throw, and how far an arrow carries."""

from collections.abc import Sequence
from dataclasses import replace

from rules.sixten import weapons
from rules.sixten.effects import GainCondition, PutDownWeapon
from rules.sixten.sheet import BARE_HANDS, Sheet, WeaponQuality
from rules.sixten.tasks import defences, option_codes
from rules.sixten.tasks.base import (
    Circumstances,
    OutcomeContext,
    OutcomeParts,
    Preparation,
    SetAssignment,
    TaskChoice,
    TaskOption,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted, listed

_WEAPON = TaskOption(option_codes.THROWING_WEAPON, "A throwing weapon")
_COARSE = TaskOption(option_codes.COARSE_OBJECT, "A coarse object")
MISSILE = TaskChoice("with", "With", (_WEAPON, _COARSE))
DISTANCE = TaskChoice(
    "distance",
    "The target is",
    (
        TaskOption(option_codes.NEAR, "Within 20 yards"),
        TaskOption(option_codes.FAR, "20 to 30 yards off"),
        TaskOption(option_codes.TOO_FAR, "Further off"),
    ),
)
SIGHT = TaskChoice(
    "sight",
    "You shoot",
    (
        TaskOption(option_codes.IN_THE_OPEN, "In the open"),
        TaskOption(option_codes.OBSCURED, "In forest or rain"),
    ),
)


def _at_hand(sheet: Sheet) -> int:
    """The weapon in hand goes only when no other is left."""
    is_armed = sheet.gear.weapon is not WeaponQuality.NONE
    return weapons.left_to_throw(sheet) or int(is_armed)


def throwing_choices(now: Circumstances) -> tuple[TaskChoice, ...]:
    if not now.world.counts_missiles:
        return (MISSILE,)
    if left := weapons.left_to_throw(now.sheet):
        options = (replace(_WEAPON, label=f"Throwing weapons ({left} left)"), _COARSE)
    elif _at_hand(now.sheet):
        options = (_COARSE, replace(_WEAPON, label=f"In your hand: {now.sheet.gear.weapon_label}"))
    else:
        options = (_COARSE, replace(_WEAPON, label="Throwing weapons (none left)"))
    return (replace(MISSILE, options=options),)


def needs_a_missile(now: Circumstances) -> Preparation:
    is_counted = now.world.counts_missiles and now.choices["with"] == _WEAPON.value
    if is_counted and not _at_hand(now.sheet):
        return Preparation(why_not="Your sheet has no weapon left to throw")
    return Preparation()


def throw_at(facts: OutcomeContext) -> OutcomeParts:
    if facts.choices["with"] == _COARSE.value:
        yield from _hit(facts, facts.picks, BARE_HANDS)
    elif facts.world.counts_missiles:
        yield from _throw_what_is_left(facts)
    else:
        yield from _hit(facts, facts.picks, 6)


def _hit(facts: OutcomeContext, picks: Sequence[SetAssignment], cap: int) -> OutcomeParts:
    yield f"{defences.hits(min(pick.set.d6, cap) for pick in picks)}."
    thrown = replace(facts, picks=tuple(picks))
    yield from thrown.harm(Threshold.HP, lambda dice: min(dice.d6, cap), thrown=True)


def _throw_what_is_left(facts: OutcomeContext) -> OutcomeParts:
    """The hardest sets get the weapons."""
    number = _at_hand(facts.sheet)
    hardest_first = sorted(facts.picks, key=lambda pick: (-pick.set.d6, pick.set.d10))
    if thrown := hardest_first[:number]:
        yield from _hit(facts, thrown, 6)
        if weapons.left_to_throw(facts.sheet):
            yield f"That takes {counted(len(thrown), 'throwing weapon')}."
            yield facts.mine(GainCondition(weapons.thrown(facts.sheet, len(thrown))))
        else:
            yield facts.mine(PutDownWeapon())
    if spare := hardest_first[number:]:
        yield f"You have nothing left to throw with {listed(str(pick.set) for pick in spare)}."


def shooting_choices(now: Circumstances) -> tuple[TaskChoice, ...]:
    """Forest and rain matter only past 20 yards."""
    is_far = now.choices.get(DISTANCE.name) == option_codes.FAR
    return (DISTANCE, SIGHT) if is_far else (DISTANCE,)


def needs_range(now: Circumstances) -> Preparation:
    if now.choices[DISTANCE.name] == option_codes.TOO_FAR:
        return Preparation(why_not="A bow reaches only 30 yards")
    if now.choices.get(SIGHT.name) == option_codes.OBSCURED:
        return Preparation(why_not="In forest or rain a bow reaches only 20 yards")
    return Preparation()
