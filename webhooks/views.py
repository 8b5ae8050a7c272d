from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access import GM
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from webhooks import actions
from webhooks.forms import SubjectForm, WebhookForm
from webhooks.models import MAX_WEBHOOKS, Delivery, Subject, Webhook

USUAL = (Subject.NOTE, Subject.RECAP, Subject.DATE)


@dataclass(frozen=True)
class WebhookLine:
    """It has no address, so no template can show one."""

    id: int
    name: str
    host: str
    secret: str  # or nothing, for Discord
    subjects: list[tuple[str, str, bool]]
    waiting: int
    is_stopped: bool
    failure: str
    failed_at: datetime | None
    is_retrying: bool
    is_slowed: bool  # at the other end's request
    delivered_at: datetime | None


def _line(webhook: Webhook, waiting: int) -> WebhookLine:
    return WebhookLine(
        id=webhook.pk,
        name=str(webhook),
        host=webhook.host,
        secret="" if webhook.is_discord else webhook.secret,
        subjects=[(value, label, value in webhook.subjects) for value, label in Subject.choices],
        waiting=waiting,
        is_stopped=webhook.is_stopped,
        failure=webhook.failure,
        failed_at=webhook.failed_at,
        is_retrying=bool(waiting and webhook.tries),
        is_slowed=not webhook.tries and webhook.held_until > timezone.now(),
        delivered_at=webhook.delivered_at,
    )


@live(GM, holds_a_key=True)
def webhooks(request: HttpRequest, seat: Seat) -> Page:
    deliveries = Delivery.objects.filter(webhook__campaign=seat.campaign_id).order_by()
    waiting = dict(deliveries.values_list("webhook").annotate(Count("pk")))
    lines = [
        _line(it, waiting.get(it.pk, 0)) for it in Webhook.objects.filter(campaign=seat.campaign)
    ]
    context = {
        "webhooks": lines,
        "has_room": len(lines) < MAX_WEBHOOKS,
        "subjects": [(value, label, value in USUAL) for value, label in Subject.choices],
    }
    return Page(
        "Discord and webhooks",
        "table",
        "webhooks/webhooks.html",
        context,
        volatile=True,
        scripts=["js/copy.js"],
    )


def _webhook(seat: Seat, webhook_id: int) -> Webhook:
    return get_object_or_404(Webhook, campaign=seat.campaign_id, pk=webhook_id)


@action(GM)
def add(request: HttpRequest, seat: Seat) -> str:
    webhook = actions.add(seat, **cleaned(WebhookForm(request.POST)))
    return f"{webhook} is added. Send a test to see that it works."


@action(GM)
def choose(request: HttpRequest, seat: Seat, webhook_id: int) -> None:
    actions.choose(seat, _webhook(seat, webhook_id), **cleaned(SubjectForm(request.POST)))


@action(GM)
def send_test(request: HttpRequest, seat: Seat, webhook_id: int) -> str:
    actions.send_test(seat, _webhook(seat, webhook_id))
    return "A test is on its way."


@action(GM)
def remove(request: HttpRequest, seat: Seat, webhook_id: int) -> str:
    actions.remove(seat, _webhook(seat, webhook_id))
    return "Removed. Nothing more is sent there."
