import pytest

from tests.step.table import StepTable


@pytest.fixture
def table(db, dice):
    return StepTable(dice)
