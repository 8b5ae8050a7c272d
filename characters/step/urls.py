from django.urls import include, path

from characters.step.views import sheet_page

one_character = [
    path("things/", sheet_page.add, name="add_thing"),
    path("things/remove/", sheet_page.remove, name="remove_thing"),
]

urlpatterns = [path("characters/<int:character_id>/", include(one_character))]
