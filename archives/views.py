from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from archives import sample
from campaigns.views.home import gm_account


@require_POST
def add_sample(request: HttpRequest) -> HttpResponse:
    return redirect(sample.add_sample(gm_account(request)))
