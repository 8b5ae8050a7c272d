import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes import markup, passages
from notes.models import Note
from scenes.models import GameSession
from tests.table import text_of


def prose(person, note):
    html = person.get("note", note).content.decode()
    return re.search(r'<div class="prose">(.*?)</div>', html)[1].replace("&#10;", "")


def test_markdown_is_rendered_and_scripts_stay_text(table):
    text = "# Top\n**Salt** <script>x</script> [a](javascript:alert(1)) ![i](/x.png)"
    text += "\n\n|a|\n|:-:|\n|b|"
    html = prose(table.gm, table.note("N", text))
    assert (
        ">Top</h2><p><strong>Salt</strong> &lt;script&gt;x&lt;/script&gt; [a](javascript:" in html
    )
    assert re.findall("<img|style=", html) == []


def test_a_link_survives_a_rename_of_any_kind_of_target_even_one_made_after_it(table):
    varr = table.gmc("Varr")
    note = table.note("N", "[[varr]], [[The ford|there]] and [[Lore]]")
    assert prose(table.gm, note).count('class="missing"') == 2
    scene, lore = table.scene("The ford"), table.note("Lore")
    table.gm.saves("edit_character", varr, name="Captain", deed=1, thought=1, feeling=1, armor=0)
    table.gm.does("rename_scene", scene, title="The bridge")
    table.gm.saves("edit_note", lore, title="Legend")
    table.gmc("Varr")
    expected = [
        (varr.get_absolute_url(), "Captain"),
        (scene.get_absolute_url(), "there"),
        (lore.get_absolute_url(), "Legend"),
    ]
    assert re.findall('<a href="([^"]+)"[^>]*>([^<]+)', prose(table.gm, note)) == expected
    text = table.gm.form("edit_note", note)["text"]
    assert text == "[[Captain]], [[The bridge|there]] and [[Legend]]"
    table.gm.saves("edit_note", note, text=text + ".")
    assert re.findall('<a href="([^"]+)"[^>]*>([^<]+)', prose(table.gm, note)) == expected
    for page, row in (("character", varr), ("scene", scene)):
        assert "Mentioned in N note" in table.gm.reads(page, row)
    assert "Mentioned in N “Captain, there and Legend .” Note" in table.gm.reads("note", lore)


def test_a_link_to_nothing_offers_to_create_it(table):
    url = re.search('class="missing" href="([^"]+)"', prose(table.gm, table.note("N", "[[A & B]]")))
    assert table.gm.client.get(url[1]).context["form"]["title"].value() == "A & B"


def test_a_note_starts_as_the_gms_and_is_shown_to_all_or_to_some(table):
    note = table.note("Lore", "Open %%shut%% again")

    def readers():
        return [
            each
            for each in ["ana", "ben"]
            if getattr(table, each).get("note", note).status_code == 200
        ]

    assert readers() == []
    table.gm.does("share_note", note, audience="chosen", readers=[table.ben.seat.pk])
    assert readers() == ["ben"]
    table.gm.does("share_note", note, audience="everyone")
    assert (readers(), prose(table.ana, note)) == (["ana", "ben"], "<p>Open  again</p>")
    assert '<mark class="secret">shut</mark>' in prose(table.gm, note)
    assert table.ana.get("edit_note", note).status_code == 403


@given(
    st.lists(st.sampled_from(["%", "`", "```\n", "\n\n", "[[", "]]", "[a](", ")", "\\", "<", "a"]))
)
def test_no_markdown_brings_a_secret_back_or_breaks_out_of_a_mark(pieces):
    noise = "".join(pieces).replace("%%", "% %").strip("%")
    text = f"{noise}%%{noise} xyzzy {noise}%%{noise}"
    assert "xyzzy" not in markup.render(passages.public(text), lambda name, _: "", False)
    marked = markup.render(text, lambda name, _: "", True)
    assert (marked.count("<mark"), "<wiki" in marked) == (marked.count("</mark>"), False)


