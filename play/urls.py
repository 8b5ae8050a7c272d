from django.urls import include, path

from campaigns.games import Routes, by_game, only
from campaigns.models import Game
from play import views
from play.sixten import effect_views, party, roll_pages, roll_views
from play.step import views as step

one_character = [
    path("roll/<slug:task>/", roll_pages.declare, name="declare"),
    path("roll/<slug:task>/cast/", roll_views.roll, name="roll_task"),
    path("roll/<slug:task>/without/", effect_views.go_without, name="go_without"),
    path("herbs/take/", effect_views.take_herb, name="take_herb"),
    path("herbs/dose/", effect_views.dose, name="dose"),
    path("conditions/stage/", effect_views.next_stage, name="next_stage"),
    path("madness/", effect_views.go_mad, name="go_mad"),
]

one_roll = [
    path("", roll_pages.check_page, name="check"),
    path("cast/", roll_views.roll_called, name="roll_called"),
    path("pass/", roll_views.pass_up, name="pass_up"),
    path("faces/", roll_views.correct_faces, name="correct_check"),
    path("sets/", roll_views.take_sets, name="check_sets"),
    path("pair/", roll_views.pair_dice, name="check_pair"),
    path("pick/", roll_views.pick, name="check_pick"),
    path("count/", roll_views.count_set, name="check_count"),
    path("gift/", roll_views.choose_gift, name="check_gift"),
    path("use/", roll_views.use, name="use_check"),
    path("disaster/", roll_views.name_disaster, name="name_disaster"),
]

sixten_patterns: Routes = [
    path("characters/<int:character_id>/", include(one_character)),
    path("rolls/all/", roll_views.roll_for_all, name="roll_for_all"),
    path("rolls/<int:check_id>/", include(one_roll)),
    path("proposals/<int:proposal_id>/", effect_views.answer, name="answer"),
    path("proposals/accept/", effect_views.accept_all, name="accept_all"),
    path("call/send/", party.call, name="call"),
    path("downtime/time/", party.pass_time, name="pass_time"),
]

step_patterns = [
    path("characters/<int:character_id>/task/", step.task_page, name="task"),
    path("characters/<int:character_id>/task/roll/", step.roll, name="roll_own"),
    path("attempts/<int:attempt_id>/roll/", step.answer, name="roll_attempt"),
    path("attempts/<int:attempt_id>/drop/", step.drop, name="drop_attempt"),
    path("real-dice/", step.choose_dice, name="choose_dice"),
    path("call/task/", step.call, name="call_task"),
    path("call/contest/", step.call_contest, name="call_contest"),
    path("call/damage/", step.endanger, name="endanger"),
    path("downtime/rest/", step.rest, name="rest"),
]

urlpatterns = [
    path("", views.play, name="play"),
    path("screen/", views.screen, name="screen"),
    path("call/", by_game(party.call_page, step.call_page), name="call_page"),
    path("downtime/", by_game(party.downtime, step.downtime), name="downtime"),
    path("downtime/xp/", views.award, name="award"),
    only(Game.SIXTEN, sixten_patterns),
    only(Game.STEP, step_patterns),
]
