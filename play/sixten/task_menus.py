"""The tasks that the GM can call for, or have a GMC pull for."""

from collections.abc import Iterable

from campaigns.models import Campaign
from characters.models import Character
from characters.sixten.rulebook import rulebook_of
from play.sixten.skill_rolls import usual_skill
from rules.sixten.skills import HouseCategory, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task


def house_categories(campaign: Campaign, characters: Iterable[Character]) -> list[HouseCategory]:
    """The campaign's own, and any removed one that is still on one of these sheets."""
    held = (each for character in characters for each in catalog.house_of(character.sixten))
    return [*rulebook_of(campaign).house.categories, *held]


def by_skill(house: Iterable[HouseCategory]) -> list[tuple[Skill, list[Task]]]:
    tasks = catalog.with_house(house)
    return [(skill, [task for task in tasks if usual_skill(task) is skill]) for skill in Skill]
