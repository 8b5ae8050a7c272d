from django.urls import include, path

from campaigns.web.routes import Routes
from characters.sixten.views import creation, memories, sheet_page

one_character = [
    path("adjust/", sheet_page.adjust, name="adjust"),
    path("points/", sheet_page.set_points, name="set_points"),
    path("rest/", sheet_page.place_rest, name="place_rest"),
    path("slots/", sheet_page.fill_slot, name="fill_slot"),
    path("slots/known/", sheet_page.reveal_hate, name="reveal_hate"),
    path("memories/", memories.pick, name="pick_memory"),
    path("memories/add/", memories.remember, name="remember"),
    path("shells/", sheet_page.shells, name="shells"),
    path("doses/", sheet_page.doses, name="doses"),
    path("items/", sheet_page.add_item, name="add_item"),
    path("items/drop/", sheet_page.drop_item, name="drop_item"),
    path("conditions/", sheet_page.add_condition, name="add_condition"),
    path("conditions/clear/", sheet_page.clear_condition, name="clear_condition"),
]

urlpatterns: Routes = [
    path("characters/new-pc/build/", creation.build_pc, name="build_pc"),
    path("characters/<int:character_id>/", include(one_character)),
]
