import pytest
from django.core.management import call_command
from django.test import Client

from accounts.actions import first_run_path, host_account
from accounts.models import AccountLink, User
from archives.sixten.sample import add_sample
from tests.table import text_of

pytestmark = pytest.mark.django_db

HOST = {"name": "Host", "username": "host", "password": "salt-road-9"}


def test_the_link_makes_the_host_once(client):
    link = first_run_path()
    assert first_run_path() == link
    assert "Your campaigns" in text_of(client.post(link, HOST, follow=True))
    assert User.objects.get().is_superuser
    assert first_run_path() is None
    assert Client().post(link, HOST | {"username": "second"}).status_code == 404


def test_a_weak_password_is_named_and_the_rest_is_kept(client):
    response = client.post(first_run_path(), HOST | {"password": "short"})
    assert "at least 8 characters" in text_of(response)
    assert b'value="host"' in response.content


def test_a_sample_added_before_the_first_run_belongs_to_the_host(client):
    add_sample(host_account())
    assert "The Salt Road GM" in text_of(client.post(first_run_path(), HOST, follow=True))


def test_createsuperuser_makes_a_host_too(client, monkeypatch):
    link = first_run_path()
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", HOST["password"])
    call_command("createsuperuser", interactive=False, username="host", name="Host", verbosity=0)
    assert client.get(link).status_code == 404
    response = client.post("/sign-in/", HOST | {"username": "Host"}, follow=True)
    assert "Create campaign" in text_of(response)


def test_only_the_host_invites_a_gm(client):
    client.post(first_run_path(), HOST)
    client.post("/account/invite/")
    other = Client()
    other.post(AccountLink.objects.get().get_absolute_url(), HOST | {"username": "other"})
    assert "Set the table" in text_of(other.post("/", {"name": "Mine"}, follow=True))
    assert other.post("/account/invite/").status_code == 403


def test_the_host_opens_and_closes_registration(client):
    client.post(first_run_path(), HOST)
    assert "Make an account" not in text_of(Client().get("/sign-in/"))
    client.post("/account/invite/", {"open": ""})
    link = Client().get("/sign-in/").context["registration"]
    for name in ("first", "second"):
        Client().post(link.get_absolute_url(), HOST | {"username": name})
    client.post("/account/invite/", {"withdraw": link.token})
    assert Client().get(link.get_absolute_url()).status_code == 404
    assert User.objects.filter(is_gm=True, is_superuser=False).count() == 2


def test_a_guest_adds_a_password_and_signs_in_anywhere(table, client):
    client.post(f"/join/{table.campaign.invitation}/", {"name": "Cy"})
    assert client.post("/", {"name": "Mine"}).status_code == 403
    assert "already has that username" in text_of(
        client.post("/account/", HOST | {"username": "GM"})
    )
    client.post("/account/", HOST)
    assert "The test" in text_of(client.get("/"))
    assert "The test" in text_of(Client().post("/sign-in/", HOST, follow=True))
