"""Names are looked up in a table here, and sending is only noted, so nothing leaves."""

import httpx
import pytest

from tests.webhooks.hooks import Hooks, add, roll
from webhooks import guard, posting
from webhooks.posting import Answer

PUBLIC, PUBLIC_V6 = "93.184.216.34", "2606:2800:220:1::1"
ADDRESS = "https://hooks.invalid/in"
PRIVATE = [
    *("127.0.0.1", "127.8.8.8", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1"),
    *("169.254.1.1", "100.64.0.1", "224.0.0.1", "255.255.255.255"),
    *("::1", "::", "fe80::1", "fe80::1%eth0", "fc00::1", "fec0::1", "ff02::1"),
    *("::ffff:127.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::"),
]


class Network:
    def __init__(self):
        self.names = {"hooks.invalid": [PUBLIC], "inner.invalid": ["10.0.0.1"]}
        self.redirects = []
        self.unreachable = set()
        self.sent = []

    def look_up(self, host, port):
        if host not in self.names:
            raise OSError("No such name.")
        return self.names[host]

    async def send(self, url, ip, body, headers):
        if ip in self.unreachable:
            raise httpx.ConnectError("No route.")
        self.sent.append((url.host, ip))
        if self.redirects:
            return Answer(307, {"location": self.redirects.pop(0)}, b"")
        return Answer(200, {}, b"")


@pytest.fixture(autouse=True)
def network(monkeypatch, settings):
    settings.PRIVATE_WEBHOOKS = False
    network = Network()
    monkeypatch.setattr(guard, "look_up", network.look_up)
    monkeypatch.setattr(posting, "_send", network.send)
    return network


def post():
    return posting.post(ADDRESS, b"{}", {})


@pytest.mark.parametrize("answers", [[ip] for ip in PRIVATE] + [[PUBLIC, "::1"], ["::1", PUBLIC]])
def test_a_name_with_any_private_address_is_refused(network, answers):
    network.names["hooks.invalid"] = answers
    with pytest.raises(guard.Refused):
        post()
    assert network.sent == []


@pytest.mark.parametrize("ip", [PUBLIC, PUBLIC_V6, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"])
def test_it_connects_to_the_address_that_was_checked(network, ip):
    network.names["hooks.invalid"] = [ip]
    assert post().status == 200
    assert network.sent == [("hooks.invalid", ip)]


def test_it_tries_a_hosts_next_address(network):
    network.names["hooks.invalid"] = [PUBLIC_V6, PUBLIC]
    network.unreachable.add(PUBLIC_V6)
    post()
    assert network.sent == [("hooks.invalid", PUBLIC)]


@pytest.mark.parametrize(
    "location",
    [
        "https://inner.invalid/",
        "//inner.invalid/",
        "https://10.0.0.1/",
        "https://[::1]/",
        "https://localhost/",
        "http://hooks.invalid/",
        "ftp://hooks.invalid/",
    ],
)
def test_a_redirect_is_checked_too(network, location):
    network.redirects.append(location)
    with pytest.raises(guard.Refused):
        post()
    assert network.sent == [("hooks.invalid", PUBLIC)]


@pytest.mark.parametrize(
    ("redirects", "failure"),
    [
        (["/again"] * 4, "redirects too many times"),
        (["https://hooks.invalid:99999/"], "cannot be read"),
        (["https://hooks.invalid:x/"], "cannot be read"),
        (["https://gone.invalid/"], "could not be looked up"),
    ],
)
def test_a_redirect_that_leads_nowhere_is_a_failure(network, redirects, failure):
    network.redirects += redirects
    with pytest.raises(posting.NoAnswer, match=failure):
        post()


def test_the_host_can_allow_private_addresses(network, settings):
    settings.PRIVATE_WEBHOOKS = True
    network.redirects.append("https://inner.invalid/")
    assert post().status == 200
    assert network.sent == [("hooks.invalid", PUBLIC), ("inner.invalid", "10.0.0.1")]


def test_the_form_refuses_what_is_plainly_private(table):
    for host in ("127.0.0.1", "[::1]", "10.0.0.1:80", "LOCALHOST.", "a.localhost", "nas.local"):
        refusal = table.gm.is_refused("add_webhook", address=f"http://{host}/", subjects=["roll"])
        assert "--private-webhooks" in refusal


def test_a_name_that_is_private_for_a_while_loses_no_message(table, network):
    hooks = Hooks(stand_in=None)
    webhook = add(table, ADDRESS)
    network.names["hooks.invalid"] = ["192.168.1.1"]
    roll(table)
    hooks.sender.catch_up(webhook.pk)
    assert network.sent == []
    assert "That address is private" in table.gm.reads("webhooks")

    network.names["hooks.invalid"] = [PUBLIC]
    hooks.wait()
    hooks.sender.catch_up(webhook.pk)
    assert network.sent == [("hooks.invalid", PUBLIC)]
