"""What several of the API's tests set up."""

from io import BytesIO

from PIL import Image

from campaigns.models import Picture
from characters.models import Character
from rules.sixten.conditions import Condition, ConditionKind
from rules.step.sheet import StepCondition
from tests.loot.cast import is_step


def picture(table):
    Image.new("RGB", (64, 48), "teal").save(file := BytesIO(), "JPEG")
    return Picture.objects.create(
        campaign=table.campaign, name="view.png", jpeg=file.getvalue(), width=64, height=48
    )


def threshold_of(table):
    return "wounds" if is_step(table) else "hp"


def task_of(table):
    return "Dodge" if is_step(table) else "notice"


def figures_of(table):
    if is_step(table):
        return {"reflexes": 3, "coordination": 3, "physique": 3, "will": 3}
    return {"deed": 2, "thought": 1, "feeling": 1}


def start_encounter(table, scene):
    settings = {"grouping": "each", "guard": "ask"} if is_step(table) else {}
    table.gm.does("start_encounter", scene, **settings)


def add_condition(table, character, name, secret=False):
    if is_step(table):
        condition = StepCondition(name=name, secret=secret)
    else:
        condition = Condition(ConditionKind.CUSTOM, name=name, secret=secret)
    sheet = table.sheet(character).but(conditions=(condition,))
    Character.objects.filter(pk=character.pk).update(sheet=sheet)
