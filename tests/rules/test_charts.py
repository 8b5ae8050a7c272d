"""The numbers in the book's charts, written out a second time."""

import pytest

from rules.sixten import creation
from rules.sixten.profiles import Profile
from rules.sixten.skills import Skill, Stat

ORDER = "reason education observation battle athletics grace persuasion love hate"


def test_the_six_spreads():
    order = (Stat.INTUITION, Stat.ACTION, Stat.COMPOSURE)
    assert {
        d6: (spread.name, *(spread.stats[stat] for stat in order))
        for d6, spread in creation.SPREADS.items()
    } == {
        1: ("Clever", 3, 1, 1),
        2: ("Vigorous", 1, 3, 1),
        3: ("Charming", 1, 1, 3),
        4: ("Unusual", 2, 2, 1),
        5: ("Decisive", 1, 2, 2),
        6: ("Cunning", 2, 1, 2),
    }


@pytest.mark.parametrize(
    ("d10", "name", "added", "categories"),
    [
        (1, "Learner", "222001110", "geography craft repair swim dodge archery"),
        (2, "Warrior", "001422000", "sailing run lift stamina archery climb ride"),
        (3, "Dreamer", "112000320", "astronomy legendry stamina dance"),
        (4, "Hunter", "004004001", "repair stamina archery balance climb dodge stealth"),
        (5, "Follower", "111111111", "language repair swim stamina stealth archery"),
        (6, "Destroyer", "000430002", "language run throw jump stamina archery"),
        (7, "Gadabout", "001002221", "performance preen dodge dance stealth"),
        (
            8,
            "Daredevil",
            "001044000",
            "legendry dodge pummel preen stamina swim archery catch climb balance ride",
        ),
        (9, "Schemer", "202100102", "herbalism stamina stealth"),
        (
            10,
            "Genius",
            "441000000",
            "astronomy geography herbalism legendry medicine stamina archery",
        ),
    ],
)
def test_the_ten_packages(d10, name, added, categories):
    package = creation.PACKAGES[d10]
    assert package.name == name
    assert "".join(str(package.skills[Skill(each)] - 1) for each in ORDER.split()) == added
    assert {each.field for each in package.categories} == set(categories.split())


def test_the_gift_for_each_sum():
    rolls = [(1, d10) for d10 in range(1, 11)] + [(d6, 10) for d6 in range(2, 7)]
    assert " ".join(creation.gift_for(*roll) for roll in rolls) == (
        "binding_insight brace_yourself deliberate_madness irresistible pains_swift_lesson passion "
        "cruel_eye down_to_earth back_to_initial_premises exhilaration red_mist histrionics "
        "all_or_nothing bide_your_time pride_in_help"
    )


def test_the_ten_profiles():
    assert [" ".join(str(each or "F") for each in profile.entries) for profile in Profile] == [
        "1/4 2/3 4/9 4/6 5/10 4/7 F 4/8 F 4/9 F 3/10 F 1/2 6/8",
        "1/2 F F 2/5 F 2/7 1/8 5/6 5/6 3/4 4/6 6/7 4/10 6/10 5/6",
        "F F F 4/10 F F F 1/5 3/10 F F F F 2/10 1/10",
        "3/4 4/5 2/7 3/4 4/10 5/6 2/5 3/4 4/5 2/5 4/5 5/7 2/3 5/7 4/5",
        "2/5 F 2/4 5/6 2/7 F 1/6 1/7 F F 3/10 6/7 5/9 F F",
        "6/7 5/8 3/4 5/7 F 3/4 F 5/10 1/7 2/8 1/5 F 1/6 F F",
        "3/4 4/5 5/7 3/4 5/10 4/8 3/9 4/5 2/3 4/7 3/4 4/5 3/4 4/5 1/2",
        "6/10 2/3 6/10 4/5 3/10 F F F F F 2/8 3/6 6/9 1/4 2/5",
        "6/7 1/4 F 3/5 5/10 F 5/10 2/3 6/7 2/3 F 1/2 4/10 1/7 2/4",
        "F 2/3 3/7 1/4 4/7 2/4 F 4/7 5/10 3/4 5/6 2/3 F 6/10 4/8",
    ]
