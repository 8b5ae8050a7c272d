"""The tests' own dice and tokens, which must not vary from run to run."""

import secrets
from random import Random

from django.utils.crypto import get_random_string

from campaigns import randomness


def test_dice_are_seeded_though_a_test_does_not_ask_for_them():
    assert randomness.dice.getstate() == Random(610).getstate()


def test_tokens_follow_from_the_name_of_the_test(request):
    expected = Random(request.node.nodeid)
    assert secrets.token_hex(8) == expected.randbytes(8).hex()
    assert get_random_string(20, "ab") == "".join(expected.choice("ab") for _ in range(20))