def test_a_players_note_is_private_even_from_view_as_until_she_shares_it(table):
    note = table.note("Diary", "I took it", by=table.ana)
    through_ana = f"/as/{table.ana.seat.pk}{note.get_absolute_url()}"
    assert (
        table.gm.get("note", note).status_code
        == table.gm.client.get(through_ana).status_code
        == 404
    )
    table.ana.does("share_note", note, audience="everyone")
    table.ben.saves("edit_note", note, text="I took it. So did I")
    assert "So did I" in table.gm.reads("note", note)
    assert table.ben.post("share_note", note, audience="private").status_code == 403


def test_view_as_gives_the_players_own_page_keeps_its_links_inside_and_changes_nothing(table):
    ash = table.pc("Ash", table.ana)
    lore = table.note("Lore", "Open %%shut%% [[Ash]]", audience="everyone")
    table.ana.does("read_shown", kind="note", which=lore)  # only her own page would say so
    prefix = f"/as/{table.ana.seat.pk}"
    for url in (table.ana.url("play"), Note.objects.get().get_absolute_url()):
        theirs, seen = (
            page.content.decode().partition("<main")[2]
            for page in (table.ana.client.get(url), table.gm.client.get(prefix + url))
        )
        assert (seen.replace(prefix, ""), 'href="/c/' in seen) == (theirs, False)
    assert table.gm.client.post(prefix + table.gm.url("adjust", ash)).status_code == 403
    assert table.gm.client.get(prefix + table.gm.url("scenes")).status_code == 403
    assert table.ben.client.get(prefix + table.gm.url("play")).status_code == 404


def test_saving_over_a_newer_text_shows_both_and_a_second_save_is_meant(table):
    note = table.note("Lore", "First")
    table.gm.does("set_co_gm", table.ana.seat, on="on")
    mine = table.gm.form("edit_note", note)
    table.ana.saves("edit_note", note, text="Ana’s", title="Legend")
    response = table.gm.post("edit_note", note, **mine | {"text": "Mine"})
    assert re.search("Ana saved this while.*Ana’s.*Mine", text_of(response))
    assert Note.objects.get().text == "Ana’s"
    stamp = response.context["form"]["text_stamp"].value()
    table.gm.post("edit_note", note, **mine | {"text": "Both", "text_stamp": stamp})
    assert (Note.objects.get().title, Note.objects.get().text) == ("Legend", "Both")


def test_two_gms_can_each_write_one_of_a_scenes_texts_at_once(table):
    scene = table.scene("The ford")
    first = table.gm.form("edit_scene", scene)
    table.gm.saves("edit_scene", scene, aloud="Mist")
    assert table.gm.post("edit_scene", scene, **first | {"notes": "A trap"}).status_code == 302
    assert "Read aloud Mist GM’s notes A trap" in table.gm.reads("scene", scene)


def test_too_long_a_text_is_kept_in_the_form_with_the_limit_named(table):
    page = text_of(table.gm.post("new_note", title="Epic", text="y" * 100_001))
    assert ("the limit is 100000" in page, "y" * 100_001 in page) == (True, True)


def test_the_bin_gives_back_notes_characters_and_scenes(table):
    note, varr = table.note("Lore"), table.gmc("Varr")
    scene = table.scene("The ford", varr)
    table.gm.does("add_extras", scene, number=1, like="rabble")
    rows = {"note": note, "character": varr, "scene": scene}
    for kind, row in rows.items():
        table.gm.does(f"delete_{kind}", row)
    assert re.search("The ford Scene.*Varr Character.*Lore Note", table.gm.reads("bin"))
    for kind, row in rows.items():
        table.gm.does(f"restore_{kind}", row)
        assert "back already" in table.gm.is_refused(f"restore_{kind}", row)
    assert re.search("Cast Deal profiles Varr .*Rabble 1", table.gm.reads("scene", scene))


@pytest.mark.parametrize(
    "typed", ["eowyn", "ÉOWYN’s", "sorens salt-ford", "saltford", "lodz aesir"]
)
def test_search_is_blind_to_case_accents_and_punctuation(table, typed):
    table.note("Lore", "Éowyn's map of Søren’s salt-ford, near Łódź of the Æsir")
    assert "Lore Note" in table.gm.reads("search", q=typed)
    assert "Nothing that you can see" in table.gm.reads("search", q=f"{typed} xyzzy")


