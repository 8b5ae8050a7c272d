"""The table holds data that could leak, and every page open to a player or the TV is read."""

import re

import pytest

from characters.models import Character
from encounters.sixten.round_store import RoundStore
from rules.sixten.profiles import Profile

SECRETS = [
    "Unmet",
    "Future",
    "Cowardly",
    "Cursed",
    *(p.label for p in Profile),
    *(p.value for p in Profile),
]


@pytest.fixture
def ash(table):
    ash = table.pc("Ash", table.ana, hp=20)
    table.gm.post(
        "new_gmc", name="Brute", deed=1, thought=1, feeling=1, weapon="plain", armor=0,
        hp="37", skep="33", eq="29", situational_flaw="Cowardly",
    )  # fmt: skip
    table.gm.does("add_condition", Character.objects.get(name="Brute"), name="Cursed")
    table.scene("Future", table.gmc("Unmet"))
    table.battle(Brute="the_burnout")  # 6/7, then 5/8
    return ash


def everything_sent(table, ash):
    pages = [table.ana.get(page) for page in ("play", "characters", "log", "table", "screen")]
    pages += [table.ana.get(page, ash) for page in ("character", "edit_character", "experience")]
    pages += [table.ana.get("declare", ash, task) for task in ("first_aid", "archery", "argue")]
    table.ana.post("new_pc", way="points")
    pages += [table.ana.get("build_pc"), table.screen.get("screen")]
    pages += [table.gm.get("screen"), table.ana.get("play", **{"as": ash.pk + 1})]
    assert {page.status_code for page in pages} == {200}
    html = "".join(page.content.decode() for page in pages)
    # Ids, addresses, times and tokens hold digits by chance.
    return re.sub(r'\b(id|href|hx-post|datetime|name="(csrf\w+|key|once)" value)="[^"]*"', "", html)


def assert_nothing_leaks(table, ash, coming):
    sent = everything_sent(table, ash)
    assert "Brute" in sent
    assert [word for word in SECRETS + coming if word in sent] == []
    sent = re.sub(r'<svg class="icon".*?</svg>', "", sent)  # whose strokes are all numbers
    assert re.findall(r"\b(?:37|36|34|33|29)\b(?!%)", sent) == []


def test_no_profile_coming_entry_or_threshold_of_a_gmc_reaches_the_table(table, ash):
    brute, current = Character.objects.get(name="Brute"), table.round
    assert all(word in table.gm.reads("play", **{"as": brute.pk}) for word in ("37", "The Burnout"))
    assert_nothing_leaks(table, ash, ["6/7", "5/8"])
    table.ana.does("real_dice", current, ash, faces="3/4")
    table.gm.does("adjust", brute, threshold="hp", amount=-1)
    assert_nothing_leaks(table, ash, ["6/7", "5/8"])
    table.ana.does("lock", current, ash)
    assert "6/7" in everything_sent(table, ash)
    assert_nothing_leaks(table, ash, ["5/8", "attacks Ash"])
    table.gm.does("count_on", current, beat="3/4", to_the_end="on")
    assert RoundStore(table.round).fight.over
    assert_nothing_leaks(table, ash, ["5/8"])
    table.gm.does("end_scene", current.encounter.scene)
    assert table.hp(brute) == 34
    assert_nothing_leaks(table, ash, ["5/8", "Brute stayed"])


def test_a_gmc_is_not_even_known_to_exist_until_she_appears(table, ash):
    unmet, brute = (Character.objects.get(name=name) for name in ("Unmet", "Brute"))
    assert table.ana.get("character", unmet).status_code == 404
    assert table.ana.get("character", brute).status_code == 403
    assert table.ana.post("aim", table.round, ash, target=unmet).json()["message"] == (
        "That character is not in this fight."
    )
