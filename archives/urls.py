from django.urls import include, path

from archives.views import account, campaigns, characters, put_away, seating

in_campaign = [
    path("export/", campaigns.export, name="export_campaign"),
    path("imported/", campaigns.imported, name="imported"),
    path("imported/seat/", seating.choose_seat, name="choose_seat"),
    path("notes/export/", campaigns.export_notes, name="export_notes"),
    path(
        "characters/<int:character_id>/download/",
        characters.download_character,
        name="download_character",
    ),
    path("characters/bring/", characters.applications, name="applications"),
    path("characters/bring/send/", characters.apply, name="apply"),
    path("applications/<int:application_id>/", characters.answer, name="answer_application"),
]

urlpatterns = [
    path("sample/", campaigns.add_sample, name="add_sample"),
    path("import/", campaigns.import_campaign, name="import_campaign"),
    path("backup/", campaigns.download_backup, name="download_backup"),
    path("seats/<int:seat_id>/export/", put_away.export, name="export_put_away"),
    path("seats/<int:seat_id>/erase/", put_away.erase, name="erase_campaign"),
    path("account/delete/", account.page, name="delete_account"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
