"""What house rules must keep to, whether they come from an editor, a file or an archive."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import assert_never

from rules.errors import RuleError
from rules.sixten.conditions import (
    DAY,
    FATES,
    Condition,
    ConditionDuration,
    ConditionKind,
    HouseCondition,
)
from rules.sixten.dice import Pool
from rules.sixten.gifts import GiftMoment, HouseGift
from rules.sixten.herbs import HouseHerb
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.notation import ALL_ROLLS, folded, quoted
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.profiles import LENGTH, HouseProfile
from rules.sixten.skills import FIELDS, MAX_SKILL, HouseCategory, Skill, Stat
from rules.sixten.thresholds import MAX_THRESHOLD
from rules.wording import listed

MAX_ENTRIES = 200  # of each kind
MAX_NAME = 60
MAX_TEXT = 1000
MAX_EFFECTS = 6
MAX_DICE = 5  # in a modifier, either way
MAX_ROLLED = 10  # dice of points
MAX_PRICE = 20  # of a Gift's use
MAX_SHELLS = 99
MAX_PRICES = 4
MAX_SCOPES = 12
MAX_MINUTES = 365 * DAY
MAX_SESSION_XP = 99
SKILL_CAPS = (MAX_SKILL, 5)
SIDES = (6, 10)


@contextmanager
def about(subject: str) -> Iterator[None]:
    """A refusal from inside says what it is about."""
    try:
        yield
    except RuleError as error:
        raise RuleError(f"{subject}: {error}", error.field) from None


def title(kind: EntryKind, name: str) -> str:
    return f"The {kind.noun} {quoted(name)}"


def check_options(options: Options) -> None:
    if options.skill_cap not in SKILL_CAPS:
        raise RuleError(f"A Skill’s cap is {listed(map(str, SKILL_CAPS), 'or')}.", "skill_cap")
    _within(options.session_xp, 0, MAX_SESSION_XP, "The XP for a game session", "session_xp")


def check_house(house: HouseEntries) -> None:
    ids: set[str] = set()
    for kind in EntryKind:
        entries = kind.among(house)
        check_room(kind, len(entries))
        for place, entry in enumerate(entries):
            with about(title(kind, entry.name)):
                check_entry(entry)
                check_beside(entry, entries[:place])
                if entry.id in ids:
                    raise RuleError(f"Another entry has its id, {quoted(entry.id)}.")
            ids.add(entry.id)


def check_room(kind: EntryKind, number: int) -> None:
    if number > MAX_ENTRIES:
        raise RuleError(f"A campaign has room for {MAX_ENTRIES} {kind.plural} of its own.")


def check_beside(entry: AnyEntry, others: Iterable[AnyEntry]) -> None:
    """`others` are the campaign's other entries of its kind."""
    kind = EntryKind.of(entry)
    name = folded(entry.name)
    if name in _book_names(kind):
        raise RuleError(f"The book has {quoted(entry.name)} already. Choose another name.", "name")
    for other in others:
        if folded(other.name) == name:
            raise RuleError(f"There is a {kind.noun} called {quoted(other.name)} already.", "name")
        if isinstance(entry, HouseHerb) and isinstance(other, HouseHerb):
            _check_faces_free(entry, other)


def _check_faces_free(herb: HouseHerb, other: HouseHerb) -> None:
    shared = sorted(set(herb.faces) & set(other.faces))
    if shared and herb.terrain is other.terrain:
        faces = listed(map(str, shared))
        chart = f"the {herb.terrain.label} chart"
        raise RuleError(f"{other.name} has {faces} on {chart} already.", "faces")


@cache
def _book_names(kind: EntryKind) -> frozenset[str]:
    names = [name for each in kind.book for name in (each.label, each.value)]
    if kind is EntryKind.CATEGORIES:  # these stand in one menu with them
        names += [*Stat, *Skill, ALL_ROLLS, "all rolls"]
    return frozenset(map(folded, names))


def check_id(entry_id: str, kind: EntryKind) -> None:
    if not re.fullmatch(r"[a-z0-9_]{1,20}", entry_id):
        raise RuleError("An id is 1 to 20 lower-case letters, digits and underscores.")
    if folded(entry_id) in _book_names(kind):
        raise RuleError(f"The id {quoted(entry_id)} is one of the book’s.")


def check_entry(entry: AnyEntry) -> None:
    """All that does not depend on the campaign's other entries."""
    check_id(entry.id, EntryKind.of(entry))
    _check_words(entry.name, entry.text)
    match entry:
        case HouseGift():
            _check_gift(entry)
        case HouseHerb():
            _check_herb(entry)
        case HouseProfile():
            _check_profile(entry)
        case HouseCategory():
            _check_category(entry)
        case HouseCondition():
            _check_terms(entry)
        case _:
            assert_never(entry)


def _check_words(name: str, text: str) -> None:
    if not name.strip():
        raise RuleError("Type a name.", "name")
    for field, words, most in (("name", name, MAX_NAME), ("text", text, MAX_TEXT)):
        if len(words) > most:
            length = f"{len(words):,} characters long, and the limit is {most:,}"
            raise RuleError(f"The {field} is {length}.", field)
        if re.search("[\x00-\x08\x0b-\x1f\ud800-\udfff]", words):
            raise RuleError(f"The {field} holds a character that cannot be shown.", field)


