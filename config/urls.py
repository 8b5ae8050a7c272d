from django.urls import include, path

from campaigns import games
from campaigns.web.routes import Routes, only
from config import views

in_campaign: Routes = [
    *(only(game.key, game.routes) for game in games.installed.values()),
    path("", include("notes.urls")),
    path("", include("characters.urls")),
    path("", include("scenes.urls")),
    path("", include("encounters.urls")),
    path("", include("play.urls")),
    path("", include("abilities.urls")),
    path("", include("world.urls")),
    path("", include("world.pictures.urls")),
    path("", include("world.prep.urls")),
    path("", include("world.previews.urls")),
    path("", include("maps.urls")),
    path("", include("people.urls")),
    path("", include("loot.urls")),
    path("", include("showing.urls")),
    path("", include("whispers.urls")),
    path("", include("archives.vaults.urls")),
    path("", include("archives.take_home.urls")),
    path("", include("webhooks.urls")),
]

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("archives.urls")),
    path("", include("schedule.urls")),
    path("", include("api.urls")),
    path("", include("reference.urls")),
    path("c/<int:campaign_id>/", include(in_campaign)),
    *(route for game in games.installed.values() for route in game.public_routes),
]

handler403 = "campaigns.views.errors.forbidden"
handler404 = "campaigns.views.errors.not_found"
handler500 = "campaigns.views.errors.server_error"
