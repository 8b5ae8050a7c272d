import io
import re
from types import SimpleNamespace

import pytest
from django.test import Client

from accounts.models import AccountLink, User
from campaigns.web import addresses
from config import launch

WIFI = "10.0.0.7"
CABLE = "192.168.0.9"
VPN = "10.8.0.2"


@pytest.fixture(autouse=True)
def laptop(monkeypatch, settings, tmp_path):
    found = {"lo": "127.0.0.1", "tun0": VPN, "eth0": CABLE, "wlan0": WIFI}

    def adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in found.items()
        ]

    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(addresses, "LINUX_ADAPTERS", tmp_path)
    monkeypatch.setattr(addresses, "_listening_on", "0.0.0.0")
    return found


def best():
    return addresses.lan_addresses(8610)[0].ip


def arrive(at, visitor="192.168.0.50", path="/tv/", **headers):
    """The test client makes no ASGI scope, so a middleware's request is given one."""
    scope = {"server": (at, 8610), "client": (visitor, 50_000)}
    client = Client()
    answer = client.handler.get_response

    def with_scope(request):
        request.scope = scope
        return answer(request)

    client.handler.get_response = with_scope
    return client.get(path, headers=headers)


def shown(table, query="", host="localhost:8610"):
    page = table.gm.client.get(table.gm.url("table") + query, HTTP_HOST=host).text
    invitation = re.search(r'id="invitation">http://([^/]+)/join/', page)[1]
    assert f"<code>{invitation}/tv</code>" in page
    return invitation, re.findall(r'href="\?address=([^"]+)"\s+aria-current="false"', page)


@pytest.mark.parametrize(
    ("name", "ip"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.16.1"),
        ("TAP-Windows Adapter V9", "192.168.9.6"),
        ("Cisco AnyConnect Secure Mobility Client", "192.168.9.6"),
        ("bridge100", "192.168.64.1"),
        ("utun4", "192.168.9.6"),
        ("wg0", "192.168.9.6"),
        ("ztks5abcde", "192.168.191.6"),
        ("tailscale0", "100.101.1.2"),
        ("Some new kind of VM", "192.168.77.1"),
        ("eth1", "169.254.3.4"),
        ("eth2", "0.0.0.0"),
    ],
)
def test_a_real_network_comes_before_a_vm_or_a_vpn(laptop, name, ip):
    laptop.clear()
    laptop.update({name: ip, "Realtek PCIe GbE Family Controller": "172.31.0.9"})
    assert best() == "172.31.0.9"


def test_an_unplugged_port_gives_way_though_a_phone_once_came_by_it(db, tmp_path):
    arrive(CABLE)
    assert best() == CABLE
    (tmp_path / "eth0").mkdir()
    (tmp_path / "eth0/operstate").write_text("down\n")
    assert best() == WIFI


def test_another_address_is_one_tap_away_for_phones_and_for_the_tv(either):
    assert shown(either) == (f"{WIFI}:8610", [CABLE, VPN] * 2)
    assert shown(either, f"?address={VPN}") == (f"{VPN}:8610", [WIFI, CABLE] * 2)
    assert shown(either, host=f"{VPN}:8610") == (f"{VPN}:8610", [WIFI, CABLE] * 2)


def test_the_link_for_another_gm_can_take_another_address(table):
    User.objects.filter(pk=table.gm.seat.user_id).update(is_superuser=True)
    AccountLink.objects.create()
    page = table.gm.client.get(f"/account/?address={VPN}", HTTP_HOST="localhost:8610").text
    assert f'">http://{VPN}:8610/welcome/' in page
    assert f'href="?address={WIFI}"' in page


def test_only_this_computers_addresses_can_be_chosen(table):
    assert shown(table, "?address=other.example")[0] == f"{WIFI}:8610"


def test_nobody_is_offered_addresses_that_are_of_no_use_to_them(table, settings):
    assert CABLE not in table.ana.client.get(table.ana.url("table"), HTTP_HOST="localhost").text
    assert shown(table, f"?address={VPN}", "proxy.example") == ("proxy.example", [])
    settings.PUBLIC_URL = "http://tunnel.example"
    assert shown(table, f"?address={VPN}") == ("tunnel.example", [])


def test_the_address_that_a_phone_came_by_is_preferred_while_the_laptop_has_it(table, laptop):
    assert arrive(CABLE, path=f"/join/{table.campaign.invitation}/").status_code == 200
    assert shown(table)[0] == f"{CABLE}:8610"
    del laptop["eth0"]
    assert best() == WIFI
    laptop["eth0"] = CABLE
    assert best() == CABLE
    arrive(WIFI)
    assert best() == WIFI


def test_one_player_on_a_vpn_does_not_displace_an_address_that_works(db):
    arrive(VPN)
    assert best() == VPN
    arrive(CABLE)
    arrive(VPN)
    assert best() == CABLE


@pytest.mark.parametrize(
    "arrival",
    [
        {"at": CABLE, "visitor": CABLE},
        {"at": CABLE, "visitor": WIFI},
        {"at": CABLE, "visitor": "127.0.0.1"},
        {"at": "127.0.0.1", "Host": f"{CABLE}:8610"},
        {"at": CABLE, "path": "/join/wrong/"},
        {"at": CABLE, "path": "/healthz"},
        {"at": CABLE, "HX-Request": "true"},
        {"at": CABLE, "Live-Stamp": "none"},
    ],
)
def test_only_a_real_arrival_is_remembered(db, arrival):
    arrive(**arrival)
    assert best() == WIFI


def test_a_phone_gets_in_though_its_address_cannot_be_written_down(db, tmp_path):
    (tmp_path / "reached-at").mkdir()
    assert arrive(CABLE).status_code == 200
    assert best() == WIFI


def test_the_terminal_lists_every_address_in_any_encoding(laptop, monkeypatch):
    laptop["以太网"] = laptop.pop("eth0")
    terminal = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr("sys.stdout", terminal)
    launch.announce(8610, None, open_browser=False)
    assert re.findall(r"http://(\d.*)", terminal.buffer.getvalue().decode("cp1252")) == [
        f"{WIFI}:8610/",
        f"{CABLE}:8610/  (???)",
        f"{VPN}:8610/  (tun0)",
    ]