def _check_gift(gift: HouseGift) -> None:
    if isinstance(gift.field, HouseCategory):
        check_entry(gift.field)
        belongs = gift.field.skill is gift.skill
    else:
        belongs = gift.field in FIELDS.get(gift.skill, ())
    if gift.field and not belongs:
        raise RuleError(f"{gift.field.label} is no category of {gift.skill.label}.", "category")
    _check_dice(gift.dice)
    if gift.dice != Pool() and gift.moment is not GiftMoment.BEFORE_ROLL:
        raise RuleError("Only a Gift that is offered before a roll can change its dice.", "dice")
    for name in gift.price.__struct_fields__:
        _within(getattr(gift.price, name), 0, MAX_PRICE, "A price", name)
    check_effects(gift.effects)


def _check_herb(herb: HouseHerb) -> None:
    for face in herb.faces:
        _within(face, 1, 6, "A face of the d6", "faces")
    if len(set(herb.faces)) < len(herb.faces):
        raise RuleError("A face is given twice.", "faces")
    if len(herb.prices) > MAX_PRICES:
        raise RuleError(f"Give at most {MAX_PRICES} prices.", "prices")
    for price in herb.prices:
        _within(price, 1, MAX_SHELLS, "A price in shells", "prices")
    if any(effect.on_other for effect in herb.effects):
        raise RuleError("A herb has no target: it acts on whoever takes it.")
    _check_minutes(herb.minutes)
    check_effects(herb.effects)


def _check_profile(profile: HouseProfile) -> None:
    for place, entry in enumerate(profile.entries, 1):
        if entry and not (1 <= entry.d6 <= 6 and 1 <= entry.d10 <= 10):
            cause = "a d6 shows 1 to 6, and a d10 1 to 10"
            raise RuleError(f"Entry {place} is {entry}, but {cause}.", "entries")
        if entry and entry.d6 >= entry.d10:
            cause = "The d6 must be lower than the d10; write F for a failure"
            raise RuleError(f"Entry {place} is {entry}, which is no success. {cause}.", "entries")
    if len(profile.entries) != LENGTH:
        given = len(profile.entries)
        raise RuleError(f"A profile has {LENGTH} entries, and this has {given}.", "entries")


def _check_category(category: HouseCategory) -> None:
    if category.skill not in FIELDS:
        skills = listed(skill.label for skill in FIELDS)
        raise RuleError(f"Only {skills} have categories.", "skill")


def _check_terms(condition: HouseCondition) -> None:
    _check_dice(condition.dice)
    _check_minutes(condition.minutes)
    check_scope_count(len(condition.scopes))
    for scope in condition.scopes:
        if isinstance(scope.field, HouseCategory):
            check_entry(scope.field)
    if condition.bans and condition.dice != Pool():
        raise RuleError("Rolls that are barred cannot have their dice changed too.", "dice")
    if (condition.bans or condition.dice != Pool()) and not condition.scopes:
        raise RuleError("Choose the rolls that it touches.", "rolls")
    if condition.lasts is ConditionDuration.ROLL and (condition.bans or not condition.scopes):
        raise RuleError("It would never end, since it touches no roll that can be made.", "lasts")


def check_scope_count(number: int) -> None:
    if number > MAX_SCOPES:
        raise RuleError(f"Choose at most {MAX_SCOPES} kinds of roll.", "rolls")


def check_effect_count(number: int) -> None:
    if number > MAX_EFFECTS:
        raise RuleError(f"There is room for {MAX_EFFECTS} effects.")


def check_effects(effects: tuple[HouseEffect, ...]) -> None:
    check_effect_count(len(effects))
    for place, effect in enumerate(effects, 1):
        with about(f"Effect {place}"):
            check_effect(effect)


def check_effect(effect: HouseEffect) -> None:
    if effect.die and effect.die not in SIDES:
        raise RuleError("The game’s dice are d6s and d10s.", "amount")
    _check_dice(effect.dice)
    match effect.kind:
        case EffectKind.POINTS if effect.die:
            _within(abs(effect.number), 1, MAX_ROLLED, "The number of dice", "amount")
        case EffectKind.POINTS:
            _within(abs(effect.number), 1, MAX_THRESHOLD, "The number of points", "amount")
        case EffectKind.NEXT_ROLL:
            if effect.dice == Pool():
                raise RuleError("Choose the dice.", "dice")
        case EffectKind.CONDITION | EffectKind.END_CONDITION:
            _check_condition(effect.condition)
        case EffectKind.HALVE | EffectKind.RESTORE | EffectKind.MOOD | EffectKind.NEXT_MOOD:
            pass
        case _:
            assert_never(effect.kind)


def _check_condition(condition: Condition | None) -> None:
    if condition is None or (
        condition.kind is ConditionKind.CUSTOM and not (condition.house or condition.name)
    ):
        raise RuleError("Choose a condition.", "condition")
    if condition.kind in FATES:
        raise RuleError("Death and retirement are for the GM to declare.", "condition")
    _check_words(condition.terms.name, "")
    _check_minutes(condition.minutes)
    _check_dice(condition.dice or Pool())
    if condition.house:
        check_entry(condition.house)
    if condition.lasts is ConditionDuration.ROLL and (
        condition.terms.bans or not condition.terms.scopes
    ):
        raise RuleError("It would never end, since it touches no roll that can be made.", "lasts")


def _check_dice(dice: Pool) -> None:
    if max(abs(dice.d6), abs(dice.d10)) > MAX_DICE:
        raise RuleError(f"Add or take at most {MAX_DICE} dice of a kind.", "dice")


def _check_minutes(minutes: int) -> None:
    if not 0 <= minutes <= MAX_MINUTES:
        raise RuleError(f"A term is at most {MAX_MINUTES // DAY} days.", "lasts")


def _within(number: int, lowest: int, highest: int, what: str, field: str) -> None:
    if not lowest <= number <= highest:
        raise RuleError(f"{what} is a whole number from {lowest} to {highest}.", field)
