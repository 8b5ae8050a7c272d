from django.urls import include, path

from campaigns.web.routes import Routes
from encounters.sixten.views import consequences, fighter, gm, tuning

one_fighter = [
    path("aim/", fighter.aim, name="aim"),
    path("approach/", fighter.approach, name="approach"),
    path("feeling/", fighter.draw_on, name="draw_on"),
    path("hate/", fighter.decline_hate, name="decline_hate"),
    path("earned-gift/", fighter.choose_gift, name="choose_earned_gift"),
    path("retract/", fighter.retract, name="retract"),
    path("turn/", fighter.turn_to, name="turn_to"),
    path("exit/", fighter.take_exit, name="take_exit"),
    path("footing/", gm.set_footing, name="set_footing"),
    path("correct/", gm.correct_stance, name="correct_stance"),
    path("stand-in/", fighter.stand_in, name="stand_in"),
    path("gift/", fighter.ready_gift, name="ready_gift"),
    path("roll/", fighter.roll, name="roll"),
    path("real-dice/", fighter.real_dice, name="real_dice"),
    path("faces/", fighter.correct_faces, name="correct_faces"),
    path("sets/", fighter.take_sets, name="take_sets"),
    path("pair/", fighter.pair_dice, name="pair_dice"),
    path("use/", fighter.plan_use, name="plan_use"),
    path("lock/", fighter.lock, name="lock"),
    path("unlock/", fighter.unlock, name="unlock"),
    path("acts/<int:act_id>/", fighter.change_use, name="change_use"),
    path("acts/<int:act_id>/ground/", fighter.hold_ground, name="hold_ground"),
    path("acts/<int:act_id>/dice/", gm.correct_set, name="correct_set"),
]

one_round: Routes = [
    path("defaults/", gm.play_defaults, name="play_defaults"),
    path("count/", gm.count_on, name="count_on"),
    path("next/", gm.next_round, name="next_round"),
    path("recast/", gm.recast, name="recast"),
    path("gap/", gm.set_gap, name="set_gap"),
    path("obscure/", gm.obscure, name="obscure"),
    path("tongue/", gm.set_tongue, name="set_tongue"),
    path("fighters/<int:character_id>/", include(one_fighter)),
]

urlpatterns: Routes = [
    path("consequences/<int:consequence_id>/pick/", consequences.pick, name="pick_consequence"),
    path(
        "consequences/<int:consequence_id>/settle/", consequences.settle, name="settle_consequence"
    ),
    path("consequences/decline/", consequences.decline, name="decline_consequences"),
    path("scenes/<int:scene_id>/tune/", tuning.page, name="tune"),
    path("scenes/<int:scene_id>/tune/search/", tuning.start, name="tune_search"),
    path("scenes/<int:scene_id>/tune/more/", tuning.more, name="tune_more"),
    path("scenes/<int:scene_id>/tune/pin/", tuning.pin, name="pin_offer"),
    path("rounds/<int:round_id>/", include(one_round)),
]
