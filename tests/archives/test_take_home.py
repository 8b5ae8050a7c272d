"""One file with all that a player may read. Planted secrets are looked for in secrecy/ too."""

import re

import pytest

from archives.take_home import gallery
from tests.schedule.dates import set_date
from tests.secrecy.planted import World, whole_world, words_in
from tests.secrecy.walking import ViewingAs, unpacked
from tests.world.pages import shown

pytestmark = pytest.mark.only("sqlite")  # for their time: secrecy/ makes the file on both


def file_of(person):
    response = person.get("take_home")
    assert response.status_code == 200
    return response.getvalue().decode()


def test_it_has_the_sheet_the_recaps_the_people_and_the_world(either):
    world = World(either)
    either.gm.does("end_session", world.now.session, xp=0)
    world.now.session.refresh_from_db()
    either.gm.does("share_note", world.now.session.recap, audience="everyone")
    set_date(either.gm, teaser="Who rang?")
    either.ana.does("jot", world.ash, text="Ask about the toll", base="")
    html = file_of(either.ana)
    wanted = ["Who rang?", "Your sheet", "Ask about the toll", "Light.", "Recap of game session 1"]
    wanted += ["Weigher", "Tall.", "High at noon.", "A wreck", "Guesses"]
    assert [each for each in wanted if each not in html] == []
    assert "Ask about the toll" not in file_of(either.ben)


def test_it_needs_nothing_outside_itself_and_every_link_leads_somewhere_in_it(either):
    world = whole_world(either)
    world.add_to(world.guild, "[[Lore#Tides]] [[Ash]] [[The ford]] 2d6 [map](https://example.org/)")
    html = file_of(either.ana)
    ids = re.findall(r'\sid="([^"]*)"', html)
    addresses = set(re.findall(r'(?:href|src|action|srcset)="([^"]*)"|url\("([^"]*)"', html))
    targets = {"".join(each) for each in addresses}
    inside = {each[1:] for each in targets if each.startswith("#")}
    assert {it for it in targets if not it.startswith(("#", "data:"))} == {"https://example.org/"}
    assert len(ids) == len(set(ids))
    assert {f"note-{world.town.pk}", f"picture-{world.view.pk}"} < inside <= set(ids)
    assert not re.search(r"<script|<form|<button|hx-", html)


def test_each_gets_only_their_own_secrets_and_a_gms_copy_has_none(either):
    world = whole_world(either)

    def words(person):
        return words_in(unpacked(person.get("take_home")))

    bens = {"chosen", "chosenbytes", "othersloot", "otherslootbytes"}
    assert words(either.gm) == words(either.ana) == set()
    assert words(ViewingAs(either.gm, either.ben.seat)) == bens
    assert words(either.ben) == bens | world.bens_words - {"diaryname"}


def test_planting_secrets_changes_nothing_in_it(table):
    world = World(table)
    before = file_of(table.ana)
    world.plant()
    assert file_of(table.ana).split() == before.split()


def test_names_stay_text_in_the_file_and_in_its_name(table):
    table.gm.does("rename_campaign", name='<i>Соль</i> "/..')
    table.pc("<i>Ash", table.ana)
    shown(table, "<defs></defs><i>", text="<defs></defs>")
    response = table.ana.get("take_home")
    assert "<i>" not in response.getvalue().decode()
    assert re.fullmatch(
        r"attachment; filename\*=utf-8''[\w%.-]+html", response["Content-Disposition"]
    )


def test_a_picture_is_in_it_once_and_is_small_when_there_is_no_room(table, monkeypatch):
    world = World(table)
    world.add_to(world.guild, f"![[{world.view.name}]]")
    sizes = []
    monkeypatch.setattr(gallery, "MEGABYTES", 0)
    monkeypatch.setattr(gallery.sizes, "data_of", lambda _, size: sizes.append(size) or b"\xff\xd8")
    html = file_of(table.ana)
    assert html.count(f'href="#picture-{world.view.pk}"') == 2
    assert html.count(f'id="picture-{world.view.pk}"') == 1
    assert set(sizes) == {gallery.Size.SMALL}
