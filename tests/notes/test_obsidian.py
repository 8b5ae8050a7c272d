"""What a vault's notes hold is shown as Obsidian shows it."""

import re
from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader

from notes import derived, markup, refill, showing
from notes.models import Link, Note
from notes.stored import Steps
from tests.notes.reading import change, links, shown, words
from tests.pictures.files import sees, stored


def html(text):
    return markup.render(text, lambda name, _: f"({name})", True).replace("&#10;", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("==a **b**== ~~c~~ 1 == 2", "<mark>a <strong>b</strong></mark> <s>c</s> 1 == 2"),
        ("See https://example.org/a_(b).", '<a href="https://example.org/a_(b)">'),
        ("%%https://example.org%%", '<a href="https://example.org">'),
        ("|a|\n|-:|\n|b|", '<td class="align-right">b</td>'),
        (
            "> [!warning]- Ice\n> a",
            '<details class="callout amber"><summary class="callout-title">',
        ),
        ("> [!faq]+\n> > [!x|wide] In", 'open=""><summary class="callout-title"><span>Faq</span>'),
        ("a[^n]\n\n[^n]: b", '<div class="footnote" id="fn_1">'),
        ("> [!info]\n>  |\n> ---|---|\n> a | b |", "<table><tbody><tr><td>a</td><td>b</td>"),
        ("a^[b]", 'a<small class="aside">b</small>'),
        ("a ^rats", '<p id="block_rats">a</p>'),
        ("x ^2", "x ^2"),
        ("```dataview\nLIST [[a]] #b 2d6\n```", '"language-dataview">LIST [[a]] #b 2d6</code>'),
        (
            "![Map](https://example.org/a.png)",
            'href="https://example.org/a.png" rel="noreferrer">Map',
        ),
    ],
)
def test_marks_are_shown(text, expected):
    assert expected in html(text)
    assert "<img" not in html(text)


def test_a_gist_shows_no_marks_and_no_file_names():
    text = (
        "> [!tip]- Tolls\n> - [x] ==Pay== ~~now~~[^1] ^toll\n\n![[seal.png|30]] ![a](seal.png) "
        "[the ford](Places/Ford.md) [[Places/Inn#Cellar]]<br>`dice: 2d6|avg` <name>"
    )
    assert derived.of(text, True).gist == "Tolls Pay now the ford Inn › Cellar 2d6 <name>"
    assert "seal" not in derived.of(text, True).folded


def test_references_have_their_places_and_leave_out_code_and_other_sites():
    text = "![[a.png|9]] `[[b]]` [c](<../C d.md#E>) [f](https://f.org/f.md)\n```\n[[g]]\n```"
    found = derived.references(text)
    assert [text[each.start : each.end] for each in found] == ["![[a.png|9]]", "[c](<../C d.md#E>)"]
    assert found[1].address == ("C d", ("..",), "E")


def test_every_form_of_link_leads_to_its_anchor_and_follows_a_rename(table):
    inn = table.note("Dry Eel", "## The cellar: dark\nRats. ^rats")
    text = (
        "[[Dry Eel#The cellar dark]] [[Dry Eel.md]] [[Dry Eel#^rats|rats]] "
        "[in](../Dry%20Eel.md#The%20cellar%20dark) [it](<Dry Eel.md>) [[#Own]]\n# Own"
    )
    note = table.note("N", text)
    url = inn.get_absolute_url()
    cellar, rats = re.findall('id="([^"]+)"', shown(table.gm, inn))
    urls = [f"{url}#{cellar}", url, f"{url}#{rats}", f"{url}#{cellar}", url, f"#note-{note.pk}-own"]
    labels = ["Dry Eel › The cellar dark", "Dry Eel", "rats", "in", "it", "Own"]
    assert links(table.gm, note) == list(zip(urls, labels, strict=True))
    table.gm.saves("edit_note", inn, title="Wet Eel")
    today = table.gm.form("edit_note", note)["text"]
    assert today == text.replace("../", "").replace("Dry", "Wet").replace("<Wet Eel", "<Wet%20Eel")
    table.note("Dry Eel")
    table.gm.saves("edit_note", note, text=f"{today}\n")
    assert [each for each, _ in links(table.gm, note)] == urls


