"""Requests that arrive together, each on its own thread and connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from encounters.sixten.models import RoundSubmission
from tests.table import Person

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(requests):
    start = Barrier(len(requests))

    def send(request):
        person, name, rows, data = request
        start.wait()
        try:
            return person.post(name, *rows, **data).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))


def test_five_players_submitting_at_the_same_moment_are_all_recorded(table):
    players = [table.player(f"Player {number}") for number in range(1, 6)]
    pcs = {player: table.pc(f"PC of {player.seat}", player) for player in players}
    current = table.battle()
    rolls = [
        (player, "real_dice", (current, pc), {"faces": f"{face}/9"})
        for face, (player, pc) in enumerate(pcs.items(), 1)
    ]
    assert at_once(rolls) == [204] * 5
    assert at_once([(player, "lock", (current, pc), {}) for player, pc in pcs.items()]) == [204] * 5
    assert RoundSubmission.objects.filter(stage="shown").count() == 5
    assert [str(act.set) for act in table.round.count.acts] == ["5/9", "4/9", "3/9", "2/9", "1/9"]


def test_one_next_beat_from_two_tabs_at_once_advances_once(table):
    table.pc("Ash")
    table.gmc("Brute", deed=3)
    current = table.battle(Brute="the_smooth")
    table.gm.does("play_defaults", current)
    beat = {"beat": table.round.count.acts[0].set}
    tabs = [table.gm, Person(table.campaign, table.gm.seat.user)]
    assert at_once([(tab, "count_on", (current,), beat) for tab in tabs]) == [204, 409]
    assert len(table.round.count.beats) == 1
