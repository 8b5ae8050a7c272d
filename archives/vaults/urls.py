from django.urls import include, path

from archives.vaults import views

# `config.asgi` knows them by this prefix, as slow.
imports = [
    path("", views.start, name="import_notes"),
    path("uploads/<slug:upload>/", views.preview_page, name="preview_vault"),
    path("uploads/<slug:upload>/run/", views.run, name="import_vault"),
    path("uploads/<slug:upload>/discard/", views.discard, name="discard_vault"),
    path("<int:vault_import_id>/", views.report, name="vault_report"),
    path("<int:vault_import_id>/take-back/", views.take_back, name="take_back_vault"),
]

urlpatterns = [path("notes/import/", include(imports))]
