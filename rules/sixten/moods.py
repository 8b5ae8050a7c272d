"""The five moods: what each does, and where it leads."""

from collections.abc import Collection

from rules.sixten.dice import Pool
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum
from rules.wording import listed


class Mood(LabelledEnum):
    BOLD = "bold"
    RHAPSODIC = "rhapsodic"
    SMUG = "smug"
    SULLEN = "sullen"
    ENRAGED = "enraged"

    @property
    def effects(self) -> str:
        parts = [
            f"{dice.as_modifier} to {skill.label}"
            for (mood, skill), dice in MODIFIERS.items()
            if mood is self
        ]
        if self in BANS:
            parts.append(f"no {BANS[self].label} rolls")
        if self in RECOVERY:
            parts.append(f"+1 {RECOVERY[self].short} if it lasts the scene")
        return ", ".join(parts)


STEPS = {
    Mood.BOLD: tuple(Mood),
    Mood.RHAPSODIC: (Mood.RHAPSODIC, Mood.SMUG),
    Mood.SMUG: (Mood.SMUG, Mood.BOLD),
    Mood.SULLEN: (Mood.SULLEN, Mood.BOLD),
    Mood.ENRAGED: (Mood.ENRAGED, Mood.SULLEN),
}
MODIFIERS = {
    (Mood.RHAPSODIC, Skill.PERSUASION): Pool(d10=1),
    (Mood.SMUG, Skill.REASON): Pool(d6=-1),
    (Mood.SULLEN, Skill.PERSUASION): Pool(d6=-1),
    (Mood.ENRAGED, Skill.BATTLE): Pool(d10=1),
}
BANS = {Mood.RHAPSODIC: Skill.OBSERVATION, Mood.ENRAGED: Skill.EDUCATION}
RECOVERY = {Mood.BOLD: Threshold.HP, Mood.SMUG: Threshold.EQ, Mood.SULLEN: Threshold.SKEP}


def reachable(moods: Collection[Mood]) -> tuple[Mood, ...]:
    """Every mood at most one step from one of these."""
    return tuple(dict.fromkeys(step for mood in moods for step in STEPS[mood]))


def either(moods: Collection[Mood]) -> str:
    if len(moods) == len(Mood):
        return "any mood"
    return listed((mood.label for mood in moods), "or")


def why_no_step(origins: Collection[Mood], mood: Mood) -> str:
    """Why `mood` cannot follow any of `origins`; empty if it can."""
    steps = reachable(origins)
    return "" if mood in steps else f"{either(origins)} leads only to {either(steps)}"
