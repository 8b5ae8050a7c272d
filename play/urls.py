from django.urls import path

from campaigns.web.routes import game_view
from play import views

urlpatterns = [
    path("", views.play, name="play"),
    path("screen/", views.screen, name="screen"),
    path("call/", game_view(lambda game: game.call_page), name="call_page"),
    path("downtime/", game_view(lambda game: game.downtime), name="downtime"),
    path("downtime/xp/", views.award, name="award"),
]
