from django.urls import path

from abilities import views

urlpatterns = [
    path("characters/<int:character_id>/ability/", views.edit, name="edit_ability"),
    path("characters/<int:character_id>/ability/remove/", views.remove, name="remove_ability"),
    path("characters/<int:character_id>/ability/use/", views.use, name="use_ability"),
    path("reminders/apply/", views.apply, name="apply_reminders"),
    path("reminders/skip/", views.skip, name="skip_reminders"),
]
