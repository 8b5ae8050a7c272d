"""The effects of a System 6-10 ability: their limits, what they do, and how a cell holds them."""

import re
from collections.abc import Sequence
from typing import assert_never

from rules import ability_cell
from rules.ability_cell import escaped, quoted, released, with_notes
from rules.errors import RuleError
from rules.sixten.effects import Effect, EffectTarget, GainCondition
from rules.sixten.house import notation
from rules.sixten.house.checking import check_effect
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.written_effect import Verb, WrittenEffect, read_effect, write_effect
from rules.sixten.moods import Mood
from rules.sixten.thresholds import Threshold

_THRESHOLDS = {name.casefold(): each for each in Threshold for name in (each.short, each.label)} | {
    "scepticism": Threshold.SKEP
}
_THRESHOLD = f"(?P<threshold>{'|'.join(_THRESHOLDS)})"
_AMOUNT = r"(?P<amount>[0-9]*(?: ?d ?[0-9]+)?)"
_MOOD = f"(?P<mood>{'|'.join(Mood)})"
_DICE = r"(?P<dice>[+-][-+0-9d/ ]*[0-9])"
_SPELLINGS = (
    (Verb.LOSES_HALF, rf"(?:loses? half|halves?) (?:their |its )?{_THRESHOLD}"),
    (Verb.REGAINS_ALL, rf"(?:regains? all|restores?) (?:their |its )?{_THRESHOLD}"),
    (Verb.LOSES, rf"(?:-|loses?) ?{_AMOUNT} ?{_THRESHOLD}"),
    (Verb.REGAINS, rf"(?:\+|regains?|heals?) ?{_AMOUNT} ?{_THRESHOLD}"),
    (Verb.BECOMES, rf"(?:becomes? )?{_MOOD}(?: now)?"),
    (Verb.STARTS_NEXT_SCENE, rf"{_MOOD} next scene"),
    (Verb.NEXT_ROLL, rf"{_DICE} (?:on |to )?(?:the )?(?:very )?next roll"),
)


def check(effect: HouseEffect) -> None:
    check_effect(effect)
    if effect.kind is EffectKind.NEXT_ROLL and not effect.on_other:
        raise RuleError("A GMC rolls no dice, so only the other can have a next roll.")


def applied(subject: EffectTarget, effects: Sequence[Effect]) -> EffectTarget:
    """One source does not stack, so a second bite renews its condition."""
    gained = [each.condition for each in effects if isinstance(each, GainCondition)]
    renewed = {each.name for each in gained if each.name}
    sheet = subject.sheet.without(lambda each: each.terms.stacks and each.name in renewed)
    return subject.but(sheet=sheet).after(*effects)


def written(effect: HouseEffect) -> str:
    said = write_effect(effect, lambda subject: subject.label)
    threshold = effect.threshold.short
    match said.does:
        case Verb.LOSES:
            return f"-{said.amount} {threshold}"
        case Verb.REGAINS:
            return f"+{said.amount} {threshold}"
        case Verb.LOSES_HALF:
            return f"loses half {threshold}"
        case Verb.REGAINS_ALL:
            return f"regains all {threshold}"
        case Verb.BECOMES:
            return f"becomes {effect.mood.label}"
        case Verb.STARTS_NEXT_SCENE:
            return f"{effect.mood.label} next scene"
        case Verb.GAINS:
            return with_notes(f"gains {said.condition}", [said.lasts])
        case Verb.GAINS_NEW:
            change = "ban" if said.bans else said.dice
            rolls = f"{change} on {escaped(said.rolls)}".strip() if said.rolls else ""
            return with_notes(f"gains {said.name}", [rolls or "new", said.lasts])
        case Verb.IS_RID_OF:
            return with_notes(f"ends {said.condition}", [])
        case Verb.NEXT_ROLL:
            return f"{said.dice} next roll"
        case _:
            assert_never(said.does)


def read(text: str, house: HouseEntries) -> HouseEffect:
    return read_effect(_as_written(text), house)


def _as_written(text: str) -> WrittenEffect:
    if found := re.fullmatch(r"gains? (.*)", text, re.IGNORECASE):
        return _gaining(found[1])
    if found := re.fullmatch(r"(?:ends?|is rid of) (.*)", text, re.IGNORECASE):
        return WrittenEffect(does=Verb.IS_RID_OF, condition=released(found[1]))
    plain = ability_cell.plain(text)
    for verb, spelling in _SPELLINGS:
        if found := re.fullmatch(spelling, plain):
            parts = found.groupdict()
            return WrittenEffect(
                does=verb,
                amount=parts.get("amount", "").replace(" ", ""),
                threshold=_THRESHOLDS.get(parts.get("threshold", "")),
                mood=Mood(parts["mood"]) if "mood" in parts else None,
                dice=parts.get("dice", ""),
            )
    if re.fullmatch(f"{_AMOUNT} ?{_THRESHOLD}", plain):
        raise RuleError(f"{quoted(text)} could be a gain or a loss. Put + or - before it.")
    raise RuleError(
        f"{quoted(text)} is no effect. Write ones like +2 HP; becomes Enraged; "
        "other: -1d6 Eq; other: gains Drowsy (1 hour)."
    )


def _gaining(text: str) -> WrittenEffect:
    """A condition that is new, or has rolls of its own, is on no list."""
    name, notes = ability_cell.name_and_notes(text)
    new = WrittenEffect(does=Verb.GAINS_NEW, name=name)
    is_new = False
    terms = []
    for note in notes:
        plain = ability_cell.plain(note)
        if found := re.fullmatch(rf"(?:(?P<ban>ban)|{_DICE})(?: (?:on|to) (?P<rolls>.*))?", plain):
            rolls = released(found["rolls"] or notation.ALL_ROLLS)
            new = new.but(bans=bool(found["ban"]), dice=found["dice"] or "", rolls=rolls)
        elif plain.startswith("on "):
            new = new.but(rolls=released(plain.removeprefix("on ")))
        elif plain != "new":
            terms.append(plain.removeprefix("for "))
            continue
        is_new = True
    lasts = " ".join(terms)
    if is_new:
        return new.but(lasts=lasts)
    return WrittenEffect(does=Verb.GAINS, condition=name, lasts=lasts)
