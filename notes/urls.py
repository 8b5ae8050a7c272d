from django.urls import path

from notes import views
from notes.taps import views as taps

urlpatterns = [
    path("notes/names/", views.link_names, name="link_names"),
    path("notes/<int:note_id>/share/", views.share, name="share_note"),
    path("notes/<int:note_id>/markdown/", views.markdown, name="note_markdown"),
    path("notes/<int:note_id>/history/", views.history, name="note_history"),
    path("notes/<int:note_id>/history/restore/", views.restore_version, name="restore_version"),
    path("notes/<int:note_id>/reveal/", taps.reveal, name="reveal_passage"),
    path("notes/<int:note_id>/reveal/back/", taps.take_back, name="hide_passage"),
    path("notes/<int:note_id>/tick/", taps.tick, name="tick_task"),
    path("notes/<int:note_id>/roll/", taps.roll_table, name="roll_table"),
    path("notes/roll/", taps.roll_dice, name="roll_text"),
    path("mentions/<slug:kind>/<int:target_id>/", views.mentions, name="mentions"),
    path("search/", views.find, name="search"),
]
