from django.urls import path

from campaigns.web.routes import game_view
from play import views
from play.clock import views as clock
from play.home import views as home

urlpatterns = [
    path("", views.play, name="play"),
    path("home/", home.home, name="campaign_home"),
    path("screen/", views.screen, name="screen"),
    path("call/", game_view(lambda game: game.call_page), name="call_page"),
    path("downtime/", game_view(lambda game: game.downtime), name="downtime"),
    path("downtime/xp/", views.award, name="award"),
    path("clock/", clock.clock_page, name="clock_page"),
    path("clock/pass/", clock.pass_span, name="pass_span"),
    path("clock/night/", clock.pass_night, name="pass_night"),
    path("clock/offers/<int:report_id>/pass/", clock.pass_reported, name="pass_reported"),
    path("clock/offers/<int:report_id>/decline/", clock.decline_reported, name="decline_reported"),
    path("clock/date/", clock.set_date, name="set_date"),
    path("clock/calendar/", clock.set_calendar, name="set_calendar"),
]
