"""A blow stores its Hate as a number, and only its wording depends on a disguise."""

from types import SimpleNamespace

import msgspec

from encounters.sixten.narration import Narrator
from rules.sixten.fight.outcomes import ActOutcome

STORED_BLOW = (
    b'{"act":{"set":{"d6":3,"d10":7},"use":"attack","target":1,"id":1,"owner":2},'
    b'"result":"hit","blow":{"d6":3,"hate":2}}'
)


def explanation(disguised):
    reader = SimpleNamespace(
        sees=lambda _: True, character=str, mask=lambda character: character in disguised
    )
    return Narrator(reader, pcs=()).tell(msgspec.json.decode(STORED_BLOW, type=ActOutcome)).why


def test_a_disguised_attackers_bonus_has_no_reason():
    assert explanation(disguised=[2]) == "3 on the d6 · +2"


def test_hate_is_named_when_only_the_victim_is_disguised():
    assert explanation(disguised=[1]) == "3 on the d6 · +2 for Hate"
