"""A sheet laid out for its player or the GM."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context
from characters.access import known
from characters.sixten import memories
from characters.sixten.rulebook import rulebook_of
from characters.sixten.sheet_forms import named
from rules.sixten import condition_stages, gmcs, pools, pouch, slots
from rules.sixten.capacities import SPRINT_ROUNDS, Capacities, capacities
from rules.sixten.conditions import Condition
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.herbs import AnyHerb
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.sheet import Gmc, Pc, Sheet, Slot
from rules.sixten.skills import (
    MAX_SLOTS,
    SKILLS,
    AnyCategoryKind,
    CategoryKind,
    HouseCategory,
    RollSpec,
    Skill,
    Stat,
    doubled,
)
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task
from rules.sixten.thresholds import Threshold
from rules.wording import counted, set_apart

SLOT_TITLES = {Skill.LOVE: "Loves", Skill.HATE: "Hates", Skill.OBSERVATION: "Memories"}
NOT_IN_RULES = "not in the house rules"  # of an entry that was removed, or came from elsewhere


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
    links: Sequence[str] = ()  # for each entry, the page of what it holds, if any

    @property
    def linked_entries(self) -> list[tuple[str, Slot, str]]:
        return [(*entry, link) for entry, link in zip(self.entries, self.links, strict=True)]


@dataclass(frozen=True)
class ConditionLine:
    condition: Condition
    named: str  # what the form that clears it posts
    stages: Sequence[condition_stages.ConditionStage]  # what can come of it next
    save: Task | None  # a PC's roll to resist it
    resistible: bool


class StatGroup(NamedTuple):
    stat: Stat
    rating: int
    skills: list[SkillLine]


class GiftLine(NamedTuple):
    gift: AnyGift
    why_useless: str
    used: bool
    is_listed: bool  # in the book or the house rules


class HouseCategoryLine(NamedTuple):
    category: HouseCategory
    is_listed: bool


class HerbLine(NamedTuple):
    herb: AnyHerb
    doses: int
    why_not: str


@dataclass(frozen=True)
class SheetLayout(Context):
    sheet: Sheet
    conditions: list[ConditionLine]
    slots: list[SlotLine]
    house_categories: list[HouseCategoryLine]  # that a PC owns, or a GMC has a Flaw in


@dataclass(frozen=True)
class GmcLayout(SheetLayout):
    traits: list[tuple[str, int]]
    too_tough: bool


@dataclass(frozen=True)
class PcLayout(SheetLayout):
    stats: list[StatGroup]
    doubled: list[CategoryKind]
    gifts: list[GiftLine]
    may_go_mad: bool
    able: Capacities
    sprint_rounds: int
    herbs: list[HerbLine]
    meals: int


def slot_names(
    sheet: Sheet, skill: Skill, reader: Viewpoint, seat: Seat | None = None
) -> list[str]:
    """A slot follows a character whom the reader knows. If it changed with a disguise, it would
    tell that the character is wearing one. It follows a note that the seat may read."""
    titles = memories.titles(slots.filled(sheet, skill), reader, seat)

    def name_of(slot: Slot) -> str:
        if slot.note:
            return titles.get(slot.note, slot.text)
        if not slot.character:
            return slot.text
        name = reader.name("character", slot.character)
        if name == set_apart(slot.text) or reader.is_gm:
            return name
        is_known = known(reader.campaign.pk, to_gm=False).filter(pk=slot.character).exists()
        return name if is_known else slot.text

    return [name_of(slot) for slot in slots.filled(sheet, skill)]


def layout(sheet: Sheet, reader: Viewpoint, seat: Seat | None = None) -> PcLayout | GmcLayout:
    names = {skill: slot_names(sheet, skill, reader, seat) for skill in MAX_SLOTS}
    slot_lines = [_slot_line(sheet, skill, names[skill], reader, seat) for skill in SLOT_TITLES]
    rulebook = rulebook_of(reader.campaign)
    if isinstance(sheet, Gmc):
        return GmcLayout(
            sheet=sheet,
            conditions=conditions(sheet),
            slots=slot_lines,
            house_categories=_house_categories((each.field for each in sheet.flaws), rulebook),
            traits=traits(sheet),
            too_tough=gmcs.too_tough(sheet),
        )
    tasks = catalog.by_skill(sheet)
    return PcLayout(
        sheet=sheet,
        conditions=conditions(sheet),
        slots=slot_lines,
        house_categories=_house_categories((each.field for each in sheet.categories), rulebook),
        stats=[
            StatGroup(
                stat=stat,
                rating=sheet.stats[stat],
                skills=[
                    _skill_line(sheet, skill, names, tasks[skill], rulebook.options.skill_cap)
                    for skill in skills
                ],
            )
            for stat, skills in SKILLS.items()
        ],
        doubled=doubled(sheet.categories),
        gifts=[_gift_line(sheet, gift, rulebook) for gift in sheet.gifts],
        may_go_mad=Gift.DELIBERATE_MADNESS in sheet.gifts,
        able=capacities(sheet),
        sprint_rounds=SPRINT_ROUNDS,
        herbs=[
            HerbLine(herb, doses, condition_stages.why_not_take(herb, sheet))
            for herb, doses in pouch.held(sheet).items()
        ],
        meals=pouch.meals(sheet),
    )


def conditions(sheet: Sheet) -> list[ConditionLine]:
    saves = {task.against: task for task in catalog.TASKS.values()} if isinstance(sheet, Pc) else {}
    return [
        ConditionLine(
            condition=each,
            named=named(each),
            stages=condition_stages.STAGES.get(each.kind, ()),
            save=saves.get(each.kind),
            resistible=each.kind in condition_stages.RESISTED,
        )
        for each in sheet.conditions
    ]


def traits(sheet: Gmc) -> list[tuple[str, int]]:
    in_order = (Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE)
    return [(stat.trait, sheet.stats[stat]) for stat in in_order]


def summary(sheet: Sheet) -> str:
    if isinstance(sheet, Gmc):
        return " · ".join(f"{trait} {rating}" for trait, rating in traits(sheet))
    best = sorted(Skill, key=lambda skill: -sheet.skills[skill])[:3]
    return " · ".join(f"{skill.label} {sheet.skills[skill]}" for skill in best)


def kit(sheet: Sheet) -> str:
    """Gear and any Flaws, in a line."""
    gear = sheet.gear
    parts = [f"{gear.weapon_label}, sheathed" if gear.sheathed else gear.weapon_label]
    if gear.missiles:
        parts.append(counted(gear.missiles, "throwing weapon"))
    if gear.armor:
        parts.append(f"Armor {gear.armor}")
    if isinstance(sheet, Gmc) and (sheet.flaws or sheet.situational_flaw):
        flaws = filter(None, [*map(str, sheet.flaws), sheet.situational_flaw])
        parts.append(f"Flaws: {', '.join(flaws)}")
    return " · ".join(filter(None, parts))


def stat_line(sheet: Sheet) -> str:
    tracks = (f"{sheet.thresholds[each].most} {each.short}" for each in Threshold)
    return " · ".join([summary(sheet), *tracks, kit(sheet)])


def _gift_line(sheet: Pc, gift: AnyGift, rulebook: Rulebook) -> GiftLine:
    return GiftLine(
        gift=gift,
        why_useless=sheet.why_useless(gift),
        used=gift.value in sheet.used,
        is_listed=any(each.value == gift.value for each in rulebook.gifts),
    )


def _house_categories(
    held: Iterable[AnyCategoryKind | None], rulebook: Rulebook
) -> list[HouseCategoryLine]:
    ids = {each.id for each in rulebook.house.categories}
    house = (each for each in held if isinstance(each, HouseCategory))
    return [HouseCategoryLine(each, is_listed=each.id in ids) for each in house]


def _slot_line(
    sheet: Sheet, skill: Skill, names: list[str], reader: Viewpoint, seat: Seat | None
) -> SlotLine:
    return SlotLine(
        skill=skill,
        title=SLOT_TITLES[skill],
        entries=list(zip(names, slots.filled(sheet, skill), strict=True)),
        open=sheet.slots.get(skill, ()).count(Slot()),
        why_not=slots.why_not_fill(sheet, skill) if isinstance(sheet, Pc) else "",
        links=memories.links(slots.filled(sheet, skill), reader, seat),
    )


def _skill_line(
    sheet: Pc, skill: Skill, names: dict[Skill, list[str]], tasks: list[Task], cap: int
) -> SkillLine:
    if skill in (Skill.LOVE, Skill.HATE):
        notes = names[skill]
    else:
        notes = [str(category) for category in sheet.categories if category.skill is skill]
    return SkillLine(
        skill=skill,
        rating=sheet.skills[skill],
        notes=", ".join(notes),
        pool=pools.pool(sheet, RollSpec(skill)),
        rising=skill in sheet.lessons and sheet.skills[skill] < cap,
        task=tasks[0].key if tasks else "",
    )
