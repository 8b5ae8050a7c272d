from django.urls import path

from campaigns.web.routes import Routes
from play.sixten.views import clock

urlpatterns: Routes = [
    path("characters/<int:character_id>/conditions/due/", clock.settle_stage, name="settle_stage"),
    path("characters/<int:character_id>/load/", clock.set_load, name="set_load"),
    path("appearances/<int:appearance_id>/gets-up/", clock.let_get_up, name="let_get_up"),
]
