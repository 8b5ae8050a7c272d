"""Every POST is sent twice, as a slow double tap would send it, and acts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from threading import Event

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client
from django.test.client import BOUNDARY
from django.urls import URLResolver, get_resolver

from accounts.models import AccountLink, User, new_token
from archives import backups
from campaigns import actions
from campaigns.models import Campaign, Game, Seat
from campaigns.web import once
from tests.growth.dry_run import dry_run
from tests.growth.tour_requests import answer_to, get, send, submit, tap, upload
from tests.growth.tours import TOURS
from tests.table import Person, Table

# Their buttons are marked data-repeat, so each tap has a key of its own.
REPEATABLE = {"adjust", "turn_shown"}
READ_BY_ANYONE = """healthz manifest tv rules roller blank_sheet step_rules step_roller
    step_blank_sheet check_tunnel api"""
TEMPLATES = sorted((settings.ASSETS / "templates").rglob("*.html"))


def every_route(patterns, game):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.default_kwargs.get("game", game) == game:
            yield from every_route(pattern.url_patterns, game)


def with_a_key(request):
    """As its page gives it one."""
    if "HX-Request" in request.headers:
        return replace(request, headers=request.headers | {once.HEADER: new_token()})
    field = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{once.FIELD}"\r\n\r\n'
    return replace(request, body=f"{field}{new_token()}\r\n".encode() + request.body)


def writes(queries):
    changing = (sql for sql in queries if sql.startswith(("INSERT", "UPDATE", "DELETE")))
    return [sql for sql in changing if "countup_answers" not in sql]


def told(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.content, dict(response.headers), cookies


def send_twice(request):
    """The second leaves before the first is answered, and so with the same cookies."""
    client, first_request = request.person.client, with_a_key(request)
    cookies = deepcopy(client.cookies)
    first = send(first_request)
    client.cookies = cookies
    if request.route in REPEATABLE:
        with dry_run(keep=False) as queries:
            send(with_a_key(request))
        assert writes(queries), request
        return
    with dry_run(keep=True) as queries:
        second = answer_to(first_request)
    if first.content.lstrip().startswith(b"<"):  # a form that comes back is worked out again
        assert [sql for sql in writes(queries) if "characters_halfmade" not in sql] == [], request
    else:
        assert (writes(queries), told(second)) == ([], told(first)), request


def check_it_takes_no_post(request):
    with dry_run(keep=False) as queries:
        answer_to(replace(submit(request.person, "home", []), path=request.path))
    assert [sql for sql in writes(queries) if "accounts_strike" not in sql] == [], request


def outside_a_campaign(game):
    campaign = Campaign.objects.latest("pk")
    host, guest = Person(campaign), Person(campaign)
    account = {"name": "Host", "username": "host", "password": "salt-road-9"}
    yield submit(host, "welcome", [AccountLink.objects.create(for_host=True).token], **account)
    yield submit(host, "home", [], name="Another", game=game)
    yield submit(host, "add_sample", [], game=game)
    gm = Person(Campaign.objects.latest("pk"), User.objects.get(username="host"))
    archive = upload(gm.get("export_campaign").getvalue())
    yield submit(host, "import_campaign", [], file=archive)
    actions.put_away(gm.seat, away=True)
    yield submit(host, "restore_campaign", [gm.seat.pk])
    token = gm.campaign.invitation
    yield submit(guest, "join", [token], name="Dee")
    yield submit(other := Person(campaign), "claim_seat", [token, Seat.objects.latest("pk").pk])
    yield get(other, "await_seat", [token])
    yield submit(guest, "account", [], name="Dee", username="dee", password="salt-road-8")
    yield submit(host, "invite_gm", [])
    dee = User.objects.get(username="dee")
    yield submit(host, "offer_reset", [dee.pk])
    path = host.client.post(f"/accounts/{dee.pk}/reset/").context["path"]
    new = {"new_password1": "salt-road-7", "new_password2": "salt-road-7"}
    yield submit(guest, "reset_password", path.split("/")[2:4], **new)
    yield submit(host, "change_password", [], old_password="salt-road-9", **new)
    yield submit(host, "sign_out", [])
    yield submit(host, "sign_in", [], username="host", password="salt-road-7")
    for route in READ_BY_ANYONE.split():
        yield get(guest, route, [])
    yield get(guest, "emblem", ["shield", "teal-pale-sword"])
    yield get(host, "download_backup", [])
    yield submit(guest, "delete_account", [], password="salt-road-7")
    actions.put_away(gm.seat, away=True)
    yield get(host, "export_put_away", [gm.seat.pk])
    put_away_at = Campaign.objects.get(pk=gm.campaign.pk).deleted_at.isoformat()
    yield submit(host, "erase_campaign", [gm.seat.pk], put_away_at=put_away_at)


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
def test_every_post_acts_once_unless_it_is_listed_as_repeatable(db, dice, monkeypatch, game):
    monkeypatch.setattr(backups, "make", lambda path: path.touch())
    dice.seed(610)
    posted, read = set(), {}
    for tour in (TOURS[game](1), outside_a_campaign(game)):
        for request in tour:
            if request.method == "POST":
                send_twice(request)
                posted.add(request.route)
            else:
                send(request)
                read[request.route] = request
    for route in read.keys() - posted:
        check_it_takes_no_post(read[route])
    assert set(every_route(get_resolver().url_patterns, game)) - posted - set(read) == set()


def test_every_form_that_is_posted_as_a_page_has_a_key():
    """Each has a CSRF token, or it could not be posted."""
    pages = [path.read_text(encoding="utf-8") for path in TEMPLATES]
    after_tokens = [tag for page in pages for tag in re.findall(r"{% csrf_token %}\s*(.*)", page)]
    assert len(after_tokens) > 20
    assert set(after_tokens) == {"{% once %}"}


def test_only_the_listed_routes_are_marked_as_repeatable():
    pages = "".join(path.read_text(encoding="utf-8") for path in TEMPLATES)
    marked = [form for form in re.findall(r"(?s)<form\b.*?</form>", pages) if "data-repeat" in form]
    assert {re.search(r"hx-post=\"{% url '(\w+)'", form)[1] for form in marked} == REPEATABLE


def test_a_post_with_no_key_or_a_new_one_acts_again(table):
    ash = table.pc("Ash")
    request = tap(table.gm, "award", who=[ash], xp=1)
    for each in (request, request, with_a_key(request), with_a_key(request)):
        send(each)
    assert table.sheet(ash).xp == 4


def test_what_was_refused_can_be_tried_again_under_its_key(table):
    varr = table.gmc("Varr")
    request = with_a_key(tap(table.gm, "restore_character", varr))
    assert answer_to(request).status_code == 409
    table.gm.does("delete_character", varr)
    assert answer_to(request).status_code == 204


def test_nobody_else_gets_the_answer(table):
    request = with_a_key(submit(table.gm, "home", [], name="Secret"))
    send(request)
    assert answer_to(replace(request, person=Person(table.campaign))).url.startswith("/sign-in/")


@pytest.mark.django_db(transaction=True)
def test_a_newcomer_whose_second_tap_overtakes_the_first_gets_the_seat(monkeypatch):
    table = Table()
    joining, second_is_waiting = Event(), Event()
    join, sleep = actions.join, once.time.sleep

    def slow_join(*arguments):
        joining.set()
        assert second_is_waiting.wait(20)
        join(*arguments)

    def take_a_seat():
        phone = Client()
        phone.post(f"/join/{table.campaign.invitation}/", {"name": "Cy", once.FIELD: "one-page"})
        status = phone.get(table.gm.url("play")).status_code
        connections.close_all()
        return status

    monkeypatch.setattr(actions, "join", slow_join)
    monkeypatch.setattr(once.time, "sleep", lambda time: (second_is_waiting.set(), sleep(time)))
    with ThreadPoolExecutor() as threads:
        first = threads.submit(take_a_seat)
        assert joining.wait(20)
        second = threads.submit(take_a_seat)
    assert (first.result(), second.result()) == (200, 200)
    assert Seat.objects.filter(name="Cy").count() == 1
