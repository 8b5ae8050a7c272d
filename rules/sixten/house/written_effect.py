"""An effect in the words of an editor's row or of a file, and the way there and back."""

from collections.abc import Callable
from hashlib import sha256
from typing import assert_never

from rules.errors import RuleError
from rules.sixten.conditions import (
    FATES,
    TERMS,
    Condition,
    ConditionKind,
    HouseCondition,
)
from rules.sixten.dice import Pool
from rules.sixten.house import notation
from rules.sixten.house.checking import check_effect
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.entry import HouseEntry
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.moods import Mood
from rules.sixten.skills import Scope
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum, State

ONE_OFF = "one_off_"  # begins the id of a condition that belongs to its effect, and to no list

Naming = Callable[[LabelledEnum | HouseEntry], str]  # a form refers by id, and a file by name


class Verb(LabelledEnum):
    LOSES = "loses"
    REGAINS = "regains"
    LOSES_HALF = "loses_half"
    REGAINS_ALL = "regains_all"
    BECOMES = "becomes"
    STARTS_NEXT_SCENE = "starts_next_scene"
    GAINS = "gains"
    GAINS_NEW = "gains_new"
    IS_RID_OF = "is_rid_of"
    NEXT_ROLL = "next_roll"


class Written(State, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its fields are the keys of a file, so none may be renamed."""


class WrittenEffect(Written, frozen=True, kw_only=True):
    does: Verb
    on_target: bool = False
    amount: int | str = ""
    threshold: Threshold | None = None
    mood: Mood | None = None
    condition: str = ""
    name: str = ""
    dice: str = ""
    bans: bool = False
    rolls: str = ""
    lasts: str = ""


# What each verb reads, besides `on_target`.
READS = {
    Verb.LOSES: ("amount", "threshold"),
    Verb.REGAINS: ("amount", "threshold"),
    Verb.LOSES_HALF: ("threshold",),
    Verb.REGAINS_ALL: ("threshold",),
    Verb.BECOMES: ("mood",),
    Verb.STARTS_NEXT_SCENE: ("mood",),
    Verb.GAINS: ("condition", "lasts"),
    Verb.GAINS_NEW: ("name", "dice", "bans", "rolls", "lasts"),
    Verb.IS_RID_OF: ("condition",),
    Verb.NEXT_ROLL: ("dice",),
}
_KINDS = {
    Verb.LOSES: EffectKind.POINTS,
    Verb.REGAINS: EffectKind.POINTS,
    Verb.LOSES_HALF: EffectKind.HALVE,
    Verb.REGAINS_ALL: EffectKind.RESTORE,
    Verb.BECOMES: EffectKind.MOOD,
    Verb.STARTS_NEXT_SCENE: EffectKind.NEXT_MOOD,
    Verb.GAINS: EffectKind.CONDITION,
    Verb.GAINS_NEW: EffectKind.CONDITION,
    Verb.IS_RID_OF: EffectKind.END_CONDITION,
    Verb.NEXT_ROLL: EffectKind.NEXT_ROLL,
}

# Each of these is the record of a roll or a dose, and would mean nothing by itself.
_RECORDS = (
    ConditionKind.TREATED,
    ConditionKind.DOWNCAST,
    ConditionKind.HOUSE_HERB,
    ConditionKind.FLUENT,
    ConditionKind.OVERLOADED,
    ConditionKind.GUARDED,
    ConditionKind.THROWN,
    ConditionKind.SHIP_DAMAGED,
    ConditionKind.SHIP_BATTERED,
    ConditionKind.SHIP_SUNK,
)
# Nor would one whose dice come from a roll, such as Alluring.
BOOK_CONDITIONS = tuple(
    kind
    for kind, terms in TERMS.items()
    if kind not in (ConditionKind.CUSTOM, *FATES, *_RECORDS)
    and (terms.bans or terms.dice != Pool() or not terms.scopes)
)


def read_effect(written: WrittenEffect, house: HouseEntries) -> HouseEffect:
    """`house` has the conditions and categories that it may name."""
    _check_fields(written)
    effect = HouseEffect(
        _KINDS[written.does],
        threshold=written.threshold or Threshold.HP,
        mood=written.mood or Mood.BOLD,
        on_other=written.on_target,
    )
    match written.does:
        case Verb.LOSES | Verb.REGAINS:
            number, die = notation.amount(str(written.amount))
            effect = effect.but(number=-number if written.does is Verb.LOSES else number, die=die)
        case Verb.GAINS | Verb.IS_RID_OF:
            effect = effect.but(condition=_listed_condition(written, house))
        case Verb.GAINS_NEW:
            effect = effect.but(condition=_one_off(written, house))
        case Verb.NEXT_ROLL:
            effect = effect.but(dice=notation.modifier(written.dice))
        case Verb.LOSES_HALF | Verb.REGAINS_ALL | Verb.BECOMES | Verb.STARTS_NEXT_SCENE:
            pass
        case _:
            assert_never(written.does)
    check_effect(effect)
    return effect


def _check_fields(written: WrittenEffect) -> None:
    reads = READS[written.does]
    for name in written.__struct_fields__:
        if getattr(written, name) and name not in ("does", "on_target", *reads):
            raise RuleError(f"“{written.does}” takes no “{name}”.", name)
    for name in ("threshold", "mood"):
        if name in reads and not getattr(written, name):
            raise RuleError(f"Choose a {name}.", name)


def _listed_condition(written: WrittenEffect, house: HouseEntries) -> Condition:
    among: list[ConditionKind | HouseCondition] = [*house.conditions, *ConditionKind]
    found = notation.named(among, written.condition, "condition", "condition")
    minutes, lasts = notation.term(written.lasts)
    if isinstance(found, HouseCondition):
        return Condition(ConditionKind.CUSTOM, minutes, lasts=lasts, house=found)
    return Condition(found, minutes, lasts=lasts)


def _one_off(written: WrittenEffect, house: HouseEntries) -> Condition:
    """Its id follows from its name, so that gaining it again renews it."""
    dice = notation.modifier(written.dice)
    touches = written.bans or dice != Pool() or written.rolls
    rolls = written.rolls or notation.ALL_ROLLS
    minutes, lasts = notation.term(written.lasts)
    digest = sha256(notation.folded(written.name).encode(errors="replace")).hexdigest()
    terms = HouseCondition(
        id=ONE_OFF + digest[:12],
        name=notation.tidy(written.name),
        scopes=(notation.scope(rolls, house.categories),) if touches else (),
        dice=dice,
        bans=written.bans,
    )
    return Condition(ConditionKind.CUSTOM, minutes, lasts=lasts, house=terms)


def is_one_off(entry: HouseEntry) -> bool:
    return entry.id.startswith(ONE_OFF)


def write_effect(effect: HouseEffect, naming: Naming) -> WrittenEffect:
    verb = next(verb for verb, kind in _KINDS.items() if kind is effect.kind)
    written = WrittenEffect(does=verb, on_target=effect.on_other)
    match effect.kind:
        case EffectKind.POINTS:
            dice = notation.amount_text(effect.number, effect.die)
            return written.but(
                does=Verb.LOSES if effect.number < 0 else Verb.REGAINS,
                amount=dice if effect.die else abs(effect.number),
                threshold=effect.threshold,
            )
        case EffectKind.HALVE | EffectKind.RESTORE:
            return written.but(threshold=effect.threshold)
        case EffectKind.MOOD | EffectKind.NEXT_MOOD:
            return written.but(mood=effect.mood)
        case EffectKind.CONDITION:
            assert effect.condition
            return _gaining(written, effect.condition, naming)
        case EffectKind.END_CONDITION:
            assert effect.condition
            return written.but(condition=naming(effect.condition.house or effect.condition.kind))
        case EffectKind.NEXT_ROLL:
            return written.but(dice=notation.modifier_text(effect.dice))
        case _:
            assert_never(effect.kind)


def _gaining(written: WrittenEffect, condition: Condition, naming: Naming) -> WrittenEffect:
    written = written.but(lasts=notation.term_text(condition.minutes, condition.lasts))
    if condition.house and not is_one_off(condition.house):
        return written.but(condition=naming(condition.house))
    if condition.kind is not ConditionKind.CUSTOM:
        return written.but(condition=naming(condition.kind))
    terms = condition.terms
    return written.but(
        does=Verb.GAINS_NEW,
        name=terms.name,
        dice=notation.modifier_text(terms.dice),
        bans=terms.bans,
        rolls=write_scope(terms.scopes[0], naming) if terms.scopes else "",
    )


def write_scope(scope: Scope, naming: Naming) -> str:
    subject = scope.field or scope.skill or scope.stat
    return naming(subject) if subject else notation.ALL_ROLLS


def by_value(subject: LabelledEnum | HouseEntry) -> str:
    return subject.value


def by_name(subject: LabelledEnum | HouseEntry) -> str:
    return subject.name if isinstance(subject, HouseEntry) else subject.value