def test_a_link_to_a_heading_written_before_its_note_is_a_mention_and_follows_a_rename(table):
    note = table.note("Rumours", "[[Places/Inn#Cellar]]")
    assert 'title=Inn"' in shown(table.gm, note)
    inn = table.note("Inn")
    assert "Rumours" in table.gm.reads("mentions", "note", inn)
    table.gm.saves("edit_note", inn, title="Tavern")
    assert links(table.gm, note)[0][1] == "Tavern › Cellar"


def test_a_name_may_hold_a_hash_or_a_slash(table):
    table.note("Guard"), table.note("Or"), table.note("Varr camp"), table.note("Varr")
    names = ["Guard #2", "Either/Or", "C#"]
    expected = [(table.note(name).get_absolute_url(), name) for name in names]
    note = table.note("N", "[[Guard #2]] [[Either/Or]] [[C#]] [[Varr#camp]] [[Guard #3]]")
    assert links(table.gm, note)[:3] == expected
    assert [label for _, label in links(table.gm, note)[3:]] == ["Varr › camp"]


def test_of_notes_with_one_name_the_path_decides_and_then_the_nearest(table):
    north, south = table.note("North"), table.note("South")
    inns = [
        change(table.note("Inn", it.title), parent=it).get_absolute_url() for it in (north, south)
    ]
    note = change(table.note("Road"), parent=south)
    table.gm.saves(
        "edit_note", note, text="[[Inn]] [[North/Inn]] [a](../North/Inn.md) [b](./Inn.md)"
    )
    assert [url for url, _ in links(table.gm, note)] == [inns[1], inns[0], inns[0], inns[1]]


@pytest.mark.parametrize("was_its_title", [False, True])
def test_an_alias_leads_only_those_who_know_it(table, was_its_title):
    lord = table.note("The Butcher" if was_its_title else "Lord Varr", "Kind.", audience="everyone")
    change(lord, aliases=("The Butcher",))
    note = table.note("N", "[[The Butcher]] ![[The Butcher]]", audience="everyone")
    change(lord, title="Lord Varr")
    assert links(table.gm, note)[0] == (lord.get_absolute_url(), "The Butcher")
    assert "N note" in table.gm.reads("mentions", "note", lord)
    assert shown(table.ana, note) == '<div class="paragraph">The Butcher The Butcher</div>'
    assert "N note" not in table.ana.reads("mentions", "note", lord)
    assert "N Note" not in table.ana.reads("search", q="varr")


INN = "Intro\n# Cellar\nRats %%xyzzy%%\n## Casks\nAle ^ale\n# Roof\n> [!secret]\n> # Nest\n> xyzzy"


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("", "Inn Intro Cellar Rats Casks Ale Roof"),
        ("#Cellar", "Inn › Cellar Cellar Rats Casks Ale"),
        ("#^ale", "Inn Ale"),
        ("#Nest", "Inn › Nest"),
        ("#Nothing", "Inn › Nothing"),
    ],
)
def test_an_embed_shows_a_player_the_public_part_of_a_note_section_or_block(table, part, expected):
    table.note("Inn", INN, audience="everyone")
    assert (
        words(shown(table.ana, table.note("N", f"![[Inn{part}]]", audience="everyone"))) == expected
    )


def test_an_embedded_secret_is_marked_for_the_gm_and_has_no_button(table):
    table.note("Inn", INN)
    page = shown(table.gm, table.note("N", "![[Inn#Nest]] ![[Inn#Cellar]]", audience="everyone"))
    assert re.search('"secret passage"><h2[^>]*>Nest.*<mark class="secret">xyzzy', page)
    assert ("GM only" in page, "<button" in page) == (True, False)


def test_to_a_player_an_embed_of_something_secret_is_one_of_nothing(table):
    note = table.note("N", "![[Inn]] ![[Inn#Cellar]] ![[a.png]]", audience="everyone")
    of_nothing = shown(table.ana, note)
    table.note("Inn", INN)
    table.gm.saves("edit_note", note, text=f"{note.text} ")
    assert shown(table.ana, note) == of_nothing


