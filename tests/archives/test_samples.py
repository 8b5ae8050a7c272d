"""The samples' worlds, as a new GM and a player first see them."""

import pytest
from django.urls import reverse

from archives import sample_world
from campaigns import child_process, games, images
from campaigns.models import Role, Seat
from campaigns.pictures import own_files
from loot.models import Holding
from maps.models import Pin
from notes.models import Note, PageKind
from people.models import Relation
from tests.table import Person

SECRETS = {
    "sixten": ["forged", "boiling shed", "false seal", "owes 40", "Reed Company", "a button"],
    "step": ["Maud’s boat", "roost", "Anselm", "Old Clamour", "served beside", "misses it"],
}


@pytest.mark.parametrize("game", SECRETS)
def test_a_sample_shows_each_thing_and_keeps_its_secrets(table, game, monkeypatch):
    monkeypatch.delattr(child_process, "ask")  # a sample is added with no child process
    user = table.gm.seat.user
    campaign = games.installed[game].sample.add(user)
    gm = Person(campaign, user)
    player = Seat.objects.create(campaign=campaign, role=Role.PLAYER, name="Player")
    pages = Note.objects.filter(campaign=campaign, subject=None)
    assert {page.page_kind for page in pages} >= set(PageKind) - {PageKind.NOTE}
    for rows in (Pin.objects.filter(map__in=pages), Relation.objects.filter(campaign=campaign)):
        assert {row.secret for row in rows} == {True, False}
    assert {each.character_id is None for each in Holding.objects.all()} == {True, False}

    paths = [page.get_absolute_url() for page in pages]
    paths += [reverse(name, args=[campaign.pk]) for name in ("notes", "timeline", "web", "stash")]
    gms = "".join(gm.client.get(path).text for path in paths)
    players = "".join(gm.client.get(f"/as/{player.pk}{path}").text for path in paths)
    assert all(page.title in players for page in pages if page.is_shared)
    assert [word for word in SECRETS[game] if word not in gms] == []
    assert [word for word in SECRETS[game] if word in players] == []


@pytest.mark.parametrize("name", ["map.jpg", "map-small.jpg", "ford.jpg", "seal.webp"])
def test_the_pictures_are_as_the_library_stores_them(name):
    assert own_files.is_own((sample_world.PICTURES / name).read_bytes(), images.ILLUSTRATION_SIZE)
