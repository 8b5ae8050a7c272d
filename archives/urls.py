from django.urls import include, path

from archives import leaving, views

in_campaign = [
    path("export/", views.export, name="export_campaign"),
    path("imported/", views.imported, name="imported"),
    path("notes/export/", views.export_notes, name="export_notes"),
    path(
        "characters/<int:character_id>/download/",
        views.download_character,
        name="download_character",
    ),
    path("characters/bring/", views.applications, name="applications"),
    path("characters/bring/send/", views.apply, name="apply"),
    path("applications/<int:application_id>/", views.answer, name="answer_application"),
]

urlpatterns = [
    path("sample/", views.add_sample, name="add_sample"),
    path("import/", views.import_campaign, name="import_campaign"),
    path("backup/", views.download_backup, name="download_backup"),
    path("account/delete/", leaving.page, name="delete_account"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
