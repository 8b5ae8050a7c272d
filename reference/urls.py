from django.urls import path

from campaigns.games import by_game, only
from campaigns.models import Game
from characters.sixten.views import blank_sheet
from reference.sixten import views as sixten
from reference.step import editor
from reference.step import views as step

urlpatterns = [
    path("rules/", sixten.rules, name="rules"),
    path("rules/dice/", sixten.roller, name="roller"),
    path("rules/blank-sheet/", blank_sheet, name="blank_sheet"),
    path("rules/step/", step.rules, name="step_rules"),
    path("rules/step/dice/", step.roller, name="step_roller"),
    path("rules/step/blank-sheet/", step.blank_sheet, name="step_blank_sheet"),
    path("c/<int:campaign_id>/rules/", by_game(sixten.rules, step.rules), name="rules"),
    path("c/<int:campaign_id>/rules/dice/", by_game(sixten.roller, step.roller), name="roller"),
    only(
        Game.STEP,
        [
            path(
                "c/<int:campaign_id>/rules/blank-sheet/",
                step.own_blank_sheet,
                name="own_blank_sheet",
            ),
            path("c/<int:campaign_id>/rules/tables/<slug:table>/", editor.edit, name="house_table"),
        ],
    ),
]
