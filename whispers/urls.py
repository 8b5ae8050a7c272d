from django.urls import path

from campaigns.web.routes import Routes
from whispers import views

urlpatterns: Routes = [
    path("note-or-whisper/", views.note_or_whisper, name="note_or_whisper"),
    path("whispers/", views.whispers, name="whispers"),
    path("whispers/to-gm/", views.to_gm, name="whisper_to_gm"),
    path("whispers/<int:seat_id>/reply/", views.reply, name="reply_to_whisper"),
    path("whispers/<int:seat_id>/seen/", views.mark_seen, name="see_whisper"),
    path("whispers/<int:seat_id>/dismiss/", views.dismiss, name="dismiss_whisper"),
    path("whispers/<int:seat_id>/take-back/", views.take_back, name="take_back_whisper"),
]
