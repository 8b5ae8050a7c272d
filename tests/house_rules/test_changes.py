"""Changing, renaming and removing entries that are in use."""

from rules.sixten.gifts import HouseGift
from rules.sixten.skills import Skill
from tests import house

GIFT = HouseGift(id="h_gift", name="Second Wind", skill=Skill.BATTLE)


def holder(table, **changes):
    character = table.pc("Ash", table.ana)
    character.sheet = character.sheet.but(**changes)
    character.save()
    return character


def sheet_of(character):
    character.refresh_from_db()
    return character.sheet


def test_a_sheet_follows_a_new_name(table):
    ash = holder(table, gifts=(house.add(table, GIFT),))
    renamed = house.add(table, GIFT.but(name="Third Wind"))
    assert sheet_of(ash).gifts == (renamed,)
