from django.urls import path

from play import views

urlpatterns = [
    path("", views.play, name="play"),
    path("screen/", views.screen, name="screen"),
]
