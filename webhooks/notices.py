from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from campaigns.live.pages import Notice
from campaigns.models import Seat
from webhooks.models import Webhook

TRIES = 3  # that fail in a row before it is worth a notice


def failures(seat: Seat, section: str) -> Iterator[Notice]:
    """On the GM's home, and never in the way of play."""
    if seat.is_gm and section == "home":
        failing = Q(is_stopped=True) | Q(tries__gte=TRIES)
        for webhook in Webhook.objects.filter(failing, campaign=seat.campaign_id):
            url = reverse("webhooks", args=[seat.campaign_id])
            yield Notice(f"webhook-{webhook.pk}", f"Messages are not reaching {webhook}.", url)
