"""A Hate slot takes a reason, however it is filled."""

from characters.models import Character
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from tests.characters.test_pages import finish


def test_a_starting_hate_has_its_reason(table):
    finish(table.ana, 1, 4, hate_slot_1="Varr", hate_slot_1_reason="The burnt barn")
    assert Character.objects.get().sheet.slots[Skill.HATE][0].reason == "The burnt barn"


def test_a_replaced_hate_has_its_reason(table):
    ash = table.pc("Ash", table.ana, hates=["Varr"])
    table.gm.does("award", who=[ash.pk], xp=1)
    swap = {"old": "Varr", "text": "Sun", "reason": "Worse still", "replace": "on"}
    table.ana.does("buy", ash, what="empty:hate", xp=1, **swap)
    assert table.sheet(ash).slots[Skill.HATE] == (Slot("Sun", reason="Worse still"),)
