"""The least that any live page could do for a tap: write one row, and push a constant."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone

from accounts.models import User
from campaigns.live.hub import hub
from campaigns.live.stream_group import event
from config import urls

CONSTANT = event("floor")


@login_required
def floor(request: HttpRequest, campaign_id: int) -> HttpResponse:
    User.objects.filter(pk=request.user.pk or 0).update(last_login=timezone.now())
    group = hub.group(campaign_id)
    assert group
    group.loop.call_soon_threadsafe(lambda: [each.tell(CONSTANT) for each in group.subscribers])
    return HttpResponse(status=204)


urlpatterns = [path("c/<int:campaign_id>/floor/", floor), *urls.urlpatterns]
