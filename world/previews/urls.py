from django.urls import path

from world.previews import views

urlpatterns = [
    path("previews/text/", views.text, name="preview_text"),
    path("previews/<slug:kind>/<int:target_id>/", views.link, name="preview_link"),
]
