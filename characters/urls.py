from django.urls import include, path

from campaigns.games import Routes, by_game, only
from campaigns.models import Game
from characters import prose, roster, views
from characters.sixten import creating, xp_views
from characters.sixten import views as sixten
from characters.step import creating as step_creating
from characters.step import views as step

on_sixten_sheet = [
    path("adjust/", sixten.adjust, name="adjust"),
    path("points/", sixten.set_points, name="set_points"),
    path("rest/", sixten.place_rest, name="place_rest"),
    path("slots/", sixten.fill_slot, name="fill_slot"),
    path("slots/known/", sixten.reveal_hate, name="reveal_hate"),
    path("shells/", sixten.shells, name="shells"),
    path("doses/", sixten.doses, name="doses"),
    path("items/", sixten.add_item, name="add_item"),
    path("items/drop/", sixten.drop_item, name="drop_item"),
    path("conditions/", sixten.add_condition, name="add_condition"),
    path("conditions/clear/", sixten.clear_condition, name="clear_condition"),
]

on_step_sheet = [
    path("wounds/", step.set_wounds, name="set_wounds"),
    path("things/", step.add, name="add_thing"),
    path("things/remove/", step.remove, name="remove_thing"),
]

one_character: Routes = [
    path("", by_game(sixten.sheet, step.sheet), name="character"),
    path("edit/", by_game(creating.edit, step_creating.edit), name="edit_character"),
    path("gm-notes/", prose.edit, name="edit_gm_notes"),
    path("duplicate/", roster.duplicate, name="duplicate_character"),
    path("print/", by_game(sixten.printed, step.printed), name="print_character"),
    only(Game.SIXTEN, on_sixten_sheet),
    only(Game.STEP, on_step_sheet),
    path("xp/", by_game(xp_views.experience, step.experience), name="experience"),
    path("xp/buy/", by_game(xp_views.buy, step.buy), name="buy"),
    path("notes/", views.jot, name="jot"),
    path("portrait/", views.set_portrait, name="set_portrait"),
    path("portrait/<int:picture_id>.jpg", views.portrait, name="portrait"),
    path("take/", views.take, name="take_character"),
    path("player/", views.hand_to, name="hand_character"),
    path("lend/", views.lend, name="lend_character"),
    path("delete/", views.delete, name="delete_character"),
]

urlpatterns = [
    path("sheet/", views.own_sheet, name="own_sheet"),
    path("characters/", roster.roster, name="characters"),
    path(
        "characters/new-pc/", by_game(creating.choose_origins, step_creating.new_pc), name="new_pc"
    ),
    only(Game.SIXTEN, [path("characters/new-pc/build/", creating.build_pc, name="build_pc")]),
    path("characters/new-gmc/", by_game(creating.new_gmc, step_creating.new_gmc), name="new_gmc"),
    path("characters/library/", roster.library, name="library"),
    path("characters/import/", roster.import_csv, name="import_gmcs"),
    path("characters/gmcs.csv", roster.export_csv, name="export_gmcs"),
    path("characters/<int:character_id>/", include(one_character)),
    path(
        "ledger/<int:line_id>/take-back/",
        by_game(xp_views.take_back, step.take_back),
        name="take_back",
    ),
]
