"""The page on which an importer says which seat is whose."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from archives import seating
from campaigns.access import GM, seated
from campaigns.forms import Form, NameField
from campaigns.live.pages import Notice
from campaigns.models import Seat
from campaigns.web.responses import posted, seated_page
from rules.errors import RuleError

NEW = "new"


class SeatForm(Form):
    name = NameField(label="Your name in a new seat", required=False)

    def __init__(self, data: Any, own: Seat) -> None:
        self.seats = {str(each.pk): each for each in seating.unclaimed(own.campaign)}
        name = own.name.casefold()
        namesakes = (pk for pk, each in self.seats.items() if each.name.casefold() == name)
        super().__init__(data, initial={"name": own.name, "seat": next(namesakes, NEW)})
        self.fields["seat"] = forms.ChoiceField(
            choices=[*self.seats.items(), (NEW, "A new seat")],
            widget=forms.RadioSelect,
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick a seat."),
        )


@seated(GM)
def choose_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seating.may_choose(seat):
        return redirect("table", seat.campaign_id)
    form = SeatForm(posted(request), seat)
    if form.is_valid():
        with form.refusals():
            if old := form.seats.get(form.cleaned_data["seat"]):
                seating.take_old_seat(seat, old)
            elif name := form.cleaned_data["name"]:
                seating.keep_new_seat(seat, name)
            else:
                raise RuleError("Type a name.", "name")
            return redirect("imported", seat.campaign_id)
    context = {
        "form": form,
        "choices": zip(form["seat"], [*form.seats.values(), None], strict=True),
    }
    return seated_page(request, seat, "archives/choose_seat.html", "table", context)


def notices(seat: Seat, section: str) -> Iterator[Notice]:
    """For an importer who has left that page. Play is spared the queries."""
    is_asked = seat.is_founder and section in ("table", "notes")
    if is_asked and seating.unclaimed(seat.campaign).exists() and seating.may_choose(seat):
        text = "Were you at this table before? Take your old seat, before you do anything else"
        yield Notice("choose-seat", text, reverse("choose_seat", args=[seat.campaign_id]))
