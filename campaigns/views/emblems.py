from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.emblems.designs import Design, Outline
from campaigns.emblems.drawing import draw

MONTH = 30 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=MONTH, immutable=True)
def emblem(request: HttpRequest, outline: str, design: str) -> HttpResponse:
    """Anyone may have it, since the address says all that is in it."""
    found = Design.read(design)
    if found is None or outline not in list(Outline):
        raise Http404
    return HttpResponse(draw(Outline(outline), found), content_type="image/svg+xml")
