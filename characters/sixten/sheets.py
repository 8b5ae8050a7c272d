"""A sheet laid out for its owner or the GM."""

from dataclasses import dataclass
from typing import Any

from campaigns.log import Reader
from rules.sixten import pools
from rules.sixten.sheet import Gmc, Pc, Sheet, Slot
from rules.sixten.skills import MAX_SLOTS, SKILLS, Skill, Stat

SLOT_TITLES = {Skill.LOVE: "Loves", Skill.HATE: "Hates", Skill.OBSERVATION: "Memories"}


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    rating: int
    notes: str
    pool: pools.Itemised
    rising: bool

    @property
    def dots(self) -> list[bool]:
        return [dot < self.rating for dot in range(max(5, self.rating))]


@dataclass(frozen=True)
class SlotLine:
    skill: Skill
    title: str
    entries: list[str]
    open: int


def slot_names(sheet: Sheet, skill: Skill, reader: Reader) -> list[str]:
    """A slot follows its character through a rename."""
    return [
        reader.character(slot.character) if slot.character else slot.text
        for slot in sheet.slots.get(skill, ())
        if slot.text
    ]


def layout(sheet: Sheet, reader: Reader) -> dict[str, Any]:
    names = {skill: slot_names(sheet, skill, reader) for skill in MAX_SLOTS}
    context: dict[str, Any] = {
        "sheet": sheet,
        "slots": [
            SlotLine(skill, title, names[skill], sheet.slots.get(skill, ()).count(Slot()))
            for skill, title in SLOT_TITLES.items()
        ],
    }
    if isinstance(sheet, Gmc):
        return context | {"traits": traits(sheet)}
    return context | {
        "stats": [
            (stat, sheet.stats[stat], [_line(sheet, skill, names) for skill in skills])
            for stat, skills in SKILLS.items()
        ],
        "gifts": [(gift, sheet.why_useless(gift)) for gift in sheet.gifts],
    }


def traits(sheet: Gmc) -> list[tuple[str, int]]:
    return [(s.trait, sheet.stats[s]) for s in (Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE)]


def summary(sheet: Sheet) -> str:
    if isinstance(sheet, Gmc):
        return " · ".join(f"{trait} {rating}" for trait, rating in traits(sheet))
    best = sorted(Skill, key=lambda skill: -sheet.skills[skill])[:3]
    return " · ".join(f"{skill.label} {sheet.skills[skill]}" for skill in best)


def _line(sheet: Pc, skill: Skill, names: dict[Skill, list[str]]) -> SkillLine:
    notes = [str(category) for category in sheet.categories if category.skill is skill]
    if skill in (Skill.LOVE, Skill.HATE):
        notes = names[skill]
    pool = pools.pool(sheet, skill)
    return SkillLine(skill, sheet.skills[skill], ", ".join(notes), pool, skill in sheet.lessons)
