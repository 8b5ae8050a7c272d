"""What a founder can do with a campaign that is put away, besides bringing it back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from archives import erasing, pictures
from archives.views.campaigns import archive_download
from campaigns.models import Seat
from characters.models import Character
from notes import access as notes_access
from rules.errors import RuleError
from rules.wording import counted, listed
from scenes.models import Scene


def _founder(request: HttpRequest, seat_id: int) -> Seat:
    seats = Seat.reachable().select_related("campaign")
    seat = get_object_or_404(seats, pk=seat_id, user=request.user.pk)
    if not seat.is_founder:
        raise PermissionDenied("Only the campaign’s founder can do that.")
    return seat


@login_required
@require_safe
def export(request: HttpRequest, seat_id: int) -> HttpResponseBase:
    return archive_download(request, _founder(request, seat_id).campaign)


@login_required
@never_cache
def erase(request: HttpRequest, seat_id: int) -> HttpResponse:
    if not Seat.objects.filter(pk=seat_id).exists():  # as in a second tab
        messages.info(request, "That campaign is no longer there.")
        return redirect("home")
    seat = _founder(request, seat_id)
    campaign = seat.campaign
    if request.method == "POST":
        try:
            erasing.erase_put_away(seat, request.POST.get("put_away_at", ""))
            messages.success(request, f"{campaign} is deleted for good.")
        except RuleError as error:
            messages.error(request, str(error))
        return redirect("home")
    if not campaign.deleted_at:
        messages.info(request, f"{campaign} is not put away, so it cannot be deleted.")
        return redirect("home")
    return render(request, "archives/erase_campaign.html", _what_goes(seat))


def _what_goes(seat: Seat) -> dict[str, object]:
    """The players' private notes are not the founder's to count."""
    campaign = seat.campaign
    found = (
        counted(Character.objects.filter(campaign=campaign, is_gmc=True).count(), "GMC"),
        counted(Scene.objects.filter(campaign=campaign).count(), "scene"),
        counted(notes_access.titled(seat).count(), "note"),
    )
    return {
        "founder": seat,
        "campaign": campaign,
        "found": listed(found),
        "pcs": listed(erasing.pcs_with_owners(campaign)),
        "others": listed(each.name for each in Seat.people(campaign).exclude(pk=seat.pk)),
        "pictures": pictures.in_use(campaign.pk).aggregate(
            number=Count("pk"), room=Sum(Length("jpeg"))
        ),
    }
