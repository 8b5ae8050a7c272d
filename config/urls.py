from django.urls import include, path

from config import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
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
