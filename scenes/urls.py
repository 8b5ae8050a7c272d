from django.urls import include, path

from campaigns.games import Routes, by_game, only
from campaigns.models import Game
from scenes import pages, pictures, session_views, views
from scenes.grid import grid
from scenes.sixten import views as sixten
from scenes.step import views as step

one_scene = [
    path("", pages.scene_page, name="scene"),
    path("edit/", pages.edit, name="edit_scene"),
    path("rename/", views.rename_scene, name="rename_scene"),
    path("move/", views.move_scene, name="move_scene"),
    path("skip/", views.skip_scene, name="skip_scene"),
    path("duplicate/", views.duplicate_scene, name="duplicate_scene"),
    path("delete/", views.delete_scene, name="delete_scene"),
    path("restore/", views.restore_scene, name="restore_scene"),
    path("start/", views.start_scene, name="start_scene"),
    path("watch/", views.watch_scene, name="watch_scene"),
    path("cast/", views.add_to_cast, name="add_to_cast"),
    path("extras/", views.add_extras, name="add_extras"),
    path("pictures/", pictures.upload, name="add_picture"),
    path("pictures/<int:picture_id>.jpg", pictures.picture, name="scene_picture"),
]

moods_and_profiles = [
    path("pin/", sixten.pin, name="pin"),
    path("pull/", sixten.pull, name="pull"),
    path("bystander/", sixten.set_bystander, name="set_bystander"),
    path("waiver/", sixten.set_waiver, name="set_waiver"),
    path("plan-mood/", sixten.plan_mood, name="plan_mood"),
    path("choose-mood/", sixten.choose_mood, name="choose_mood"),
    path("decline-rhapsody/", sixten.decline_rhapsody, name="decline_rhapsody"),
    path("situation/", sixten.switch_situation, name="switch_situation"),
]

one_appearance: Routes = [
    path("remove/", views.remove_from_cast, name="remove_from_cast"),
    path("mask/", views.mask, name="mask"),
    path("reveal/", views.reveal, name="reveal"),
    path("side/", views.take_side, name="take_side"),
    only(Game.SIXTEN, moods_and_profiles),
]

one_session = [
    path("rename/", session_views.rename, name="rename_session"),
    path("delete/", session_views.delete, name="delete_session"),
    path("wrap-up/", session_views.wrap_up, name="wrap_up"),
    path("end/", session_views.end, name="end_session"),
    path("print/", session_views.printed, name="print_session"),
]

one_picture = [
    path("show/", pictures.switch, name="show_picture"),
    path("delete/", pictures.delete, name="delete_picture"),
    path("restore/", pictures.restore, name="restore_picture"),
]

one_character: Routes = [
    only(Game.SIXTEN, [path("mood/", sixten.force_mood, name="force_mood")]),
    path("fate/", by_game(sixten.meet_fate, step.meet_fate), name="meet_fate"),
    path("absent/", session_views.mark_absent, name="mark_absent"),
    path("restore/", views.restore_character, name="restore_character"),
]

urlpatterns = [
    path("scenes/", grid, name="scenes"),
    path("scenes/add/", views.add_scene, name="add_scene"),
    path("scenes/improvise/", views.improvise, name="improvise"),
    only(Game.SIXTEN, [path("scenes/deal/", sixten.deal_profiles, name="deal_profiles")]),
    path("scenes/<int:scene_id>/", include(one_scene)),
    path("appearances/<int:appearance_id>/", include(one_appearance)),
    path("sessions/add/", session_views.add, name="add_session"),
    path("sessions/<int:session_id>/", include(one_session)),
    path("pictures/<int:illustration_id>/", include(one_picture)),
    path("characters/<int:character_id>/", include(one_character)),
    path("bin/", pages.bin_page, name="bin"),
]
