from django.urls import path

from archives.take_home import views

urlpatterns = [path("take-home/", views.take_home, name="take_home")]
