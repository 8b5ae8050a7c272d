"""The task of a campaign's own category."""

from rules.sixten.skills import HouseCategory
from rules.sixten.tasks.base import OutcomeContext, OutcomeParts, Task
from rules.wording import listed

PREFIX = "house_"
NO_TEXT = "A higher d6 does more, and a lower d10 does it sooner. The GM says what comes of it."


def _succeed(facts: OutcomeContext) -> OutcomeParts:
    sets = listed(map(str, facts.sets))
    first = min(each.d10 for each in facts.sets)
    yield f"You succeed, with {sets}: {facts.total} for effect, on {first} for time."


def house_task(category: HouseCategory) -> Task:
    ways = ((category.skill, category),)
    return Task(PREFIX + category.id, category.name, category.text or NO_TEXT, ways, _succeed)


def category_of(task: Task) -> HouseCategory | None:
    _, category = task.ways[0]
    return category if isinstance(category, HouseCategory) else None
