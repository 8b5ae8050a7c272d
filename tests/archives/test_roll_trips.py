"""What rolls and herbs leave waiting can be played on in a copy of the campaign."""

from characters import actions as characters
from play.sixten.models import PendingEffect, SharedThing, SkillRoll
from rules.sixten.skills import Category, Skill
from tests import house
from tests.archives.trips import check_round_trip
from tests.play.test_herbs import NO_SET
from tests.play.test_roll_results import FALCONRY
from tests.rules.rollers import EVERYTHING, adept
from tests.rules.test_house_herbs import MOONWORT
from tests.table import Person


def test_a_ship_a_slipped_herb_and_a_house_category(table):
    falconer = adept(categories=(*EVERYTHING, Category(Skill.GRACE, house.add(table, FALCONRY))))
    ash, bree, cai = (characters.create(table.gm.seat, name, falconer) for name in "ABC")
    table.gm.does("add_ship", name="The Gull")
    table.gm.does("roll_task", ash, "sail", faces="1 1 / 4 7")
    table.gm.does("dose", bree, herb=house.add(table, MOONWORT).id, how="slip")
    table.gm.does("roll_task", cai, "house_falconry", faces="2 5 / 3 9")

    copy = check_round_trip(table)

    gm = Person(copy, table.gm.seat.user)
    sail, notice, falconry = SkillRoll.objects.filter(character__campaign=copy).order_by("pk")
    gm.does("roll_called", notice, faces=NO_SET)
    for roll in (sail, notice, falconry):
        gm.does("use_check", roll)
    ships = SharedThing.objects.order_by("pk")
    assert [row.state.damage for row in ships] == ["sound", "damaged"]
    assert PendingEffect.objects.get(target__campaign=copy).parcel.slip == "taken"
    assert "The hawk obeys." in gm.reads("check", falconry)
