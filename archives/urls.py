from django.urls import path

from archives import views

urlpatterns = [path("sample/", views.add_sample, name="add_sample")]
