from campaigns.models import Campaign
from tests import ids


def test_a_tests_ids_do_not_depend_on_the_rows_that_there_were_before(db):
    first = Campaign.objects.create(name="First").pk
    Campaign.objects.all().delete()
    ids.start_afresh()
    assert Campaign.objects.create(name="Second").pk == first
