from django.urls import path

from notes.pictures.sizes import Size
from world.pictures import views

urlpatterns = [
    path("pictures/", views.library, name="pictures"),
    path("pictures/upload/", views.upload, name="upload_to_library"),
    path("pictures/choices/", views.choices, name="picture_choices"),
    path("images/<int:picture_id>/large/", views.picture, {"size": Size.LARGE}, "picture"),
    path("images/<int:picture_id>/small/", views.picture, {"size": Size.SMALL}, "small_picture"),
    path("images/<int:picture_id>/full/", views.picture, {"size": Size.FULL}, "full_picture"),
    path("images/<int:picture_id>/rename/", views.rename, name="rename_image"),
    path("images/<int:picture_id>/delete/", views.delete, name="delete_image"),
    path("images/<int:picture_id>/restore/", views.restore, name="restore_image"),
]
