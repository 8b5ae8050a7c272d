"""A write that is sent again with the same `Idempotency-Key` acts once, even after a restart."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from api.models import KeptAnswer, Token, digest_of
from api.refusals import refusal

HEADER = "Idempotency-Key"
KEY_LENGTH = 255
KEPT = timedelta(hours=24)


def once(request: HttpRequest, token: Token, act: Callable[[], HttpResponse]) -> HttpResponse:
    """The key is stored before anything is done, so a crash can never let it act twice."""
    key = request.headers.get(HEADER)
    if not key:
        return act()
    if len(key) > KEY_LENGTH:
        return refusal(422, f"An {HEADER} has at most {KEY_LENGTH} characters.", HEADER)
    KeptAnswer.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
    # With the role, so that a GM's answer is not given again to someone who is now a player.
    address = f"{token.seat.role} {request.method} {request.get_full_path()} "
    asked = sha256(address.encode() + request.body)
    kept, is_first = KeptAnswer.objects.get_or_create(
        {"request": asked.hexdigest()}, token=token, key=digest_of(key)
    )
    if not is_first:
        return _again(kept, asked.hexdigest())
    response = act()
    row = KeptAnswer.objects.filter(pk=kept.pk)
    if response.status_code < 400:
        row.update(status=response.status_code, body=response.content.decode())
    elif response.status_code < 500:  # a refusal did nothing, so it may be tried again
        row.delete()
    return response


def _again(kept: KeptAnswer, asked: str) -> HttpResponse:
    if kept.request != asked:
        return refusal(422, f"That {HEADER} was used for another request.", HEADER)
    if kept.status is None:
        return refusal(409, "That was sent before. It is still under way, or was cut short.")
    headers = {"Idempotent-Replayed": "true"}
    return HttpResponse(kept.body, "application/json", status=kept.status, headers=headers)
