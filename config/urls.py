from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("archives.urls")),
    path("", include("reference.urls")),
    path("c/<int:campaign_id>/", include("notes.urls")),
    path("c/<int:campaign_id>/", include("characters.urls")),
    path("c/<int:campaign_id>/", include("scenes.urls")),
    path("c/<int:campaign_id>/", include("encounters.urls")),
    path("c/<int:campaign_id>/", include("play.urls")),
]

handler403 = "campaigns.views.errors.forbidden"
