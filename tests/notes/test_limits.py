"""A text past a limit is refused, and one that is stored already still opens."""

import re
import unicodedata
from html import unescape

import pytest
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from campaigns.forms import NameField
from campaigns.models import Seat
from campaigns.search_text import STRETCH, fold
from notes import actions, batches, comparison, derived, limits, markup, memory, passages
from notes.links import MANY_LINKS, LinkIndex
from notes.models import Link, Note
from tests.files import importing
from tests.notes.test_notes import prose
from tests.table import text_of


@pytest.fixture(autouse=True)
def _nothing_remembered():
    memory._kept.clear()
    yield
    memory._kept.clear()


@pytest.fixture
def steps(monkeypatch):
    """What each parse has spent."""
    budgets = []

    class Noted(limits.Budget):
        def __init__(self, steps):
            super().__init__(steps)
            budgets.append((self, steps))

    monkeypatch.setattr(limits, "Budget", Noted)
    return lambda: [had - budget.steps for budget, had in budgets]


def grid(columns, rows):
    return f"{'|a' * columns}|\n{'|-' * columns}|\n" + "b\n" * (rows - 1) + "\n"


def links(number, form="[[{}]]"):
    return " ".join(map(form.format, range(number)))


@pytest.mark.parametrize(
    ("text_of_size", "limit", "named"),
    [
        (lambda n: "> " * n + "a", 20, "emphasis is 20"),
        (lambda n: "- " * n + "a", 20, "emphasis is 20"),
        (lambda n: "".join(f"{'   ' * each}1. a\n" for each in range(n)), 20, "emphasis is 20"),
        (lambda n: "> - " * 5 + ">" * (n - 10) + " a", 20, "emphasis is 20"),
        (lambda n: "[" * n + "a", 20, "emphasis is 20"),
        (lambda n: "**" * n + "a" + "**" * n, 20, "emphasis is 20"),
        (lambda n: grid(n, 2), 50, "50 columns"),
        (lambda n: grid(50, n), 400, "20,000 cells"),
        (links, 2000, "2,000 in one page"),
        (lambda n: f"{links(1990)} {links(n - 1990, '[a](/{})')}", 2000, "2,000 in one page"),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(text_of_size, limit, named):
    assert markup.fault(text_of_size(limit), keeps_secrets=True) == ""
    assert named in markup.fault(text_of_size(limit + 1), keeps_secrets=True)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        "![" * 50_000,
        "> " * 90 + "a\n" * 49_000,
        grid(256, 255) * 60,
        links(10_000),
    ],
    ids=["brackets", "images", "quote", "tables", "links"],
)
def test_the_worst_notes_are_refused_after_little_work(text, steps):
    assert "limit" in markup.fault(text, keeps_secrets=False)
    assert sum(steps()) < markup.QUICK_STEPS


@pytest.mark.parametrize(
    "text",
    [
        ">" * 20 + "a\n" * 300,
        "[a](" * 300,
        grid(50, 10) * 3,
        f"[a]: /{'x' * 1000}\n\n" + "[a] " * 50,
        ("[" * 19 + "]" * 19) * 30,
    ],
    ids=["lazy quote", "open addresses", "many tables", "one address many times", "brackets"],
)
def test_a_short_text_that_is_much_work_runs_out_of_steps(text, steps, monkeypatch):
    monkeypatch.setattr(markup, "QUICK_STEPS", 1000)
    monkeypatch.setattr(limits, "MAX_STEPS", 20_000)
    assert markup.fault("Plain words, as many. " * 200, keeps_secrets=False) == ""
    assert "20,000 steps" in markup.fault(text, keeps_secrets=False)
    assert max(steps()) < 22_000


def test_punctuation_in_a_fence_is_within_the_limits():
    assert markup.fault(f"```\n{'>' * 90}\n{'[' * 90_000}\n```", keeps_secrets=True) == ""


def test_a_text_must_be_within_the_limits_with_its_secrets_cut_out_too():
    text = ">" * 15 + "%%a%%" + ">" * 15
    assert markup.parsed(text, mark_secrets=True).fault == ""
    assert "is 20" in markup.fault(text, keeps_secrets=True)


