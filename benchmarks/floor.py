"""The least that any live page could do for a tap: write one row, and push a constant."""

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.live.hub import hub
from campaigns.live.stream_group import event
from campaigns.models import Campaign
from config import urls

CONSTANT = event("floor")


@login_required
def floor(request: HttpRequest, campaign_id: int) -> HttpResponse:
    Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
    room = hub.group(campaign_id)
    assert room
    room.loop.call_soon_threadsafe(lambda: [each.tell(CONSTANT) for each in room.viewers])
    return HttpResponse(status=204)


urlpatterns = [path("floor/<int:campaign_id>/", floor), *urls.urlpatterns]