def test_embeds_stop_at_a_cycle_and_at_their_limit(table, django_assert_max_num_queries):
    for name, inner in zip("ABCD", "BCDA", strict=True):
        note = table.note(
            name, f"In {name}[^1] ![[{name}]]\n\n" + f"![[{inner}]] " * 30 + "\n\n[^1]: a"
        )
    with django_assert_max_num_queries(14):
        page = shown(table.gm, note)
    embeds = page.count('class="embed"')
    assert (30 < embeds <= showing.MAX_EMBEDS, page.count("In D")) == (True, 1)
    ids = re.findall(' id="([^"]+)"', page)
    assert len(set(ids)) == len(ids) == 2 * (1 + embeds)


def test_a_picture_has_its_size_and_never_its_files_name(table):
    picture = stored(table.gm, "traitor.png")
    note = table.note(
        "N", "![[art/traitor.png|300x200]] ![A seal|40](traitor.png)", audience="everyone"
    )
    small = table.ana.url("small_picture", picture)
    page = shown(table.ana, note)
    assert f'<img src="{small}" alt="" width="300" height="200" loading="lazy">' in page
    assert f'href="{table.ana.url("picture", picture)}"' in page
    assert ('alt="A seal" width="40"' in page, "traitor" in page) == (True, False)


@pytest.mark.parametrize("text", ["%%![[a.png]]%%", "> [!secret]\n> ![](a.png)", "`![[a.png]]`"])
def test_a_picture_in_a_secret_or_in_code_is_not_given_to_players(table, text):
    picture = stored(table.gm, "a.png")
    table.note("N", text, audience="everyone")
    assert not sees(table.ana, picture)


def test_a_gm_who_saves_a_players_guess_at_a_picture_does_not_hand_it_over(table):
    picture = stored(table.gm, "a.png")
    note = table.note("Journal", "![[a.png]]", by=table.ana, audience="everyone")
    table.gm.saves("edit_note", note, text="![[a.png]] Well done")
    assert not sees(table.ana, picture)


def test_tags_outside_secrets_and_code_are_the_notes_own(table):
    text = "#Port, #salt/trade %%#plot%% `#a` \\#b #12 a#c [[#d]]"
    note = table.note("Harbour", text, audience="everyone")
    assert Note.objects.get().text_tags == ["port", "salt/trade"]
    assert re.findall(r'\?tag=([^"]+)', shown(table.ana, note)) == ["port", "salt%2Ftrade"]


@pytest.mark.parametrize("by_migration", [False, True])
def test_a_note_stored_before_callouts_were_secret_is_worked_out_again(table, by_migration):
    inn = table.note("Inn")
    note = table.note("N", "[[Inn]] xyzzy", audience="everyone")
    table.gm.saves("edit_note", inn, title="Tavern")
    change(note, text="- [x] a #b [c](Ford.md)\n\n> [!secret]\n> [[Inn]] xyzzy")
    if by_migration:
        models = MigrationLoader(None).project_state(("notes", "0007_refill")).apps
        import_module("notes.migrations.0007_refill").fill(models, None)
    else:
        refill.refill(table.campaign, Note, Link)
    note.refresh_from_db()
    assert (note.gist, note.steps, note.text_tags) == ("a #b c", Steps(1, 1, 1, 1), ["b"])
    assert "xyzzy" not in note.folded
    rows = note.links.order_by("pk").values_list("name", "target", "secret")
    assert list(rows) == [("inn", inn.pk, True), ("ford", None, False)]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("[[Odo]](reeve) ![[seal.png]](wax)", ["Odo", "seal.png"]),
        ("[the old\ninn](Inn.md)", ["Inn.md"]),
        ("[the old\n\ninn](Inn.md)", []),
    ],
)
def test_references_are_those_that_the_page_shows(text, targets):
    shown = [each.target for each in markup.parsed(text, False).slots]
    assert [each.target for each in derived.references(text)] == shown == targets
