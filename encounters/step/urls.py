from django.urls import include, path

from campaigns.web.routes import Routes
from encounters.step import views

one_combat = [
    path("push/", views.push, name="push_combat"),
    path("stray/", views.stray, name="stray_miss"),
    path("settings/", views.configure, name="configure_combat"),
    path("fighters/<int:character_id>/declare/", views.declare, name="declare_deed"),
    path("fighters/<int:character_id>/act/", views.act, name="act"),
    path("fighters/<int:character_id>/defend/", views.defend, name="defend"),
    path("fighters/<int:character_id>/roll/", views.roll, name="roll_in_combat"),
    path("fighters/<int:character_id>/exposure/", views.expose, name="expose"),
    path("fighters/<int:character_id>/run-on/", views.run_on, name="run_on"),
    path("fighters/<int:character_id>/pairing/", views.pair, name="pair_attack"),
]

urlpatterns: Routes = [
    path("combats/<int:clash_id>/", include(one_combat)),
    path("characters/<int:character_id>/lose-aim/", views.break_aim, name="break_aim"),
]
