from django.urls import include, path

from campaigns.web.routes import Routes
from maps import views

one_map = [
    path("", views.map_page, name="map"),
    path("picture/", views.set_map, name="set_map"),
    path("new-pin/", views.new_pin_card, name="new_pin"),
    path("targets/", views.find_targets, name="pin_targets"),
    path("pins/", views.add_pin, name="add_pin"),
    path("party/", views.place_party, name="place_party"),
]

one_pin = [
    path("", views.pin_card, name="pin_card"),
    path("move/", views.move_pin, name="move_pin"),
    path("label/", views.label_pin, name="label_pin"),
    path("target/", views.link_pin, name="link_pin"),
    path("secret/", views.hide_pin, name="hide_pin"),
    path("remove/", views.remove_pin, name="remove_pin"),
]

urlpatterns: Routes = [
    path("maps/<int:note_id>/", include(one_map)),
    path("pins/<int:pin_id>/", include(one_pin)),
]
