from django.urls import path

from characters.sixten.views.sheet_page import blank_sheet
from reference.sixten import views
from reference.sixten.house import views as house_views

ENTRY = "rules/house/<slug:house_list>/<slug:house_entry_id>/"

public_urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/dice/", views.roller, name="roller"),
    path("rules/blank-sheet/", blank_sheet, name="blank_sheet"),
]

urlpatterns = [
    path("rules/house/", house_views.house_rules, name="house_rules"),
    path("rules/house/option/", house_views.set_option, name="set_option"),
    path("rules/house/file/", house_views.download, name="download_house_rules"),
    path("rules/house/take/", house_views.take, name="take_house_rules"),
    path("rules/house/new/<slug:house_list>/", house_views.edit_entry, name="new_house_entry"),
    path(ENTRY, house_views.edit_entry, name="edit_house_entry"),
    path(f"{ENTRY}remove/", house_views.remove_entry, name="remove_house_entry"),
]
