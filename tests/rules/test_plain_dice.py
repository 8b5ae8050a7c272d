import pytest

from rules import plain_dice
from rules.errors import RuleError
from tests.rules.rollers import LoadedDice


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "ends"),
    [
        ("2d6+1", (4, 3), "4 + 3 + 1 = 8", (3, 13)),
        ("D20", (17,), "17", (1, 20)),
        ("d%", (100,), "100", (1, 100)),
        (" 1d4 − 2d6 - 1 ", (1, 2, 3), "1 − 2 − 3 − 1 = −5", (-12, 1)),
    ],
)
def test_dice_are_added_up(typed, faces, shown, ends):
    dice = plain_dice.parse(typed)
    assert (str(dice.roll(LoadedDice(*faces))), (dice.lowest, dice.highest)) == (shown, ends)
    assert plain_dice.parse(str(dice)) == dice


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Name some dice"),
        ("7", "is not dice"),
        ("2d6+", "is not dice"),
        ("2d6 3", "is not dice"),
        ("٢d6", "is not dice"),
        ("0d6", "at least one"),
        ("d1", "2 to 1,000 sides"),
        ("d1001", "2 to 1,000 sides"),
        ("60d6+41d4", "the limit is 100 in"),
        ("d6+100001", "the limit is 100,000"),
        ("d6+" * 30, "60 characters"),
    ],
)
def test_a_refusal_names_its_cause(typed, message):
    with pytest.raises(RuleError, match=message):
        plain_dice.parse(typed)
