from django.urls import include, path

from characters import views
from characters.sixten import creating
from characters.sixten import views as sixten

one_character = [
    path("", sixten.sheet, name="character"),
    path("edit/", creating.edit, name="edit_character"),
    path("adjust/", sixten.adjust, name="adjust"),
    path("slots/", sixten.fill_slot, name="fill_slot"),
    path("take/", views.take, name="take_character"),
    path("player/", views.hand_to, name="hand_character"),
    path("delete/", views.delete, name="delete_character"),
]

urlpatterns = [
    path("sheet/", views.own_sheet, name="own_sheet"),
    path("characters/", sixten.roster, name="characters"),
    path("characters/new-pc/", creating.choose_origins, name="new_pc"),
    path("characters/new-pc/finish/", creating.finish_pc, name="finish_pc"),
    path("characters/new-gmc/", creating.new_gmc, name="new_gmc"),
    path("characters/<int:character_id>/", include(one_character)),
]
