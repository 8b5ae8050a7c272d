from rules.sixten.consequences import ConsequenceChoice, ConsequenceKind
from rules.sixten.fight.state import Conflict
from rules.sixten.skills import Skill


def test_a_consequence_can_name_its_winner():
    assert (
        ConsequenceChoice(ConsequenceKind.ENTER_SLOT, Skill.LOVE).worded("Ash")
        == "Comes to love Ash"
    )


def test_a_consequence_needs_no_name_for_its_winner():
    assert (
        str(ConsequenceChoice(ConsequenceKind.ENTER_SLOT, Skill.HATE)) == "Comes to hate the winner"
    )


def test_rewording_a_conflicts_noun_leaves_its_label(monkeypatch):
    monkeypatch.setattr(Conflict, "noun", "debate")
    assert Conflict.REASON.label == "Argument by Reason"
