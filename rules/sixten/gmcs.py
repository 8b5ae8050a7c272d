"""Sizing a GMC's thresholds, and stock ones for extras."""

import re

from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.sheet import Gear, Gmc, Sheet, WeaponQuality
from rules.sixten.skills import Stat
from rules.sixten.thresholds import MAX_THRESHOLD, Threshold, Track

MIN_THRESHOLD = 3

# Multiples of the Trait.
WEAKEST = 3
USUAL = 5
TOUGHEST = 8


def threshold_size(text: str, threshold: Threshold, trait: int) -> int:
    """Read "18" as itself, "6x" as six times the Trait, and nothing as five times."""
    if not text.strip():
        return USUAL * trait
    match = re.fullmatch(r"([x×*]?)([0-9]{1,9})([x×*]?)", "".join(text.lower().split()))
    if not match:
        raise RuleError("Give a number, like 18, or a multiple of the Trait, like 6x.", threshold)
    times_before, digits, times_after = match.groups()
    number = int(digits)
    if times_before or times_after:
        if not WEAKEST <= number <= TOUGHEST:
            raise RuleError(f"A multiple runs from {WEAKEST}x to {TOUGHEST}x.", threshold)
        return number * trait
    if not MIN_THRESHOLD <= number <= MAX_THRESHOLD:
        raise RuleError(
            f"{threshold.label} must be from {MIN_THRESHOLD} to {MAX_THRESHOLD}.", threshold
        )
    return number


def too_tough(sheet: Gmc) -> bool:
    """The book allows eight times the Trait, but not in all three thresholds."""
    return all(
        track.most >= TOUGHEST * sheet.stats[threshold.skill.stat]
        for threshold, track in sheet.thresholds.items()
    )


def stock(trait: int, times: int, gear: Gear) -> Gmc:
    track = Track(trait * times, trait * times)
    return Gmc(
        stats=dict.fromkeys(Stat, trait), thresholds=dict.fromkeys(Threshold, track), gear=gear
    )


STOCK = {
    "rabble": stock(1, WEAKEST, Gear()),
    "ruffian": stock(1, USUAL, Gear(WeaponQuality.PLAIN)),
    "soldier": stock(2, USUAL, Gear(WeaponQuality.PLAIN, armor=1)),
    "veteran": stock(3, USUAL, Gear(WeaponQuality.PLAIN, armor=2)),
}


def fresh_copy(sheet: Gmc) -> Gmc:
    """The GMC's numbers, gear and abilities, without wounds, mood, conditions, Love or Hate."""
    thresholds = {name: Track(track.most, track.most) for name, track in sheet.thresholds.items()}
    return Gmc(
        stats=sheet.stats,
        thresholds=thresholds,
        gear=sheet.gear,
        flaws=sheet.flaws,
        situational_flaw=sheet.situational_flaw,
        abilities=sheet.abilities,
    )


def restatted(sheet: Sheet, figures: Sheet) -> Sheet:
    """New figures for a character whose wounds, mood and conditions stay."""
    tracks = {
        name: track.resized(figures.thresholds[name].most)
        for name, track in sheet.thresholds.items()
    }
    if sheet.fate is ConditionKind.DEAD:
        tracks[Threshold.HP] = tracks[Threshold.HP].but(now=0)
    kept = ("mood", "next_mood", "conditions", "used")
    return figures.but(thresholds=tracks, **{name: getattr(sheet, name) for name in kept})
