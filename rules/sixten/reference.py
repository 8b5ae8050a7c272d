"""The rules reference: our own prose, and the tables that the game itself runs on."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from rules.articles import Article, article, matching, read_keywords
from rules.sixten import capacities, moods
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.creation import PACKAGES, SPREADS
from rules.sixten.gifts import GIFTS
from rules.sixten.herbs import HERBS
from rules.sixten.house.articles import with_house_rules
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import way_label
from rules.state import LabelledEnum
from rules.wording import listed

SECTIONS = (
    "Dice",
    "Characters",
    "Skills",
    "Moods",
    "Gifts",
    "Battle",
    "Conflicts",
    "Herbs",
    "GMCs",
)


def _prose() -> Iterator[Article]:
    sections = tomllib.loads(files(__package__).joinpath("reference.toml").read_text("utf-8"))
    for section, entries in sections.items():
        for title, entry in entries.items():
            found = article(section, entry["slug"], title, *entry["text"].splitlines())
            if "skill" in entry:
                skill = Skill(entry["skill"])
                yield found.but(note=skill.stat.label)
                yield from _tasks(skill)
            else:
                yield found


def _tasks(skill: Skill) -> Iterator[Article]:
    for task in catalog.LISTED:
        first_skill, _ = task.ways[0]
        if first_skill is skill:
            note = listed(map(way_label, task.ways), "or")
            yield article(
                "Skills", f"task-{task.key}", task.name, task.text, task.untrained, note=note
            )


def _capacities() -> Article:
    capacity_rows = {
        "Carry, lb": capacities.CARRY,
        "Lift, lb": capacities.LIFT,
        "Move, yards": capacities.MOVE,
        "Sprint, yards": capacities.SPRINT,
        "Running jump": capacities.RUNNING_JUMP,
        "Standing jump": capacities.STANDING_JUMP,
    }
    rows = [(name, *map(str, row)) for name, row in capacity_rows.items()]
    return article(
        "Characters",
        "capacities",
        "Athletic capacities",
        "These need no roll. A jump is yards along, or feet up. A sprint allows nothing else, "
        f"and lasts {capacities.SPRINT_ROUNDS} rounds. Someone very small lifts 10 to 20% less.",
        "Carrying one, two or three tiers too much calls for Stamina "
        f"{listed(capacities.OVERLOADS, 'or')}.",
    ).but(table=(("Action", "1", "2", "3", "4", "5"), *rows))


def _ratings(pairs: Iterable[tuple[LabelledEnum, int]]) -> str:
    return ", ".join(f"{name.label} {rating}" for name, rating in pairs)


def _spreads() -> Article:
    rows = [("d6", "Spread", "Stats")]
    for d6, spread in SPREADS.items():
        rows.append((str(d6), spread.name, _ratings(spread.stats.items())))
    return article("Characters", "spreads", "Spreads").but(table=tuple(rows))


def _packages() -> Article:
    rows = [("d10", "Package", "Skills above 1, and categories")]
    for d10, package in PACKAGES.items():
        categories = ", ".join(map(str, package.categories))
        rows.append((str(d10), package.name, f"{_ratings(package.strengths)}. {categories}"))
    return article("Characters", "packages", "Packages").but(table=tuple(rows))


def _conditions() -> Article:
    rows = [("Condition", "Effect")]
    for kind in ConditionKind:
        if kind is not ConditionKind.CUSTOM:
            condition = Condition(kind)
            effect = f"{condition.effect}." if condition.effect else ""
            rows.append((condition.terms.name, f"{effect} {condition.terms.text}".strip()))
    return article("Characters", "conditions", "Conditions").but(table=tuple(rows))


def _moods() -> Iterator[Article]:
    for mood in moods.Mood:
        steps = f"It leads to {moods.either(moods.STEPS[mood])}."
        effects = mood.effects[0].upper() + mood.effects[1:] + "."
        yield article("Moods", f"mood-{mood}", mood.label, effects, steps)


def _gifts() -> Iterator[Article]:
    for total, (gift, terms) in enumerate(GIFTS.items(), 2):
        note = f"{terms.skill.label} · {total} on the chart"
        yield article("Gifts", f"gift-{gift}", terms.name, terms.text, note=note)


def _herbs() -> Iterator[Article]:
    for herb, lore in HERBS.items():
        prices = listed(map(str, lore.prices), "or")
        sells = f"A dose sells for {prices} in shells." if prices else ""
        note = f"{lore.terrain.label} · {listed(map(str, lore.faces), 'or')} on the d6"
        yield article("Herbs", f"herb-{herb}", herb.label, lore.text, sells, note=note)


@cache
def keywords() -> dict[str, tuple[str, ...]]:
    return read_keywords(files(__package__).joinpath("keywords.toml").read_text("utf-8"))


@cache
def articles() -> tuple[Article, ...]:
    tables = [_capacities(), _spreads(), _packages(), _conditions()]
    everything = [*_prose(), *tables, *_moods(), *_gifts(), *_herbs()]
    everything = [each.but(keywords=keywords().get(each.slug, ())) for each in everything]
    return tuple(sorted(everything, key=lambda each: SECTIONS.index(each.section)))


def search(query: str, rulebook: Rulebook | None = None) -> list[Article]:
    """With no rulebook it is the book's reference, and not a campaign's."""
    among = with_house_rules(articles(), rulebook) if rulebook else articles()
    return matching(sorted(among, key=lambda each: SECTIONS.index(each.section)), query)
