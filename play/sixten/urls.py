from django.urls import include, path

from campaigns.web.routes import Routes
from play.sixten.views import (
    effects,
    gifts,
    hunts,
    party,
    pulls,
    repairables,
    roll_pages,
    rolls,
    weapons,
)

one_character = [
    path("roll/<slug:task>/", roll_pages.declare, name="declare"),
    path("roll/<slug:task>/cast/", rolls.roll, name="roll_task"),
    path("roll/<slug:task>/without/", effects.go_without, name="go_without"),
    path("roll/<slug:task>/untrained/", rolls.go_untrained, name="go_untrained"),
    path("herbs/take/", effects.take_herb, name="take_herb"),
    path("herbs/dose/", effects.dose, name="dose"),
    path("meals/", effects.meals, name="meals"),
    path("conditions/listed/", effects.add_listed_condition, name="add_listed_condition"),
    path("conditions/stage/", effects.next_stage, name="next_stage"),
    path("madness/", effects.go_mad, name="go_mad"),
    path("gifts/use/", gifts.use_gift, name="use_gift"),
    path("gifts/target/", gifts.choose_target, name="gift_target"),
    path("items/wield/", weapons.take_in_hand, name="take_in_hand"),
]

one_roll = [
    path("", roll_pages.roll_page, name="check"),
    path("cast/", rolls.roll_called, name="roll_called"),
    path("pass/", rolls.pass_up, name="pass_up"),
    path("faces/", rolls.correct_faces, name="correct_check"),
    path("sets/", rolls.take_sets, name="check_sets"),
    path("pair/", rolls.pair_dice, name="check_pair"),
    path("pick/", rolls.pick, name="check_pick"),
    path("count/", rolls.count_set, name="check_count"),
    path("gift/", rolls.choose_gift, name="check_gift"),
    path("use/", rolls.use, name="use_check"),
    path("disaster/", rolls.name_disaster, name="name_disaster"),
    path("hunt/", hunts.start_hunt, name="start_hunt"),
    path("hunt/end/", hunts.settle_hunt, name="settle_hunt"),
]

urlpatterns: Routes = [
    path("characters/<int:character_id>/", include(one_character)),
    path("rolls/all/", rolls.roll_for_all, name="roll_for_all"),
    path("rolls/<int:check_id>/", include(one_roll)),
    path("proposals/<int:proposal_id>/", effects.answer, name="answer"),
    path("proposals/<int:proposal_id>/slip/", effects.answer_slip, name="answer_slip"),
    path("ships/", repairables.add_ship, name="add_ship"),
    path("ships/<int:thing_id>/", repairables.change_thing, name="change_thing"),
    path("proposals/accept/", effects.accept_all, name="accept_all"),
    path("appearances/<int:appearance_id>/task/", pulls.pull_page, name="pull_page"),
    path("appearances/<int:appearance_id>/task/pull/", pulls.pull_for, name="pull_for"),
    path("call/send/", party.call, name="call"),
    path("downtime/time/", party.pass_time, name="pass_time"),
]
