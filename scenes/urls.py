from django.urls import include, path

from campaigns.web.routes import Routes, game_view
from scenes.views import bin, pictures, scenes, sessions
from scenes.views.grid import grid

one_scene = [
    path("rename/", scenes.rename_scene, name="rename_scene"),
    path("move/", scenes.move_scene, name="move_scene"),
    path("skip/", scenes.skip_scene, name="skip_scene"),
    path("duplicate/", scenes.duplicate_scene, name="duplicate_scene"),
    path("delete/", scenes.delete_scene, name="delete_scene"),
    path("restore/", scenes.restore_scene, name="restore_scene"),
    path("start/", scenes.start_scene, name="start_scene"),
    path("watch/", scenes.watch_scene, name="watch_scene"),
    path("cast/", scenes.add_to_cast, name="add_to_cast"),
    path("extras/", scenes.add_extras, name="add_extras"),
    path("pictures/", pictures.upload, name="add_picture"),
    path("pictures/<int:picture_id>.jpg", pictures.picture, name="scene_picture"),
]


one_appearance: Routes = [
    path("remove/", scenes.remove_from_cast, name="remove_from_cast"),
    path("mask/", scenes.mask, name="mask"),
    path("reveal/", scenes.reveal, name="reveal"),
    path("side/", scenes.take_side, name="take_side"),
]

one_session = [
    path("rename/", sessions.rename, name="rename_session"),
    path("delete/", sessions.delete, name="delete_session"),
    path("wrap-up/", sessions.wrap_up, name="wrap_up"),
    path("end/", sessions.end, name="end_session"),
    path("print/", sessions.printed, name="print_session"),
]

one_picture = [
    path("show/", pictures.switch, name="show_picture"),
    path("delete/", pictures.delete, name="delete_picture"),
    path("restore/", pictures.restore, name="restore_picture"),
]

one_character: Routes = [
    path("fate/", game_view(lambda game: game.meet_fate), name="meet_fate"),
    path("absent/", sessions.mark_absent, name="mark_absent"),
    path("restore/", scenes.restore_character, name="restore_character"),
]

urlpatterns = [
    path("scenes/", grid, name="scenes"),
    path("scenes/add/", scenes.add_scene, name="add_scene"),
    path("scenes/improvise/", scenes.improvise, name="improvise"),
    path("scenes/<int:scene_id>/", include(one_scene)),
    path("appearances/<int:appearance_id>/", include(one_appearance)),
    path("sessions/add/", sessions.add, name="add_session"),
    path("sessions/<int:session_id>/", include(one_session)),
    path("pictures/<int:illustration_id>/", include(one_picture)),
    path("characters/<int:character_id>/", include(one_character)),
    path("bin/empty/", bin.empty, name="empty_bin"),
]
