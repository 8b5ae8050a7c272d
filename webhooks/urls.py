from django.urls import path

from webhooks import views

urlpatterns = [
    path("table/webhooks/", views.webhooks, name="webhooks"),
    path("table/webhooks/add/", views.add, name="add_webhook"),
    path("table/webhooks/<int:webhook_id>/choose/", views.choose, name="choose_for_webhook"),
    path("table/webhooks/<int:webhook_id>/test/", views.send_test, name="test_webhook"),
    path("table/webhooks/<int:webhook_id>/remove/", views.remove, name="remove_webhook"),
]
