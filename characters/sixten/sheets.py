"""A sheet laid out for its player or the GM."""

from dataclasses import dataclass
from typing import Any

from campaigns.history.viewpoint import Viewpoint
from characters.sixten.sheet_forms import named
from rules.sixten import condition_stages, pools, slots
from rules.sixten.capacities import SPRINT_ROUNDS, capacities
from rules.sixten.gifts import Gift
from rules.sixten.herbs import Herb
from rules.sixten.sheet import Gmc, Pc, Sheet, Slot
from rules.sixten.skills import MAX_SLOTS, SKILLS, RollSpec, Skill, Stat, doubled
from rules.sixten.tasks import catalog
from rules.sixten.thresholds import Threshold

SLOT_TITLES = {Skill.LOVE: "Loves", Skill.HATE: "Hates", Skill.OBSERVATION: "Memories"}


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    rating: int
    notes: str
    pool: pools.ItemisedPool
    rising: bool
    task: str  # the one that a tap on it rolls

    @property
    def dots(self) -> list[bool]:
        return [dot < self.rating for dot in range(max(5, self.rating))]


@dataclass(frozen=True)
class SlotLine:
    skill: Skill
    title: str
    entries: list[tuple[str, Slot]]
    open: int
    why_not: str


def slot_names(sheet: Sheet, skill: Skill, reader: Viewpoint) -> list[str]:
    """A slot follows its character through a rename, but not into a disguise."""
    return [
        slot.text
        if not slot.character or reader.mask(slot.character)
        else reader.character(slot.character)
        for slot in slots.filled(sheet, skill)
    ]


def layout(sheet: Sheet, reader: Viewpoint) -> dict[str, Any]:
    names = {skill: slot_names(sheet, skill, reader) for skill in MAX_SLOTS}
    context: dict[str, Any] = {
        "sheet": sheet,
        "conditions": conditions(sheet),
        "slots": [
            SlotLine(
                skill,
                title,
                list(zip(names[skill], slots.filled(sheet, skill), strict=True)),
                sheet.slots.get(skill, ()).count(Slot()),
                slots.why_not_fill(sheet, skill) if isinstance(sheet, Pc) else "",
            )
            for skill, title in SLOT_TITLES.items()
        ],
    }
    if isinstance(sheet, Gmc):
        return context | {"traits": traits(sheet)}
    tasks = catalog.by_skill(sheet)
    return context | {
        "stats": [
            (
                stat,
                sheet.stats[stat],
                [_line(sheet, s, names, tasks[s][0].key if tasks[s] else "") for s in skills],
            )
            for stat, skills in SKILLS.items()
        ],
        "doubled": doubled(sheet.categories),
        "gifts": [(gift, sheet.why_useless(gift), gift in sheet.used) for gift in sheet.gifts],
        "may_go_mad": Gift.DELIBERATE_MADNESS in sheet.gifts,
        "able": capacities(sheet),
        "sprint_rounds": SPRINT_ROUNDS,
        "herbs": [
            (herb, sheet.herbs[herb], condition_stages.why_not_take(herb, sheet))
            for herb in Herb
            if herb in sheet.herbs
        ],
    }


def conditions(sheet: Sheet) -> list[dict[str, Any]]:
    """Each with its next stages, and any roll that resists it."""
    saves = {task.against: task for task in catalog.TASKS.values() if isinstance(sheet, Pc)}
    return [
        {
            "condition": each,
            "named": named(each),
            "stages": condition_stages.STAGES.get(each.kind, ()),
            "save": saves.get(each.kind),
            "resistible": each.kind in condition_stages.RESISTED,
        }
        for each in sheet.conditions
    ]


def traits(sheet: Gmc) -> list[tuple[str, int]]:
    return [(s.trait, sheet.stats[s]) for s in (Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE)]


def summary(sheet: Sheet) -> str:
    if isinstance(sheet, Gmc):
        return " · ".join(f"{trait} {rating}" for trait, rating in traits(sheet))
    best = sorted(Skill, key=lambda skill: -sheet.skills[skill])[:3]
    return " · ".join(f"{skill.label} {sheet.skills[skill]}" for skill in best)


def kit(sheet: Sheet) -> str:
    """Her gear and any Flaws, in a line."""
    gear = sheet.gear
    parts = [
        gear.weapon_label + ", sheathed" * gear.sheathed,
        f"Armor {gear.armor}" * bool(gear.armor),
    ]
    if isinstance(sheet, Gmc) and (sheet.flaws or sheet.situational_flaw):
        flaws = filter(None, [*map(str, sheet.flaws), sheet.situational_flaw])
        parts.append(f"Flaws: {', '.join(flaws)}")
    return " · ".join(filter(None, parts))


def stat_line(sheet: Sheet) -> str:
    tracks = (f"{sheet.thresholds[each].most} {each.short}" for each in Threshold)
    return " · ".join([summary(sheet), *tracks, kit(sheet)])


def _line(sheet: Pc, skill: Skill, names: dict[Skill, list[str]], task: str) -> SkillLine:
    notes = [str(category) for category in sheet.categories if category.skill is skill]
    if skill in (Skill.LOVE, Skill.HATE):
        notes = names[skill]
    pool, rising = pools.pool(sheet, RollSpec(skill)), skill in sheet.lessons
    return SkillLine(skill, sheet.skills[skill], ", ".join(notes), pool, rising, task)
