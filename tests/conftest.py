import pytest
from hypothesis import settings

from campaigns import door
from campaigns.templatetags.fragments import Remember
from tests.rules.rollers import LoadedDice
from tests.table import Table

pytest_plugins = ["tests.tiers"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def dice(monkeypatch):
    monkeypatch.setattr(door, "dice", LoadedDice())
    return door.dice


@pytest.fixture
def table(db, dice):
    return Table()


@pytest.fixture(autouse=True)
def nothing_is_forgotten(monkeypatch):
    """Each {% remember %} must name all that its body uses."""
    remembered = Remember.render

    def checked(node, context):
        html = remembered(node, context)
        with context.push(node.values(context)):
            assert html == node.nodelist.render(context)
        return html

    monkeypatch.setattr(Remember, "render", checked)
