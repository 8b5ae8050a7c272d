from django.urls import include, path

from scenes import views
from scenes.sixten import views as sixten
from scenes.sixten.grid import grid

one_scene = [
    path("rename/", views.rename_scene, name="rename_scene"),
    path("move/", views.move_scene, name="move_scene"),
    path("delete/", views.delete_scene, name="delete_scene"),
    path("start/", views.start_scene, name="start_scene"),
    path("watch/", views.watch_scene, name="watch_scene"),
    path("extras/", sixten.add_extras, name="add_extras"),
    path("picture/", views.set_picture, name="set_scene_picture"),
    path("picture/<int:picture_id>.jpg", views.picture, name="scene_picture"),
    path("cast/", views.add_to_cast, name="add_to_cast"),
]

one_appearance = [
    path("remove/", views.remove_from_cast, name="remove_from_cast"),
    path("mask/", views.mask, name="mask"),
    path("reveal/", views.reveal, name="reveal"),
    path("side/", sixten.take_side, name="take_side"),
    path("pin/", sixten.pin, name="pin"),
    path("bystander/", sixten.set_bystander, name="set_bystander"),
    path("waiver/", sixten.set_waiver, name="set_waiver"),
    path("plan-mood/", sixten.plan_mood, name="plan_mood"),
    path("choose-mood/", sixten.choose_mood, name="choose_mood"),
    path("decline-rhapsody/", sixten.decline_rhapsody, name="decline_rhapsody"),
    path("situation/", sixten.switch_situation, name="switch_situation"),
]

urlpatterns = [
    path("scenes/", grid, name="scenes"),
    path("scenes/add/", views.add_scene, name="add_scene"),
    path("scenes/deal/", sixten.deal_profiles, name="deal_profiles"),
    path("scenes/<int:scene_id>/", include(one_scene)),
    path("appearances/<int:appearance_id>/", include(one_appearance)),
    path("characters/<int:character_id>/mood/", sixten.force_mood, name="force_mood"),
    path("characters/<int:character_id>/fate/", sixten.meet_fate, name="meet_fate"),
]
