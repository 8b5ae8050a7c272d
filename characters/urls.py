from django.urls import include, path

from campaigns.web.routes import Routes, game_view
from characters.views import characters, emblems, gm_notes, import_export, roster

one_character: Routes = [
    path("", game_view(lambda game: game.sheet), name="character"),
    path("edit/", game_view(lambda game: game.edit_character), name="edit_character"),
    path("gm-notes/", gm_notes.edit, name="edit_gm_notes"),
    path("duplicate/", import_export.duplicate, name="duplicate_character"),
    path("print/", game_view(lambda game: game.print_character), name="print_character"),
    path("xp/", game_view(lambda game: game.experience), name="experience"),
    path("xp/buy/", game_view(lambda game: game.buy), name="buy"),
    path("notes/", characters.save_sheet_note, name="jot"),
    path("portrait/", characters.set_portrait, name="set_portrait"),
    path("portrait/<int:picture_id>.jpg", characters.portrait, name="portrait"),
    path("emblem/", emblems.set_emblem, name="set_emblem"),
    path("take/", characters.take, name="take_character"),
    path("player/", characters.hand_to, name="hand_character"),
    path("lend/", characters.lend, name="lend_character"),
    path("delete/", characters.delete, name="delete_character"),
]

urlpatterns = [
    path("sheet/", characters.own_sheet, name="own_sheet"),
    path("characters/", roster.roster, name="characters"),
    path("characters/new-pc/", game_view(lambda game: game.new_pc), name="new_pc"),
    path("characters/new-gmc/", game_view(lambda game: game.new_gmc), name="new_gmc"),
    path("characters/library/", import_export.library, name="library"),
    path("characters/import/", import_export.import_csv, name="import_gmcs"),
    path("characters/gmcs.csv", import_export.export_csv, name="export_gmcs"),
    path("characters/<int:character_id>/", include(one_character)),
    path(
        "ledger/<int:line_id>/take-back/",
        game_view(lambda game: game.take_back),
        name="take_back",
    ),
]
