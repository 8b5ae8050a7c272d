from datetime import timedelta

import pytest
from django.utils import timezone

from scenes.models import GameSession
from schedule import zones
from tests.schedule.dates import reply, set_date
from tests.webhooks.hooks import roll
from tests.webhooks.stand_in import Reply
from webhooks.models import Webhook

CALLED_OFF = "The next game of The test is called off"


@pytest.fixture
def webhook(table, hooks):
    return hooks.to_other(table, "date")


def announcement(session):
    return f"Next game of The test: {zones.in_words(session.starts_at, 'Europe/Berlin')}"


def test_discord_shows_a_date_in_each_readers_own_time(table, hooks):
    hooks.to_discord(table)
    session = set_date(table.gm, teaser="The tide turns")
    seconds = int(session.starts_at.timestamp())

    assert hooks.chat() == [
        f"**{announcement(session)}**\nYour time: <t:{seconds}:F>, <t:{seconds}:R>\n"
        "> The tide turns"
    ]


def test_each_change_goes_and_so_does_its_undoing(table, hooks, webhook):
    first = set_date(table.gm)
    assert hooks.titles() == [announcement(first)]
    moved = set_date(table.gm, days=9)
    assert hooks.titles() == [announcement(moved)]
    table.gm.does("undo", table.last_entry)
    assert hooks.titles() == [announcement(first)]
    table.gm.does("clear_game_date", first)
    assert hooks.titles() == [CALLED_OFF]
    table.gm.does("undo", table.last_entry)
    assert hooks.titles() == [announcement(first)]
    reply(table.ana, first, "yes")
    assert hooks.titles() == []


def test_a_date_that_nobody_heard_of_is_not_called_off(table, hooks, webhook):
    set_date(table.gm)
    hooks.hold()
    table.gm.does("undo", table.last_entry)

    assert hooks.titles() == []


def test_a_date_that_moves_while_it_waits_goes_once(table, hooks, webhook):
    set_date(table.gm)
    hooks.hold()
    moved = set_date(table.gm, days=9)

    assert hooks.titles() == [announcement(moved)]


def test_deleting_the_game_session_calls_it_off_and_names_the_one_after(table, hooks, webhook):
    first = set_date(table.gm)
    table.gm.does("add_session")
    second = set_date(table.gm, days=14, session=GameSession.objects.latest("pk"))
    assert hooks.titles() == [announcement(first)]
    table.gm.does("delete_session", first)

    [data] = [each.fields["data"] for each in hooks.send()]
    assert data["title"] == announcement(second)
    assert data["lines"] == ["The game before it is called off."]


def test_clearing_a_date_that_has_passed_calls_nothing_off(table, hooks, webhook):
    session = set_date(table.gm)
    assert len(hooks.send()) == 1
    Webhook.objects.update(announced_end=timezone.now() - timedelta(days=1))
    table.gm.does("clear_game_date", session)

    assert hooks.titles() == []


def test_a_date_from_before_it_was_chosen_does_not_go(table, hooks):
    set_date(table.gm)
    webhook = hooks.to_other(table, "date")
    assert hooks.titles() == []
    table.gm.does("choose_for_webhook", webhook, subject="date")
    set_date(table.gm, days=9)
    table.gm.does("choose_for_webhook", webhook, subject="date", on="on")
    roll(table)

    assert hooks.titles() == []


def test_a_date_that_is_refused_is_not_sent_at_every_tap(table, hooks, stand_in, webhook):
    stand_in.usual = Reply(400)
    set_date(table.gm)
    assert len(hooks.send()) == 1
    roll(table)

    assert hooks.send() == []
