"""The rolls that a PC's phone offers: a few likely ones, and then all by Attribute."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.http import urlencode

from characters.models import Character
from characters.step import sheets
from characters.step.sheets import TraitLine
from characters.templatetags.ui import percent
from play import likely_rolls
from play.likely_rolls import Candidate, LikelyRoll
from play.step.models import StepRoll
from rules.step import odds
from rules.step.tables import AVERAGE, DODGE, RANGED, Attribute, Tables
from scenes.models import Scene, SceneKind

SUITING = {
    SceneKind.TALK: ("Notice", "Persuade", "Lore", "Will", "Leadership", "Beg"),
    SceneKind.EXPLORE: ("Notice", "Stealth", "Climbing", "Lore", "Acrobatics", "Swimming"),
    "": ("Notice", "Persuade", "Stealth", "Lore", "Will", "Climbing"),
}
ATTRIBUTE_ICONS = {
    Attribute.REFLEXES: "zap",
    Attribute.COORDINATION: "sword",
    Attribute.PHYSIQUE: "mountain",
    Attribute.WILL: "flame",
}
SKILL_ICONS = {
    "Notice": "eye",
    "Persuade": "message-circle",
    "Lore": "book-open",
    "Leadership": "flag",
    "Stealth": "footprints",
    "Healing": "heart",
    "Swimming": "waves",
    "Craft": "pickaxe",
    DODGE: "shield",
    RANGED: "crosshair",
}


@dataclass(frozen=True)
class AttributeGroup:
    icon: str
    attribute: TraitLine
    skills: list[TraitLine]


@dataclass(frozen=True)
class RollMenu:
    likely: list[LikelyRoll]
    against: str  # the difficulty that their odds are for
    attributes: list[AttributeGroup]


def roll_menu(pc: Character, tables: Tables, scene: Scene | None) -> RollMenu:
    groups = [
        AttributeGroup(ATTRIBUTE_ICONS[attribute], *lines)
        for attribute, lines in zip(Attribute, sheets.traits(pc.step, tables), strict=True)
    ]
    average = tables.difficulty(AVERAGE)
    return RollMenu(
        likely=[] if pc.step.helpless else _likely(pc, scene, groups, average),
        against=f"{AVERAGE} ({average})",
        attributes=groups,
    )


def _likely(
    pc: Character, scene: Scene | None, groups: list[AttributeGroup], difficulty: int
) -> list[LikelyRoll]:
    address = reverse("task", args=[pc.campaign_id, pc.pk])
    offers = {}
    candidates = []
    for group in groups:
        for line in (group.attribute, *group.skills):
            if not line.step.dice:
                continue
            chance = odds.chance(line.step.dice, difficulty)
            is_trained = line is not group.attribute and line.rating > 0
            candidates.append(Candidate(line.name, chance, is_trained))
            offers[line.name] = LikelyRoll(
                name=line.name,
                url=f"{address}?{urlencode({'trait': line.name})}",
                icon=SKILL_ICONS.get(line.name, group.icon),
                dice=tuple(f"d{sides}" for sides in line.step.dice),
                notation=line.step.notation,
                percent=percent(chance),
            )
    suiting = likely_rolls.suited(scene, SUITING)
    chosen = likely_rolls.likeliest_first(candidates, suiting, _lately(pc))[: likely_rolls.OFFERED]
    return [offers[name] for name in likely_rolls.in_steady_order(chosen, suiting)]


def _lately(pc: Character) -> list[str]:
    made = StepRoll.objects.filter(character=pc.pk, result__isnull=False).order_by("-pk")
    tasks = made.values_list("task", flat=True)[: likely_rolls.REMEMBERED]
    return [task.trait for task in tasks if not task.is_forced]
