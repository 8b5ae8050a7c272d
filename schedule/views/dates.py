"""Setting a date, and answering it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, number_in, posted, seated_page
from rules.wording import listed
from scenes.actions import attendance
from scenes.models import GameSession
from schedule import actions, next_game
from schedule.forms import DateForm, ReplyForm, to_begin_with


@seated(GM)
@never_cache
def set_date(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Of the `?session=`, or else of the next game."""
    pk = number_in(request, "session")
    named = access.get(seat, GameSession, pk) if pk else None
    session = named or next_game.to_be_dated(seat.campaign)
    form = DateForm(posted(request), to_begin_with(seat.campaign, session))
    if form.is_valid():
        with form.refusals():
            try:
                cleared = actions.set_date(seat, named, form.date, form.cleaned_data["seen"])
            except actions.DateChanged as changed:
                form.data["seen"] = changed.stamp  # type: ignore[index]
                raise
            again = " The answers were for another day, so all are asked again." if cleared else ""
            messages.success(request, f"The date is set.{again}")
            return redirect("campaign_home", seat.campaign_id)
    context = {"form": form, "session": session}
    return seated_page(request, seat, "schedule/date.html", "home", context)


@action(GM)
def clear_date(request: HttpRequest, seat: Seat, session_id: int) -> HttpResponse:
    actions.clear_date(seat, access.get(seat, GameSession, session_id))
    return HttpResponseClientRedirect(reverse("campaign_home", args=[seat.campaign_id]))


def dated_session(seat: Seat, session_id: int) -> GameSession:
    dated = GameSession.objects.filter(campaign=seat.campaign_id, starts_at__isnull=False)
    return get_object_or_404(dated, pk=session_id)


@action(PEOPLE)
def reply(request: HttpRequest, seat: Seat, session_id: int) -> None:
    actions.reply(seat, dated_session(seat, session_id), **cleaned(ReplyForm(request.POST)))


@action(GM)
def take_up_play(request: HttpRequest, seat: Seat) -> str | None:
    absent = attendance.take_up_play(seat)
    return f"Marked absent, as their players said: {listed(map(str, absent))}." if absent else None
