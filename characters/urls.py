from django.urls import include, path

from campaigns.models import Game
from campaigns.web.routes import Routes, by_game, only
from characters.sixten.views import creation, experience, sheet_page
from characters.step.views import creation as creation_views
from characters.step.views import sheet_page as sheet_page_views
from characters.views import characters, gm_notes, roster

on_sixten_sheet = [
    path("adjust/", sheet_page.adjust, name="adjust"),
    path("points/", sheet_page.set_points, name="set_points"),
    path("rest/", sheet_page.place_rest, name="place_rest"),
    path("slots/", sheet_page.fill_slot, name="fill_slot"),
    path("slots/known/", sheet_page.reveal_hate, name="reveal_hate"),
    path("shells/", sheet_page.shells, name="shells"),
    path("doses/", sheet_page.doses, name="doses"),
    path("items/", sheet_page.add_item, name="add_item"),
    path("items/drop/", sheet_page.drop_item, name="drop_item"),
    path("conditions/", sheet_page.add_condition, name="add_condition"),
    path("conditions/clear/", sheet_page.clear_condition, name="clear_condition"),
]

on_step_sheet = [
    path("wounds/", sheet_page_views.set_wounds, name="set_wounds"),
    path("things/", sheet_page_views.add, name="add_thing"),
    path("things/remove/", sheet_page_views.remove, name="remove_thing"),
]

one_character: Routes = [
    path("", by_game(sheet_page.sheet, sheet_page_views.sheet), name="character"),
    path("edit/", by_game(creation.edit, creation_views.edit), name="edit_character"),
    path("gm-notes/", gm_notes.edit, name="edit_gm_notes"),
    path("duplicate/", roster.duplicate, name="duplicate_character"),
    path("print/", by_game(sheet_page.printed, sheet_page_views.printed), name="print_character"),
    only(Game.SIXTEN, on_sixten_sheet),
    only(Game.STEP, on_step_sheet),
    path("xp/", by_game(experience.experience, sheet_page_views.experience), name="experience"),
    path("xp/buy/", by_game(experience.buy, sheet_page_views.buy), name="buy"),
    path("notes/", characters.save_sheet_note, name="jot"),
    path("portrait/", characters.set_portrait, name="set_portrait"),
    path("portrait/<int:picture_id>.jpg", characters.portrait, name="portrait"),
    path("take/", characters.take, name="take_character"),
    path("player/", characters.hand_to, name="hand_character"),
    path("lend/", characters.lend, name="lend_character"),
    path("delete/", characters.delete, name="delete_character"),
]

urlpatterns = [
    path("sheet/", characters.own_sheet, name="own_sheet"),
    path("characters/", roster.roster, name="characters"),
    path(
        "characters/new-pc/", by_game(creation.choose_origins, creation_views.new_pc), name="new_pc"
    ),
    only(Game.SIXTEN, [path("characters/new-pc/build/", creation.build_pc, name="build_pc")]),
    path("characters/new-gmc/", by_game(creation.new_gmc, creation_views.new_gmc), name="new_gmc"),
    path("characters/library/", roster.library, name="library"),
    path("characters/import/", roster.import_csv, name="import_gmcs"),
    path("characters/gmcs.csv", roster.export_csv, name="export_gmcs"),
    path("characters/<int:character_id>/", include(one_character)),
    path(
        "ledger/<int:line_id>/take-back/",
        by_game(experience.take_back, sheet_page_views.take_back),
        name="take_back",
    ),
]
