"""A tunnel's address, which the host sets while the server runs."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import AccountLink, User
from campaigns.web import tunnel
from tests.world.pages import second_gm

pytestmark = pytest.mark.only("sqlite")  # no database bears on these

ORIGIN = "https://three-odd-words.tunnel.invalid"


@pytest.fixture
def host(table):
    User.objects.filter(pk=table.gm.seat.user_id).update(is_superuser=True)
    return table.gm


@pytest.mark.parametrize(
    "typed", [ORIGIN, f"|  {ORIGIN}/  |\n", ORIGIN.upper(), ORIGIN[8:], f"{ORIGIN}:443"]
)
def test_an_address_as_people_paste_it_gives_an_invitation(table, host, typed):
    host.does("set_tunnel", address=typed)
    assert f"type your name: {ORIGIN}/join/{table.campaign.invitation}/" in host.reads("table")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no web address"),
        ("https://a.invalid; script-src *", "no web address"),
        ("ftp://a.invalid", "no web address"),
        (f"{ORIGIN}/join/abc/", "only the start"),
        ("http://localhost:8610", "this computer’s own"),
    ],
)
def test_anything_else_is_refused_and_the_old_address_stays(host, typed, cause):
    host.does("set_tunnel", address=ORIGIN)
    assert cause in host.is_refused("set_tunnel", address=typed)
    assert tunnel.saved() == ORIGIN


def test_only_the_host_sets_it_and_no_player_is_given_the_invitation(table, host):
    other = second_gm(table)
    assert other.post("set_tunnel", address=ORIGIN).status_code == 403
    host.does("set_tunnel", address=ORIGIN)
    assert ORIGIN in other.reads("table")
    assert table.campaign.invitation not in table.ana.get("table").text


def test_a_form_from_the_tunnel_is_taken_until_that_is_forgotten(table, host):
    """The tunnel gives the server neither its own name nor its HTTPS."""

    def join(origin):
        guest, address = Client(enforce_csrf_checks=True), table.campaign.invitation
        token = guest.get(reverse("join", args=[address])).context["csrf_token"]
        form = {"name": origin[8:20], "csrfmiddlewaretoken": str(token)}
        return guest.post(reverse("join", args=[address]), form, HTTP_ORIGIN=origin).status_code

    assert join(ORIGIN) == 403
    host.does("set_tunnel", address=ORIGIN)
    assert (join(ORIGIN), join("https://other.invalid")) == (302, 403)
    host.does("set_tunnel", forget="")
    assert join(ORIGIN) == 403


def test_only_the_table_page_may_try_the_tunnel(host):
    host.does("set_tunnel", address=ORIGIN)
    assert ORIGIN in host.get("table")["Content-Security-Policy"]
    assert ORIGIN not in host.get("play")["Content-Security-Policy"]


def test_a_server_that_was_started_with_an_address_keeps_it(host, settings):
    settings.PUBLIC_URL = "https://fixed.invalid"
    assert "started with an address" in host.is_refused("set_tunnel", address=ORIGIN)


def test_gm_and_reset_links_have_a_copy_button_and_a_qr_code_for_each_way_in(table, host):
    host.does("set_tunnel", address=ORIGIN)
    AccountLink.objects.create()
    other = User.objects.create_user("dee", password="salt-road-9", is_gm=True)
    reset = host.client.post(reverse("offer_reset", args=[other.pk]))
    for page in (host.client.get(reverse("account")).text, reset.text):
        assert (page.count("data-copies="), page.count('class="qr small"')) == (2, 2)
        assert ORIGIN in page
