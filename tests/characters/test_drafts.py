import pytest

from characters.models import CharacterDraft

FOLLOWER = 5  # a package with a Language that the player must name


@pytest.mark.parametrize("stored", ["language", "Language"])
def test_a_draft_asks_for_its_unnamed_language(table, stored):
    table.ana.post("new_pc", way="chart", spread=1, package=FOLLOWER)
    draft = CharacterDraft.objects.get()
    assert draft.form["unnamed"] == ["language"]
    draft.form["unnamed"] = [stored]
    draft.save()
    assert "Name your Language" in table.ana.reads("build_pc")
