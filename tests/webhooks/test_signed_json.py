"""The JSON, and the examples in docs/webhooks.md."""

import json
import re
import time
from datetime import datetime

import pytest

from tests.server import ROOT
from tests.webhooks.hooks import roll
from tests.webhooks.stand_in import Reply
from tests.world.pages import shown
from webhooks import signed_json


def example(language):
    page = (ROOT / "docs/webhooks.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", page, re.S)[1]


@pytest.fixture
def is_genuine():
    names = {}
    exec(example("python"), names)
    return names["is_genuine"]


def test_the_manuals_example_is_what_is_sent(table, hooks, dice):
    hooks.to_other(table)
    dice.will_show(4, 3)
    roll(table, "2d6+1")
    [request] = hooks.send()

    expected = json.loads(example("json"))
    expected["data"]["campaign"] = {"id": table.campaign.pk, "name": "The test"}
    assert request.fields == expected | {"timestamp": request.fields["timestamp"]}
    assert datetime.fromisoformat(request.fields["timestamp"]).tzinfo
    assert request.headers["Content-Type"] == "application/json"


def test_the_manuals_check_takes_only_what_was_sent(table, hooks, is_genuine, monkeypatch):
    hooks.to_other(table)
    shown(table, "Café 🎲")
    [request] = hooks.send()
    secret = re.search(r"whsec_\S+", table.gm.reads("webhooks"))[0]

    assert is_genuine(secret, request.headers, request.body)
    assert not is_genuine(secret, request.headers, request.body + b" ")
    assert not is_genuine("whsec_AAAA", request.headers, request.body)
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    assert not is_genuine(secret, request.headers, request.body)


def test_the_signature_is_that_of_the_standard_webhooks_test_vector(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1614265330)
    headers = signed_json.headers_for(
        "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
        "msg_p5jXN8AQM9LWM0D4loKWxJek",
        b'{"test": 2432232314}',
    )
    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_redirect_keeps_the_body_and_its_signature(table, hooks, stand_in, is_genuine):
    webhook = hooks.to_other(table)
    stand_in.replies.append(Reply(308, headers={"Location": "/moved"}))
    roll(table)

    _, moved = hooks.send()
    assert moved.path == "/moved"
    assert is_genuine(webhook.secret, moved.headers, moved.body)
