"""Links, searches and lists treat names as people do."""

import re

import pytest

from campaigns.search_text import name_order
from tests.archives.trips import members
from tests.notes.test_notes import prose


def led_to(person, note):
    return re.findall('<a href="([^"]+)" data-preview', prose(person, note))


ALIKE = [("Room 1.1", "Room 11"), ("Rosé", "Rose"), ("C++", "C"), ("The Well", "the well")]


@pytest.mark.parametrize("names", [*ALIKE, *(pair[::-1] for pair in ALIKE)])
@pytest.mark.parametrize("made_before_the_link", [0, 1, 2])
def test_a_link_leads_to_its_very_name_whichever_was_made_first(table, names, made_before_the_link):
    rows = [table.note(name) for name in names[:made_before_the_link]]
    linking = [table.note(f"To {place}", f"[[{name}]]") for place, name in enumerate(names)]
    both = table.note("Both", " ".join(f"[[{name}]]" for name in names))
    rows += [table.note(name) for name in names[made_before_the_link:]]
    urls = [row.get_absolute_url() for row in rows]
    assert led_to(table.gm, both) == urls
    for row, note in zip(rows, linking, strict=True):
        mentioned = table.gm.get("mentions", "note", row).context["backlinks"]
        assert [each.name for each in mentioned] == ["Both", note.title]
    for place, row in enumerate(rows):
        table.gm.saves("edit_note", row, title=f"Renamed {place}")
    assert led_to(table.gm, both) == urls


def test_a_link_forgives_accents_and_punctuation_but_not_numbers(table):
    eowyn, _ = table.note("Éowyn’s map"), table.note("Room 1.1")
    note = table.note("N", "[[eowyns map]] [[Room 11]]")
    assert led_to(table.gm, note) == [eowyn.get_absolute_url()]


def test_a_player_is_not_led_to_a_lookalike_of_something_secret(table):
    table.note("Rosé", audience="everyone")
    table.note("Rose")
    assert led_to(table.ana, table.note("N", "[[Rose]]", audience="everyone")) == []


@pytest.mark.parametrize(
    "ways",
    [
        [f"Keth{mark}s" for mark in "'’‘`´ʼ′"],
        ["St. John", "St.John", "St John"],
        ["salt-ford", "salt–ford", "salt‑ford", "salt−ford", "salt/ford"],
        ["wait...what", "wait…what", "wait, what"],
        ['"Red"', "“Red”", "«Red»"],
    ],
    ids=ascii,
)
def test_search_finds_a_word_however_its_punctuation_is_written(table, ways):
    notes = {table.note(f"N{place}", text).pk for place, text in enumerate(ways)}
    for typed in ways:
        assert {card.node.id for card in table.gm.get("notes", q=typed).context["cards"]} == notes


def test_search_and_excerpts_follow_a_rename_for_those_who_may_know_of_it(table):
    guild, secret = table.note("Guild", audience="everyone"), table.note("Cabal")
    table.note("Rumour", "The [[Guild]] pays the [[Cabal]].", audience="everyone")
    table.gm.saves("edit_note", guild, title="League")
    table.gm.saves("edit_note", secret, title="Crown")
    for person, payee, other in ((table.gm, "Crown", "Cabal"), (table.ana, "Cabal", "Crown")):
        for page, query in (("notes", ""), ("notes", "league"), ("search", f"league {payee}")):
            assert f"The League pays the {payee}." in person.reads(page, q=query)
        for query in ("guild", other):
            assert "Rumour" not in person.reads("search", q=query)
            assert "pays the" not in person.reads("notes", q=query)


def test_names_sort_as_people_sort_them():
    names = ["ash", "Bree", "Éowyn", "Fay", "Ørn", "Raider 2", "Raider 10", "“Red” Tam", "Zed"]
    assert sorted(set(names), key=name_order) == names


def test_every_list_of_names_is_in_that_order(table):
    names = ["ash mook", "Éowyn mook", "Mook 2", "Mook 10", "Zed mook"]
    lore = table.note("Lore")
    for name in reversed(names):
        table.gm.saves("edit_gm_notes", table.gmc(name), notes="[[Lore]]")
    table.scene("The ford", start=True)
    for page in (
        table.gm.reads("characters"),
        table.gm.reads("scenes"),
        table.gm.reads("note", lore),
        table.gm.reads("search", q="mook"),
        table.gm.reads("play", drawer="add").partition("From the roster")[2],
    ):
        assert sorted(names, key=page.index) == names


def test_a_players_export_has_the_words_of_a_labelled_link_and_not_its_target(table):
    table.gmc("Abbot Crane")
    table.note("Road", "You meet [[Abbot Crane|a kindly beggar]] at [[Ford]].", audience="everyone")
    table.note("Mine", "[[Road|the way]]", by=table.ana)
    theirs, gms = (members(each.get("export_notes").getvalue()) for each in (table.ana, table.gm))
    assert theirs["Notes/Road.md"].endswith(b"You meet a kindly beggar at [[Ford]].")
    assert theirs["Notes/Mine.md"].endswith(b"[[Road|the way]]")
    assert b"[[Abbot Crane|a kindly beggar]]" in gms["Notes/Road.md"]


def test_the_very_name_is_offered_first(table):
    for name in ("Room 1.1", "Room 11"):
        table.note(name)
    assert table.gm.get("link_names", q="Room 11").json()["names"][0] == ["Room 11", "note"]
    assert table.gm.get("search", q="Room 11").context["hits"][0].title == "Room 11"
