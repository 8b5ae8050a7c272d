"""What frames keep between revisions. `tests/keeping.py` checks it in every other test too."""

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from campaigns.access import the_table
from campaigns.database import kept, writes
from campaigns.database.kept import KeptValues
from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from showing.controls import any_gm

NAME = ("characters_character", "name")
SHEET = ("characters_character", "sheet")
ROWS = ("characters_character", writes.ROWS)


@pytest.fixture(autouse=True)
def nothing_is_stale():
    """These look at it as it is in a server."""


@pytest.fixture(autouse=True)
def nothing_is_forgotten():
    """Likewise."""


@kept.kept
def names(campaign):
    return campaign.once("names", list, Character.objects.values_list("name", flat=True))


@kept.kept
def first_name(reader):
    return names(reader.campaign)[:1]


@prepared
def gmcs(campaign_id):
    return Character.objects.filter(campaign=campaign_id, is_gmc=True)


class Frames:
    def __init__(self, load):
        self.load, self.values, self.revision = load, KeptValues(), 0
        self.loads_again(set())

    def loads_again(self, written, skipped=0):
        self.revision += 1 + skipped
        self.values.note(self.revision, written)
        self.values.drop_strays()
        self.values.move_to(self.revision)
        with CaptureQueriesContext(connection) as queries, self.values.in_use():
            self.load()
        return bool(queries)


@pytest.mark.parametrize(
    ("written", "is_dropped"),
    [
        (NAME, True),
        (ROWS, True),
        (SHEET, False),
        (("scenes_scene", "name"), False),
        (("campaigns_campaign", "revision"), False),
        (("campaigns_campaign", "foe_health"), True),
        (("campaigns_seat", "role"), True),
        (writes.ANYTHING, True),
    ],
)
@pytest.mark.parametrize("is_nested", [False, True])
def test_a_value_is_dropped_when_what_it_read_is_written(table, written, is_dropped, is_nested):
    reader = Viewpoint(table.campaign, is_gm=True)
    names(table.campaign)  # now in the campaign's memo, which must not hide the query
    frames = Frames(lambda: first_name(reader) if is_nested else names(table.campaign))
    assert frames.loads_again({written}) is is_dropped


def test_an_empty_answer_outlasts_a_write_to_a_column_that_it_would_only_show(table):
    frames = Frames(lambda: gmcs(table.campaign.pk))
    assert not frames.loads_again({SHEET})
    assert frames.loads_again({("characters_character", "is_gmc")})
    table.gmc("Varr")
    assert frames.loads_again({ROWS})
    assert frames.loads_again({SHEET})


def test_a_revision_of_which_nothing_is_known_drops_everything(table):
    assert Frames(lambda: names(table.campaign)).loads_again(set(), skipped=1)


def test_a_write_with_no_revision_counts_though_an_older_snapshot_was_being_read(table):
    frames = Frames(lambda: names(table.campaign))
    frames.values.note(kept.NO_REVISION, {writes.ANYTHING})
    frames.values.move_to(frames.revision)
    with frames.values.in_use():
        frames.load()
    assert frames.loads_again(set())


def test_seats_that_stand_in_for_different_roles_share_nothing(table):
    is_gm = kept.kept(lambda seat: seat.is_gm)
    with KeptValues().in_use():
        assert is_gm(any_gm(table.campaign))
        assert not is_gm(the_table(table.campaign))


def test_a_campaign_whose_reads_would_not_be_seen_is_refused(table):
    with KeptValues().in_use():
        with pytest.raises(TypeError, match="Campaign is not"):
            names([table.campaign])
        with pytest.raises(AssertionError, match="by position"):
            names(campaign=table.campaign)


def test_nothing_is_kept_for_long(table, monkeypatch):
    frames = Frames(lambda: names(table.campaign))
    monkeypatch.setattr(kept, "SECONDS", -1)
    assert frames.loads_again(set())


def test_a_write_outside_a_campaigns_transaction_counts(table, django_capture_on_commit_callbacks):
    frames = Frames(lambda: names(table.campaign))
    rename = writes.middleware(lambda _: Character.objects.update(name="Ash"))
    with django_capture_on_commit_callbacks(execute=True):
        rename(None)
    assert frames.loads_again(set())


def test_a_region_that_names_the_campaign_is_kept(table):
    page = Template('{% region "seats" campaign %}{{ campaign.entries.count }}{% endregion %}')
    frames = Frames(lambda: page.render(Context({"campaign": table.campaign})))
    assert not frames.loads_again({NAME})
    assert frames.loads_again({("campaigns_entry", writes.ROWS)})


@pytest.mark.parametrize(
    ("sql", "made"),
    [
        ('SELECT "a"."b" FROM "a" FOR UPDATE', set()),
        ('UPDATE "a" SET "b" = %s, "c" = NULL WHERE "a"."id" = %s', {("a", "b"), ("a", "c")}),
        ('INSERT OR IGNORE INTO "a" ("b") VALUES (%s)', {("a", writes.ROWS)}),
        ('DELETE FROM "a" WHERE "a"."id" = %s', {("a", writes.ROWS)}),
        ("UPDATE a SET b = 1", {writes.ANYTHING}),
    ],
)
def test_what_a_statement_writes(sql, made):
    assert writes.made_by(sql) == made
