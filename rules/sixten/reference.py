"""The rules reference: our own prose, and the tables that the game itself runs on."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from rules.articles import Article, article, matching
from rules.sixten import capacities, moods
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.creation import PACKAGES, SPREADS
from rules.sixten.gifts import GIFTS
from rules.sixten.herbs import HERBS
from rules.sixten.skills import Skill
from rules.sixten.tasks import catalog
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
        if task.ways[0][0] is skill:
            note = listed((f"{s.label} ({f.label})" if f else s.label for s, f in task.ways), "or")
            yield article(
                "Skills", f"task-{task.key}", task.name, task.text, task.untrained, note=note
            )


def _tables() -> Iterator[Article]:
    rows = {
        "Carry, lb": capacities.CARRY,
        "Lift, lb": capacities.LIFT,
        "Move, yards": capacities.MOVE,
        "Sprint, yards": capacities.SPRINT,
        "Running jump": capacities.RUNNING_JUMP,
        "Standing jump": capacities.STANDING_JUMP,
    }
    yield article(
        "Characters",
        "capacities",
        "Athletic capacities",
        "These need no roll. A jump is yards along, or feet up. A sprint allows nothing else, "
        f"and lasts {capacities.SPRINT_ROUNDS} rounds. Someone very small lifts 10 to 20% less.",
        "Carrying one, two or three tiers too much calls for Stamina "
        f"{listed(capacities.OVERLOADS, 'or')}.",
    ).but(table=(("Action", *"12345"), *((name, *map(str, row)) for name, row in rows.items())))

    def ratings(pairs: Iterable[tuple[LabelledEnum, int]]) -> str:
        return ", ".join(f"{name.label} {rating}" for name, rating in pairs)

    spreads = ((str(d6), s.name, ratings(s.stats.items())) for d6, s in SPREADS.items())
    yield article("Characters", "spreads", "Spreads").but(
        table=(("d6", "Spread", "Stats"), *spreads)
    )
    packages = (
        (str(d10), p.name, f"{ratings(p.strengths)}. {', '.join(map(str, p.categories))}")
        for d10, p in PACKAGES.items()
    )
    yield article("Characters", "packages", "Packages").but(
        table=(("d10", "Package", "Skills above 1, and categories"), *packages)
    )
    for mood in moods.Mood:
        steps = f"It leads to {moods.either(moods.STEPS[mood])}."
        effects = mood.effects[0].upper() + mood.effects[1:] + "."
        yield article("Moods", f"mood-{mood}", mood.label, effects, steps)
    for total, (gift, terms) in enumerate(GIFTS.items(), 2):
        note = f"{terms.skill.label} · {total} on the chart"
        yield article("Gifts", f"gift-{gift}", terms.name, terms.text, note=note)
    for herb, lore in HERBS.items():
        price = lore.prices and f"A dose sells for {listed(map(str, lore.prices), 'or')} in shells."
        note = f"{lore.terrain.label} · {listed(map(str, lore.faces), 'or')} on the d6"
        yield article("Herbs", f"herb-{herb}", herb.label, lore.text, price or "", note=note)
    conditions = (
        (
            each.terms.name,
            " ".join(filter(None, (each.effect and f"{each.effect}.", each.terms.text))),
        )
        for each in map(Condition, ConditionKind)
        if each.kind is not ConditionKind.CUSTOM
    )
    yield article("Characters", "conditions", "Conditions").but(
        table=(("Condition", "Effect"), *conditions)
    )


@cache
def articles() -> tuple[Article, ...]:
    return tuple(sorted([*_prose(), *_tables()], key=lambda each: SECTIONS.index(each.section)))


def search(query: str) -> list[Article]:
    return matching(articles(), query)
