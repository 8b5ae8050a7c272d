"""Order, failures, and staying out of the game's way."""

import threading
from datetime import timedelta
from queue import Queue

import pytest
from django.db import connection
from django.utils import timezone

from tests.server import Server
from tests.visitor import Visitor
from tests.webhooks.hooks import roll
from tests.webhooks.stand_in import Reply
from tests.world.pages import shown
from webhooks import collecting, delivering, posting, verdicts
from webhooks.models import Delivery, Webhook
from webhooks.posting import Answer
from webhooks.verdicts import Next

NOTICE = "Messages are not reaching"


def test_failures_wait_longer_each_time_are_shown_and_keep_the_order(table, hooks, stand_in, dice):
    webhook = hooks.to_other(table)
    stand_in.replies += [Reply(500), Reply(None), Reply(503)]
    dice.will_show(1, 2)
    roll(table)
    shown(table, "Town")
    waits = []
    for _ in range(3):
        assert NOTICE not in table.gm.reads("campaign_home")
        hooks.wait()
        assert hooks.titles() == ["Ana rolls 1d6: 1"]
        webhook.refresh_from_db()
        waits.append((webhook.held_until - webhook.failed_at).seconds)
    roll(table)

    assert waits == [5, 10, 20]
    assert hooks.send() == []
    page = table.gm.reads("webhooks")
    assert "It answered 503. Countup keeps the messages" in page
    assert "3 waiting" in page
    assert NOTICE in table.gm.reads("campaign_home")
    assert NOTICE not in table.ana.reads("campaign_home") + table.gm.reads("play")

    hooks.wait()
    assert hooks.titles() == ["Ana rolls 1d6: 1", "Town", "Ana rolls 1d6: 2"]
    assert len({each.headers["webhook-id"] for each in stand_in.requests}) == 3
    assert "It answered" not in table.gm.reads("webhooks")
    assert NOTICE not in table.gm.reads("campaign_home")


def test_a_test_ends_the_wait_after_a_failure(table, hooks, stand_in):
    webhook = hooks.to_other(table)
    stand_in.replies.append(Reply(500))
    shown(table, "Town")
    Webhook.objects.update(tries=50)
    hooks.send()
    webhook.refresh_from_db()
    assert webhook.held_until - webhook.failed_at == timedelta(minutes=15)

    table.gm.does("test_webhook", webhook)
    assert hooks.titles() == ["Town", "A test from Countup"]


def test_a_refused_message_is_left_out_and_the_page_goes_on_saying_so(table, hooks, stand_in):
    hooks.to_other(table)
    stand_in.replies += [Reply(500), Reply(413)]
    for title in "AB":
        shown(table, title)
    hooks.send()
    hooks.wait()

    assert hooks.titles() == ["A", "B"]
    assert "It refused one message (413), which was left out." in table.gm.reads("webhooks")


def test_a_message_that_cannot_be_worded_holds_up_no_other(table, hooks):
    hooks.to_other(table)
    roll(table)
    shown(table, "Town")
    hooks.hold()
    table.campaign.entries.filter(kind="PlainDiceRolled").update(data={})

    assert hooks.titles() == ["Town"]
    assert "could not word one message" in table.gm.reads("webhooks")


def test_too_many_waiting_stop_it(table, hooks, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_WAITING", 1)
    hooks.to_other(table)
    roll(table)
    roll(table)

    assert hooks.send() == []
    assert "messages were waiting. While it is stopped" in table.gm.reads("webhooks")


def test_what_another_process_is_sending_is_left_to_it_until_its_time_is_up(table, hooks):
    hooks.to_other(table)
    shown(table, "Town")
    Webhook.objects.update(claimed_until=timezone.now() + timedelta(hours=1))
    assert hooks.titles() == []

    Webhook.objects.update(claimed_until=timezone.now())
    assert hooks.titles() == ["Town"]


@pytest.mark.parametrize(
    ("status", "body", "headers", "is_discord", "expected"),
    [
        (204, b"", {"x-ratelimit-remaining": "1"}, True, (Next.GO_ON, 0)),
        (429, b"<html>", {"retry-after": "30"}, True, (Next.WAIT, 30)),
        (429, b'{"retry_after": 0}', {}, True, (Next.WAIT, 0.25)),
        (429, b'{"retry_after": NaN}', {"retry-after": "soon"}, False, (Next.WAIT, 5)),
        (429, b'{"retry_after": 1e999}', {}, False, (Next.WAIT, 86400)),
        (401, b"", {}, True, (Next.STOP, 0)),
        (400, b'{"code": 220001}', {}, True, (Next.STOP, 0)),
        (400, b"[]", {}, True, (Next.SKIP, 0)),
        (404, b"", {}, False, (Next.RETRY, 0)),
        (410, b"", {}, False, (Next.STOP, 0)),
    ],
)
def test_what_an_answer_means(status, body, headers, is_discord, expected):
    verdict = verdicts.on_answer(Answer(status, headers, body), is_discord)
    assert (verdict.next, verdict.seconds) == expected


def test_a_receiver_that_never_answers_is_given_up(stand_in, hooks, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS", 0.05)
    stand_in.answering.clear()

    with pytest.raises(posting.NoAnswer, match="did not answer in time"):
        posting.post(stand_in.other, b"{}", {})


@pytest.mark.django_db(transaction=True)
def test_a_tap_sends_nothing_and_does_not_wait_for_a_slow_receiver(table, hooks, stand_in):
    webhook = hooks.to_other(table)
    shown(table, "First")
    table.gm.does("test_webhook", webhook)
    assert (stand_in.requests, Delivery.objects.count()) == ([], 1)

    def send():
        hooks.send()
        connection.close()

    stand_in.answering.clear()
    sending = threading.Thread(target=send)
    sending.start()
    stand_in.arrivals.get(timeout=20)
    shown(table, "Second")
    table.gm.does("choose_for_webhook", webhook, subject="roll")
    assert not delivering.send_next(webhook.pk)
    assert len(stand_in.requests) == 1
    stand_in.answering.set()
    sending.join()

    hooks.send()
    titles = [each.fields["data"]["title"] for each in stand_in.requests]
    assert titles == ["First", "A test from Countup", "Second"]


@pytest.mark.slow
@pytest.mark.only("sqlite")  # for its time
def test_a_real_server_sends_what_waited_once_it_is_back(data_folder, stand_in, own_ports):
    stand_in.usual = Reply(429, {"retry_after": 1})
    server = Server(data_folder, options=["--private-webhooks"])
    with server:
        own_ports.add(server.port)
        host = Visitor.host(server, sample=False)
        assert host.post("/", name="The test", game="sixten").status == 302
        added = host.post("/c/1/table/webhooks/add/", address=stand_in.other, subjects="roll")
        assert added.status == 200
        assert host.post("/c/1/table/webhooks/1/test/").status == 200
        refused = stand_in.arrivals.get(timeout=30)
    stand_in.usual = Reply(200)
    stand_in.arrivals = Queue()

    with server:  # if it was stopped in the middle of a request, it first waits out its claim
        taken = stand_in.arrivals.get(timeout=90)

    assert taken.fields["type"] == "test"
    assert (taken.headers["webhook-id"], taken.body) == (
        refused.headers["webhook-id"],
        refused.body,
    )
