"""SQLite refuses a condition of more than 1,000 terms, so none may be built from the roster."""

import pytest

from characters.models import Character
from rules.sixten.scene import Plan, Visit
from scenes.models import Appearance
from tests import house
from tests.rules.house_entries import house_profiles

SCENES, CAST = 110, 10


@pytest.fixture
def planned(table):
    """The appearances of 1,100 GMCs, none of whom has a profile yet."""
    sheet = table.gmc("Varr").sheet
    gmcs = Character.objects.bulk_create(
        Character(campaign=table.campaign, name=f"G{number}", is_gmc=True, sheet=sheet)
        for number in range(SCENES * CAST)
    )
    scenes = [table.scene(f"Stage {number}") for number in range(SCENES)]
    Appearance.objects.bulk_create(
        Appearance(scene=scenes[place // CAST], character=gmc, plan=Plan(), visit=Visit())
        for place, gmc in enumerate(gmcs)
    )
    return Appearance.objects.filter(character__in=gmcs)


def test_more_than_a_thousand_gmcs_are_dealt_and_then_take_a_house_profile(table, planned):
    assert table.gm.does("deal_profiles").json()["message"].endswith("100 profiles dealt.")
    dealt = {each.pk: each.plan.profile for each in planned.all()}
    assert None not in dealt.values()

    [tide] = house_profiles(1)
    house.add(table, tide)
    assert "The Tide" in table.gm.reads("house_rules")
    assert {each.pk: each.plan.profile for each in planned.all()} == dealt
