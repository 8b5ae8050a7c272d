from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from api import actions
from api.models import Reach, Token
from campaigns.access import PEOPLE, seated
from campaigns.forms import Form, NameField
from campaigns.models import Seat
from campaigns.web import addresses, once
from campaigns.web.responses import action, posted, seated_page

HINTS = {
    Reach.READ: "Everything on your own pages.",
    Reach.WRITE: "It can also write, roll and change thresholds, in your name.",
    Reach.SCREEN: "What the TV shows, and no more. For a stream overlay.",
}


class TokenForm(Form):
    name = NameField(
        label="What it is for",
        error_messages={"required": "Say what it is for, such as “Overlay”."},
    )
    reach = forms.TypedChoiceField(
        choices=Reach, coerce=Reach, initial=Reach.READ, widget=forms.RadioSelect
    )


@seated(PEOPLE)
@never_cache
def tokens(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Not live, since a new token is on no page but the answer to its form."""
    form = TokenForm(posted(request))
    secret = ""
    if form.is_valid():
        with form.refusals():
            secret = actions.make(seat, **form.cleaned_data, key=request.POST.get(once.FIELD, ""))
            form = TokenForm()
    context = {
        "form": form,
        "reaches": zip(form["reach"], HINTS.values(), strict=True),
        "secret": secret,
        "tokens": [] if seat.previewed else Token.of(seat.pk),
        "api": addresses.origin_for_later(request) + "/api/v1/",
    }
    return seated_page(request, seat, "api/tokens.html", "table", context)


@action(PEOPLE)
def revoke(request: HttpRequest, seat: Seat, token_id: int) -> HttpResponse:
    actions.revoke(seat, get_object_or_404(Token, seat=seat, pk=token_id))
    return HttpResponseClientRedirect(reverse("api_tokens", args=[seat.campaign_id]))
