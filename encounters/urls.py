from django.urls import include, path

from campaigns.games import Routes, by_game, only
from campaigns.models import Game
from encounters import views
from encounters.sixten import consequence_views as at_zero
from encounters.sixten import forecasts
from encounters.sixten import gm_views as gm
from encounters.sixten import views as sixten
from encounters.step import views as step

one_fighter = [
    path("aim/", sixten.aim, name="aim"),
    path("approach/", sixten.approach, name="approach"),
    path("feeling/", sixten.draw_on, name="draw_on"),
    path("retract/", sixten.retract, name="retract"),
    path("turn/", sixten.turn_to, name="turn_to"),
    path("exit/", sixten.take_exit, name="take_exit"),
    path("footing/", gm.set_footing, name="set_footing"),
    path("correct/", gm.correct_stance, name="correct_stance"),
    path("stand-in/", sixten.stand_in, name="stand_in"),
    path("gift/", sixten.ready_gift, name="ready_gift"),
    path("roll/", sixten.roll, name="roll"),
    path("real-dice/", sixten.real_dice, name="real_dice"),
    path("faces/", sixten.correct_faces, name="correct_faces"),
    path("sets/", sixten.take_sets, name="take_sets"),
    path("pair/", sixten.pair_dice, name="pair_dice"),
    path("use/", sixten.plan_use, name="plan_use"),
    path("lock/", sixten.lock, name="lock"),
    path("unlock/", sixten.unlock, name="unlock"),
    path("acts/<int:act_id>/", sixten.change_use, name="change_use"),
    path("acts/<int:act_id>/ground/", sixten.hold_ground, name="hold_ground"),
    path("acts/<int:act_id>/dice/", gm.correct_set, name="correct_set"),
]

one_round: Routes = [
    path("defaults/", gm.play_defaults, name="play_defaults"),
    path("count/", gm.count_on, name="count_on"),
    path("next/", gm.next_round, name="next_round"),
    path("recast/", gm.recast, name="recast"),
    path("gap/", gm.set_gap, name="set_gap"),
    path("fighters/<int:character_id>/", include(one_fighter)),
]

sixten_patterns: Routes = [
    path("consequences/<int:consequence_id>/pick/", at_zero.pick, name="pick_consequence"),
    path("consequences/<int:consequence_id>/settle/", at_zero.settle, name="settle_consequence"),
    path("consequences/decline/", at_zero.decline, name="decline_consequences"),
    path("scenes/<int:scene_id>/forecast/", forecasts.page, name="forecast"),
    path("scenes/<int:scene_id>/forecast/more/", forecasts.more, name="forecast_more"),
    path("rounds/<int:round_id>/", include(one_round)),
]

one_combat = [
    path("push/", step.push, name="push_combat"),
    path("settings/", step.configure, name="configure_combat"),
    path("fighters/<int:character_id>/declare/", step.declare, name="declare_deed"),
    path("fighters/<int:character_id>/act/", step.act, name="act"),
    path("fighters/<int:character_id>/defend/", step.defend, name="defend"),
    path("fighters/<int:character_id>/roll/", step.roll, name="roll_in_combat"),
    path("fighters/<int:character_id>/exposure/", step.expose, name="expose"),
]

step_patterns: Routes = [
    path("combats/<int:clash_id>/", include(one_combat)),
    path("characters/<int:character_id>/lose-aim/", step.break_aim, name="break_aim"),
]

urlpatterns = [
    path(
        "scenes/<int:scene_id>/encounter/",
        by_game(views.start_encounter, step.start),
        name="start_encounter",
    ),
    path("scenes/<int:scene_id>/end/", views.end_scene, name="end_scene"),
    path("scenes/<int:scene_id>/move-on/", views.move_on, name="move_on"),
    path("scenes/<int:scene_id>/then-improvise/", views.improvise_next, name="improvise_next"),
    path("encounters/<int:encounter_id>/end/", views.end_encounter, name="end_encounter"),
    path("encounters/<int:encounter_id>/pause/", views.pause, name="pause"),
    only(Game.SIXTEN, sixten_patterns),
    only(Game.STEP, step_patterns),
]
