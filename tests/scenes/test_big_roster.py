import pytest


@pytest.fixture
def mooks(table):
    return [table.gmc(f"Mook {number}") for number in range(25)]


def rows(table, **query):
    _, gmcs = table.gm.get("scenes", **query).context["groups"][1]
    return [character for character, _ in gmcs]


def test_the_grid_has_the_cast_and_the_newest_and_finds_the_rest(table, mooks):
    table.scene("The ford", mooks[1])
    assert rows(table) == [mooks[1], *mooks[5:]]
    assert rows(table, q="mook 3")[:3] == [mooks[3], mooks[13], mooks[23]]
    assert "No GMC by that name" in table.gm.reads("scenes", q="zed")


@pytest.mark.parametrize("query", ["", "mook"])
def test_casting_someone_moves_no_row(table, mooks, query):
    scene, before = table.scene("The ford"), rows(table, q=query)
    table.gm.does("add_to_cast", scene, character=before[0])
    assert rows(table, q=query) == before
