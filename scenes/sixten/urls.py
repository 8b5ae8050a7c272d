from django.urls import include, path

from campaigns.web.routes import Routes
from scenes.sixten import views

one_appearance = [
    path("pin/", views.pin, name="pin"),
    path("pull/", views.pull, name="pull"),
    path("bystander/", views.set_bystander, name="set_bystander"),
    path("waiver/", views.set_waiver, name="set_waiver"),
    path("plan-mood/", views.plan_mood, name="plan_mood"),
    path("choose-mood/", views.choose_mood, name="choose_mood"),
    path("decline-rhapsody/", views.decline_rhapsody, name="decline_rhapsody"),
    path("situation/", views.switch_situation, name="switch_situation"),
]

urlpatterns: Routes = [
    path("scenes/deal/", views.deal_profiles, name="deal_profiles"),
    path("appearances/<int:appearance_id>/", include(one_appearance)),
    path("characters/<int:character_id>/mood/", views.force_mood, name="force_mood"),
]
