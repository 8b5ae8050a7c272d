from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from archives.samples import SAMPLES
from campaigns.models import Game
from campaigns.views.home import gm_account


@require_POST
def add_sample(request: HttpRequest) -> HttpResponse:
    game = Game.STEP if request.POST.get("game") == Game.STEP else Game.SIXTEN
    return redirect(SAMPLES[game](gm_account(request)))