def test_each_editor_refuses_with_the_limit_named_and_keeps_what_was_typed(either):
    text = "Keep me " + "[" * 21
    note, varr, scene = either.note("Lore", "Old"), either.gmc("Varr"), either.scene("The ford")
    answers = [either.ana.post("new_note", title="New", text=text)]
    for route, row, field in (
        ("edit_note", note, "text"),
        ("edit_gm_notes", varr, "notes"),
        ("edit_scene", scene, "aloud"),
    ):
        answers.append(either.gm.post(route, row, **either.gm.form(route, row) | {field: text}))
    for page in map(text_of, answers):
        assert "emphasis is 20" in page
        assert text in page
    assert [each.text for each in Note.objects.all()] == ["Old"]


@pytest.fixture
def stored(table):
    """As an earlier release, or an archive, could have left it."""
    table.note("Murderer Quillon")
    text = f"{'>' * 30} <b>Open</b>\n%%xyzzy%% [[Murderer Quillon|an innkeeper]] The end"
    note = actions.create(table.gm.seat, "Old", text)
    table.gm.does("share_note", note, audience="everyone")
    return note


def test_a_stored_note_past_a_limit_opens_as_text_and_keeps_its_secrets(table, stored):
    words = "&gt;" * 30 + " &lt;b&gt;Open&lt;/b&gt; an innkeeper The end"
    assert prose(table.ana, stored) == f'<pre class="as-typed">{words}</pre>'
    assert '<mark class="secret">xyzzy</mark>' in prose(table.gm, stored)
    assert "shown as it was typed. That nests too deep" in table.gm.reads("note", stored)


def test_a_stored_note_past_a_limit_can_be_retitled_cut_down_and_restored(table, stored):
    table.gm.saves("edit_note", stored, title="Older")
    longer = table.gm.form("edit_note", stored) | {"text": f"{stored.text}!"}
    assert "is 20" in text_of(table.gm.post("edit_note", stored, **longer))
    table.gm.saves("edit_note", stored, text=stored.text[5:])
    table.gm.saves("edit_note", stored, text=stored.text[29:])
    assert prose(table.ana, stored).startswith("<blockquote>")
    assert "The end" in table.gm.reads("note_history", stored, version=1)
    table.gm.does("restore_version", stored, version=1)
    assert Note.objects.get(pk=stored.pk).text == stored.text


@given(st.lists(st.sampled_from(["%", "`", "\n", "[[", "]]", "|", "\\", "<", "&", "a"])))
def test_a_text_that_is_shown_as_typed_loses_nothing_and_leaks_nothing(pieces):
    noise = "".join(pieces).replace("%%", "% %").strip("%")
    text = f"{'>' * 21}\n{noise}%%{noise} xyzzy%%{noise}"
    for_gm = markup.parsed(text, mark_secrets=True).html
    assert unescape(re.sub("<[^>]*>", "", for_gm)) == "".join(passages.split(text))
    assert "xyzzy" not in markup.parsed(passages.public(text), mark_secrets=False).html


def test_a_note_is_parsed_when_it_is_saved_and_never_for_a_page(table, steps):
    note = table.note("Lore", "**Open** %%shut%% [[Ash]]", audience="everyone")
    assert len(steps()) == 2
    table.pc("Ash")
    assert all(">Ash</a>" in prose(person, note) for person in (table.gm, table.ana))
    assert len(steps()) == 2


def test_a_text_is_neither_parsed_nor_folded_under_the_lock(table, monkeypatch):
    note, varr, scene = table.note("Lore", "First"), table.gmc("Varr"), table.scene("The ford")
    outside = len(connection.atomic_blocks)
    locked = []

    def noting(function):
        def noted(text, *rest):
            if text.startswith(("First", "Second")):
                locked.append(len(connection.atomic_blocks) > outside)
            return function(text, *rest)

        return noted

    monkeypatch.setattr(markup, "_parse", noting(markup._parse))
    monkeypatch.setattr(derived, "fold", noting(derived.fold))
    derived.of.cache_clear()
    table.note("New", "Second to none", by=table.ana)
    table.gm.saves("edit_note", note, text="Second thoughts")
    table.gm.saves("edit_gm_notes", varr, notes="Second in command")
    table.gm.saves("edit_scene", scene, aloud="Second sight")
    table.gm.does("restore_version", note, version=1)
    assert locked == [False] * 9


