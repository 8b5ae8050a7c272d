import pytest
from django.db.models import F

from campaigns.database.prepared import prepared
from campaigns.models import Seat
from characters.models import Character


def named(campaign_id, is_gmc, above):
    rows = Character.objects.filter(campaign=campaign_id, is_gmc=is_gmc, pk__gt=above)
    return rows.select_related("seat").annotate(title=F("campaign__name")).order_by("name")


def test_it_gives_what_the_query_gives_whatever_the_arguments(table):
    ash, _, varr = table.pc("Ash"), table.pc("Bree"), table.gmc("Varr")
    quick = prepared(named)

    def whole(rows):
        return [(each.pk, each.sheet, each.seat, each.title) for each in rows]

    for is_gmc in (False, True):
        for above in (0, ash.pk, varr.pk, -1, 2**40, 10**30):
            asked = table.campaign.pk, is_gmc, above
            assert whole(quick(*asked)) == whole(named(*asked))
    assert [each.name for each in quick(table.campaign.pk, False, ash.pk)] == ["Bree"]
    assert quick(table.campaign.pk + 1, False, 0) == []


def test_a_percent_sign_in_the_sql_or_in_a_value_stays_one(table):
    @prepared
    def remainders(campaign_id, name):
        rows = Character.objects.filter(campaign=campaign_id, name__contains=name)
        return rows.values_list(F("pk") % 7, flat=True)

    odd, _ = table.pc("100%s sure"), table.pc("100 sure")
    assert remainders(table.campaign.pk, "%s") == [odd.pk % 7]


def test_it_is_built_once_and_keeps_no_row(table, django_assert_num_queries):
    built = []

    @prepared
    def names(campaign_id):
        built.append(campaign_id)
        return Seat.objects.filter(campaign=campaign_id).values_list("name", flat=True)

    assert "Ana" in names(table.campaign.pk)
    Seat.objects.filter(name="Ana").update(name="Anna")
    with django_assert_num_queries(1):
        assert "Anna" in names(table.campaign.pk)
    assert len(built) == 1


def test_a_number_that_is_worked_on_in_python_is_refused(db):
    with pytest.raises(AssertionError, match="must reach the SQL"):
        prepared(lambda pk: Seat.objects.filter(pk=pk + 1))(1)
