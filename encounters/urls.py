from django.urls import path

from campaigns.web.routes import game_view
from encounters import views
from encounters.forecast import views as forecast

urlpatterns = [
    path(
        "scenes/<int:scene_id>/encounter/",
        game_view(lambda game: game.start_encounter),
        name="start_encounter",
    ),
    path("scenes/<int:scene_id>/end/", views.end_scene, name="end_scene"),
    path("scenes/<int:scene_id>/move-on/", views.move_on, name="move_on"),
    path("scenes/<int:scene_id>/then-improvise/", views.improvise_next, name="improvise_next"),
    path("scenes/<int:scene_id>/forecast/", forecast.page, name="forecast"),
    path("scenes/<int:scene_id>/forecast/more/", forecast.more, name="forecast_more"),
    path("encounters/<int:encounter_id>/end/", views.end_encounter, name="end_encounter"),
    path("encounters/<int:encounter_id>/pause/", views.pause, name="pause"),
]
