import pytest

from tests.table import text_of
from tests.test_site import JUNK
from tests.world.pages import page

IN_ADDRESSES = "open find browse kind parent inside at undated moving sought audience readers"
IN_FORMS = "kind parent subtitle icon backdrop aliases properties status day month year shown"
IN_TAPS = "parent kind pages scene status token seen audience readers"


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_any_one_field_is_never_a_server_error(table, junk):
    thread = page(table, "Quest", "thread", page(table, "Coast", "place"))
    query = dict.fromkeys(IN_ADDRESSES.split(), junk)
    for route in ("notes", "new_note", "timeline", "sort_pages", "parent_options"):
        assert table.gm.get(route, **query).status_code == 200
    assert table.gm.get("branch_readers", thread, **query).status_code == 200
    form = table.gm.form("edit_note", thread)
    for name in IN_FORMS.split():
        assert table.gm.post("edit_note", thread, **form | {name: junk}).status_code in (200, 302)
    good = {"pages": thread.pk, "kind": "thread", "audience": "gm"}
    for name in IN_TAPS.split():
        for route in ("move_note", "tie_scene", "set_thread_status", "share_branch"):
            assert table.gm.post(route, thread, **good | {name: junk}).status_code < 500
        assert table.gm.post("sort_notes", **good | {name: junk}).status_code < 500


@pytest.mark.parametrize(
    ("details", "refusal"),
    [
        ({"aliases": "\n".join(map(str, range(21)))}, "at most 20 other names"),
        ({"aliases": "A [b]"}, "No link can say “A [b]”"),
        ({"subtitle": "Inn %%of thieves%%"}, "keeps no %%secret%%"),
        ({"properties": '[["A", "1", false], ["a", "2", false]]'}, "Two properties are called"),
        ({"properties": f'[["A", "{"x" * 1001}", false]]'}, "the limit is 1,000"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_detail_that_cannot_be_kept_is_refused_by_name(table, details, refusal):
    assert refusal in text_of(table.gm.post("new_note", title="Inn", **details))


def test_a_gm_cannot_leave_a_secret_in_a_property_of_a_players_note(table):
    note = table.note("Diary", by=table.ana, audience="gm")
    sent = table.gm.form("edit_note", note) | {"properties": '[["Truth", "%%A spy%%", false]]'}
    assert "which keeps no %%secret%%" in table.gm.post("edit_note", note, **sent).text
    assert "A spy" not in table.ana.reads("note", note)
