from django.urls import path

from archives.vaults import views

urlpatterns = [
    path("notes/import/", views.start, name="import_notes"),
]
