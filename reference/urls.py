from django.urls import path

from characters.sixten.views import blank_sheet
from reference import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/dice/", views.roller, name="roller"),
    path("rules/blank-sheet/", blank_sheet, name="blank_sheet"),
    path("c/<int:campaign_id>/rules/", views.rules, name="rules"),
    path("c/<int:campaign_id>/rules/dice/", views.roller, name="roller"),
]
