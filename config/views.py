"""What machines ask for, rather than people."""

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static

from campaigns.database import condition


def healthz(request: HttpRequest) -> HttpResponse:
    if condition.damage:
        return HttpResponse("the database is damaged", content_type="text/plain", status=503)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


def manifest(request: HttpRequest) -> JsonResponse:
    """Not `standalone`: on an iPhone that has its own cookies, so a guest would lose the seat."""
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    described = {
        "name": "Countup",
        "start_url": "/",
        "display": "browser",
        "background_color": "#11171d",
        "theme_color": "#11171d",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