def test_search_reaches_every_sort_of_thing(table):
    ash = table.pc("Ash Grapple", table.ana)
    table.gm.saves("edit_scene", table.scene("Grapple hill", start=True), notes="They grapple")
    table.gm.does("rename_session", GameSession.objects.get(), title="Grapple night")
    table.ana.does("jot", ash, text="Learn to grapple")

    def sorts(person):
        return {hit.sort for hit in person.get("search", q="grapple").context["hits"]}

    both = {"Character", "Scene", "Rules", "Log"}
    assert sorts(table.gm) == both | {"Scene · GM’s notes", "Game session"}
    assert sorts(table.ana) == both | {"Your notes on the sheet"}


def test_tags_filter_the_list(table):
    table.note("Ford", tags="Place, #lore, place")
    table.note("Guild", tags="faction")
    assert Note.objects.get(title="Ford").tags == ["place", "lore"]
    table.note("Tale", "Some #lore, and %%a #plot%%")
    for tag, titles in (("lore", ["Tale", "Ford"]), ("plot", [])):
        cards = table.gm.get("notes", tag=tag).context["cards"]
        assert [card.node.title for card in cards] == titles


def test_a_forgotten_mark_publishes_no_secret(table):
    note = table.note(
        "Inn", "Open %%A traitor. Sells rope. %%Has the key.%% Daily", audience="everyone"
    )
    assert not re.search("traitor|key|rope", prose(table.ana, note))
    assert "has no partner" in table.gm.reads("note", note)


def test_the_name_behind_a_links_words_stays_unseen_in_tables_and_in_search(table):
    table.note("Murderer Quillon")
    text = "|Who|Age|\n|-|-|\n|[[Murderer Quillon|an innkeeper]]|52|"
    note = table.note("Inn", text, audience="everyone")
    assert re.findall("<td>(.*?)</td>", prose(table.ana, note)) == ["an innkeeper", "52"]
    assert "Inn" not in table.ana.reads("search", q="murderer")
    assert "Inn" in table.gm.reads("search", q="murderer")


def test_the_gm_is_stopped_from_writing_a_secret_into_a_players_note(table):
    note = table.note("Theory", "It was Varr", by=table.ana, audience="everyone")
    form = table.gm.form("edit_note", note) | {"text": "It was Varr %%wrong%%"}
    assert "keeps no %%secret%%" in text_of(table.gm.post("edit_note", note, **form))
    assert "wrong" not in table.ben.reads("note", note)


@pytest.mark.parametrize("kind", ["note", "scene", "character"])
def test_a_text_whose_home_went_to_the_bin_meanwhile_is_handed_back(table, kind):
    row, editor, field = {
        "note": (table.note("Lore"), "edit_note", "text"),
        "scene": (table.scene("Ford"), "edit_scene", "notes"),
        "character": (table.gmc("Varr"), "edit_gm_notes", "notes"),
    }[kind]
    form = table.gm.form(editor, row) | {field: "An hour of work"}
    table.gm.does(f"delete_{kind}", row)
    page = text_of(table.gm.post(editor, row, **form))
    assert "An hour of work" in page
    assert "Restore it from the bin" in page


def test_a_page_lists_only_its_first_mentions_and_leads_to_them_all(table):
    targets = {"character": table.gmc("Varr"), "scene": table.scene("The ford")}
    targets["note"] = table.note("Lore", "")
    for number in range(1, 22):
        table.note(f"Rumour {number}", "[[Varr]] [[The ford]] [[Lore]]")
    for kind, row in targets.items():
        page = table.gm.reads(kind, row).partition("Mentioned in")[2]
        assert "All 21" in page
        assert f"Rumour {5 if kind == 'note' else 20}" in page
        assert "Rumour 21" not in page
        assert f'href="{table.gm.url("mentions", kind, row)}"' in table.gm.get(kind, row).text
        assert "Rumour 20 note Rumour 21 note" in table.gm.reads("mentions", kind, row)
