from django.urls import path

from reference.step.sharing import SHARING
from reference.step.views import house_tables, reference
from reference.views import download_view, take_view

public_urlpatterns = [
    path("rules/step/", reference.rules, name="step_rules"),
    path("rules/step/dice/", reference.roller, name="step_roller"),
    path("rules/step/blank-sheet/", reference.blank_sheet, name="step_blank_sheet"),
]

urlpatterns = [
    path("rules/blank-sheet/", reference.own_blank_sheet, name="own_blank_sheet"),
    path("rules/tables-file/", download_view(SHARING), name="save_house_tables"),
    path("rules/take-tables/", take_view(SHARING), name="take_house_tables"),
    path("rules/tables/<slug:table>/", house_tables.edit, name="house_table"),
]