def test_many_links_are_resolved_again_only_when_a_name_or_the_viewer_differs(table, monkeypatch):
    varr = table.gmc("Varr")
    note = table.note("Index", f"[[Varr]] {links(MANY_LINKS)}", audience="everyone")
    assert re.search(f'<a href="{varr.get_absolute_url()}"[^>]*>Varr</a>', prose(table.gm, note))
    with monkeypatch.context() as patch:
        patch.setattr(markup, "resolved", None)
        table.gm.does("adjust", varr, threshold="hp", amount=-1)
        assert ">Varr</a>" in prose(table.gm, note)
    table.gm.saves("edit_character", varr, name="Captain", deed=1, thought=1, feeling=1, armor=0)
    assert ">Captain</a>" in prose(table.gm, note)
    assert prose(table.ana, note) == f"<p>Varr {links(MANY_LINKS, '{}')}</p>"
    ash = table.pc("7", table.ana)
    prefix = f"/as/{table.ana.seat.pk}"
    rest = f'" data-preview="character/{ash.pk}">7'
    assert f'"{ash.get_absolute_url()}{rest}' in prose(table.ana, note)
    assert re.search(f"/{ash.pk}/{rest}", prose(table.ben, note))
    assert f'"{ash.get_absolute_url()}"' not in prose(table.ben, note)
    through_ana = table.gm.client.get(prefix + note.get_absolute_url())
    assert f'"{prefix}{ash.get_absolute_url()}{rest}' in through_ana.content.decode()


def test_what_is_remembered_is_bounded_by_its_size():
    for number in range(5):
        memory.recall(memory.key(number), lambda: "x" * (memory.BYTES // 3))
    assert len(memory._kept) == 2


def test_saving_writes_only_the_links_that_differ(table):
    note = table.note("Index", "[[A]] [[B]]")
    first = Link.objects.get(spelling="A").pk
    table.gm.saves("edit_note", note, text="[[A]] [[C]]")
    assert [(each.pk == first, each.spelling) for each in Link.objects.order_by("pk")] == [
        (True, "A"),
        (False, "C"),
    ]


def test_a_name_that_came_after_the_editors_were_read_is_linked_to(table):
    note = table.note("Index", "[[Oona]]")
    seat = Seat.objects.get(pk=table.gm.seat.pk)
    index = LinkIndex(seat)
    edit = actions.Edit("[[Varr]]", actions.stamp(note, index.editable(note)))
    varr = table.gmc("Varr")
    actions.edit(seat, note, edit, None, None, index=index)
    assert Link.objects.get().target == varr.pk


def test_a_long_run_of_accents_is_never_sorted_whole(table, monkeypatch):
    run = "e" + "\u0301\u0316" * 2000
    lengths = []
    normalize = unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    assert fold(f"{run} x") == "e x"
    assert NameField().to_python(run) == run
    table.gm.reads("search", q=run)
    assert table.stranger.client.post("/sign-in/", {"username": run}).status_code == 200
    assert max(lengths) <= 2 * STRETCH


def test_comparing_stops_looking_for_likenesses_when_that_has_taken_long(monkeypatch):
    old = "".join(f"{n}\nold\n" for n in range(900))
    new = old.replace("old", "new")
    searches = []
    search = comparison.SequenceMatcher.find_longest_match
    monkeypatch.setattr(
        comparison.SequenceMatcher,
        "find_longest_match",
        lambda *given: searches.append(given[2] - given[1]) or search(*given),
    )
    pieces = comparison.compare(old, new)
    assert sum(searches) < 2 * comparison.STEPS_EACH * 3600
    for text, left_out in ((old, "ins"), (new, "del")):
        assert "".join(each.text for each in pieces if each.kind != left_out) == f"{text}\n"


def test_a_roster_of_short_notes_that_are_dear_to_lay_out_is_not_read_to_its_end(
    table, monkeypatch, steps
):
    monkeypatch.setattr(batches, "MAX_STEPS", 10_000)
    rows = [importing.row(table, f"G {n}", notes=f'"{grid(10, 10)}{n}"') for n in range(50)]
    page = importing.preview(
        table.gm, importing.as_text([importing.headings(table), *rows]).encode()
    )
    assert "the limit is 10,000 steps to lay them all out" in text_of(page)
    assert sum(steps()[:-1]) <= 10_000 < sum(steps())
