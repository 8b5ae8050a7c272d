from django.urls import path

from campaigns.models import Game
from campaigns.web.routes import by_game, only
from characters.sixten.views.sheet_page import blank_sheet
from reference.sixten import views as sixten
from reference.step.views import house_tables, reference

urlpatterns = [
    path("rules/", sixten.rules, name="rules"),
    path("rules/dice/", sixten.roller, name="roller"),
    path("rules/blank-sheet/", blank_sheet, name="blank_sheet"),
    path("rules/step/", reference.rules, name="step_rules"),
    path("rules/step/dice/", reference.roller, name="step_roller"),
    path("rules/step/blank-sheet/", reference.blank_sheet, name="step_blank_sheet"),
    path("c/<int:campaign_id>/rules/", by_game(sixten.rules, reference.rules), name="rules"),
    path(
        "c/<int:campaign_id>/rules/dice/", by_game(sixten.roller, reference.roller), name="roller"
    ),
    only(
        Game.STEP,
        [
            path(
                "c/<int:campaign_id>/rules/blank-sheet/",
                reference.own_blank_sheet,
                name="own_blank_sheet",
            ),
            path(
                "c/<int:campaign_id>/rules/tables/<slug:table>/",
                house_tables.edit,
                name="house_table",
            ),
        ],
    ),
]
