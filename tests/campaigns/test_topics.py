"""The Log page files a line by what happened, wherever the code for it is."""

import re

from play.sixten.models import SkillRoll
from tests.step.table import StepTable

TOPICS = ("encounters", "play", "scenes", "characters", "campaigns")


def filed_under(table, words):
    def lines(topic):
        page = table.gm.get("log", topic=topic)
        return [line.words.text for line in page.context["lines"]]

    return [topic for topic in TOPICS if any(words in line for line in lines(topic))]


def test_dice_corrected_outside_a_fight_are_among_the_other_rolls(table):
    ash = table.pc("Ash", table.ana, can="education:medicine")
    table.ana.does("roll_task", ash, "first_aid", target=ash, faces="2 / 3")
    table.ana.does("correct_check", SkillRoll.objects.get(), faces="4 / 5")
    assert filed_under(table, "Ash corrects the dice") == ["play"]


def test_dice_corrected_in_a_fight_are_among_the_encounters(table):
    ash = table.pc("Ash", table.ana, action=1, battle=1)
    table.gmc("Varr")
    table.battle(Varr="the_hulk")
    table.ana.does("real_dice", table.round, ash, faces="2 / 3")
    table.ana.does("correct_faces", table.round, ash, faces="4 / 5")
    assert filed_under(table, "Ash corrects the dice") == ["encounters"]


def test_rolling_for_those_who_were_called_on_is_among_the_other_rolls(table):
    ash = table.pc("Ash", table.ana)
    table.gm.does("call", who=[ash.pk], task="notice")
    table.gm.does("roll_for_all", seen=[SkillRoll.objects.get().pk])
    assert filed_under(table, "Countup plays for Ash") == ["play"]


def test_a_step_hazard_outside_a_combat_is_among_the_other_rolls(db, dice):
    table = StepTable(dice)
    ash = table.pc("Ash", table.ana)
    dice.will_show(2)
    table.gm.does("endanger", who=[ash.pk], source="stone", number=3)
    assert filed_under(table, "Ash takes 3 Wounds") == ["play"]
    assert "Ash takes 3 Wounds" in table.screen.reads("screen")


def test_the_menu_shows_the_topic_that_was_chosen(table):
    page = table.gm.get("log", topic="play").content.decode()
    assert re.findall(r'<option value="(\w+)"\s+selected', page) == ["play"]
