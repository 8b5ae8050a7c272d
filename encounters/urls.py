from django.urls import URLPattern, URLResolver, include, path

from encounters import views
from encounters.sixten import views as sixten

one_fighter = [
    path("aim/", sixten.aim, name="aim"),
    path("stand-in/", sixten.stand_in, name="stand_in"),
    path("gift/", sixten.ready_gift, name="ready_gift"),
    path("roll/", sixten.roll, name="roll"),
    path("real-dice/", sixten.real_dice, name="real_dice"),
    path("faces/", sixten.correct_faces, name="correct_faces"),
    path("sets/", sixten.take_sets, name="take_sets"),
    path("pair/", sixten.pair_dice, name="pair_dice"),
    path("use/", sixten.plan_use, name="plan_use"),
    path("lock/", sixten.lock, name="lock"),
    path("unlock/", sixten.unlock, name="unlock"),
    path("acts/<int:act_id>/", sixten.change_use, name="change_use"),
]

one_round: list[URLPattern | URLResolver] = [
    path("defaults/", sixten.play_defaults, name="play_defaults"),
    path("count/", sixten.count_on, name="count_on"),
    path("next/", sixten.next_round, name="next_round"),
    path("fighters/<int:character_id>/", include(one_fighter)),
]

urlpatterns = [
    path("scenes/<int:scene_id>/encounter/", views.start_encounter, name="start_encounter"),
    path("scenes/<int:scene_id>/end/", views.end_scene, name="end_scene"),
    path("encounters/<int:encounter_id>/end/", views.end_encounter, name="end_encounter"),
    path("rounds/<int:round_id>/", include(one_round)),
]
