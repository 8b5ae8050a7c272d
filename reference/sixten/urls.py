from django.urls import path

from characters.sixten.views.sheet_page import blank_sheet
from reference.sixten import views

public_urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/dice/", views.roller, name="roller"),
    path("rules/blank-sheet/", blank_sheet, name="blank_sheet"),
]
