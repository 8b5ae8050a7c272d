"""A page as Markdown for a chat. Planted secrets are looked for in secrecy/ too."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes.for_chat import in_parts, length_of
from tests.secrecy.planted import whole_world, words_in
from tests.world.pages import page, shown

pytestmark = pytest.mark.only("sqlite")  # no database bears on these


def copied(person, note):
    return person.get("note_markdown", note).context["markdown"]


def test_it_is_as_a_player_reads_it_even_for_the_gm(either):
    shown(either, "Lore", text="High at noon. %%Or not.%%")
    page(either, "Crypt", text="Bones.")
    text = (
        "## Tides\n**Salt** and [[Crypt|a door]], [a map](https://example.org/). %%Varr lies.%%\n\n"
        "> [!secret]\n> He is the heir.\n\n- [x] Ask\n- [ ] Go\n\n![[Lore]]\n\n![[Crypt]]"
    )
    note = shown(either, "The *ford*", text=text)
    assert copied(either.gm, note) == copied(either.ana, note)
    assert copied(either.gm, note).split("\n\n") == [
        "# The \\*ford\\*",
        "## Tides",
        "**Salt** and a door, [a map](https://example.org/).",
        "- ☑ Ask\n- ☐ Go",
        "> **Lore**\n>\n> High at noon.",
    ]
    assert "without its 2 secret passages" in either.gm.reads("note_markdown", note)
    assert "secret passage" not in either.ana.reads("note_markdown", note)


def test_the_gm_is_warned_of_a_page_that_the_players_cannot_read(table):
    crypt = page(table, "Crypt", text="Bones. %%His.%%")
    assert copied(table.gm, crypt) == "# Crypt\n\nBones."
    assert "Not every player can read this page" in table.gm.reads("note_markdown", crypt)
    assert table.ana.get("note_markdown", crypt).status_code == 404
    assert table.gm.url("note_markdown", crypt) in table.gm.get("note", crypt).text


def test_the_gms_copy_of_a_shared_page_has_no_planted_secret(table):
    world = whole_world(table)
    pages = (world.coast, world.town, world.well, world.lore, world.quest, world.weather)
    texts = "".join(copied(table.gm, each) for each in pages)
    assert "High at noon." in texts
    assert words_in(texts.encode()) == set()


def test_a_long_page_is_offered_in_parts(table):
    note = shown(table, "Saga", text="\n\n".join(["Salt. " * 200] * 3))
    assert "In 3 messages" in table.ana.reads("note_markdown", note)


@settings(max_examples=50)
@given(st.text("ab \n\\🎲", max_size=120))
def test_parts_fit_and_lose_nothing(text):
    parts = in_parts(text, 20)
    assert all(0 < length_of(part) <= 20 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
