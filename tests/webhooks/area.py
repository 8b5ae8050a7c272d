from django.utils import timezone

from tests.areas import Area
from tests.growth.tour_requests import get, tap
from webhooks import actions
from webhooks.models import Webhook

ADDRESS = "https://hooks.invalid/in"  # nothing sends in these tests


def rows(table, rows):
    return {"webhook": actions.add(table.gm.seat, ADDRESS, "<i>Ash", ["roll"])}


def tour(table, size, scene, ash, villain):
    gm = table.gm
    yield tap(gm, "add_webhook", address=ADDRESS, name="Dice", subjects=["roll"])
    webhook = Webhook.objects.get()
    yield tap(gm, "choose_for_webhook", webhook, subject="date", on="on")
    yield tap(gm, "test_webhook", webhook)
    Webhook.objects.update(is_stopped=True, failure="It answered 410.", failed_at=timezone.now())
    yield get(gm, "webhooks")
    yield tap(gm, "remove_webhook", webhook)


AREA = Area(
    gm="webhooks add_webhook choose_for_webhook test_webhook remove_webhook",
    pages=1,
    subjects="webhooks",
    knows_no_game=True,
    rows=rows,
    tour=tour,
)
