from django.urls import path

from play.step import views

urlpatterns = [
    path("characters/<int:character_id>/task/", views.task_page, name="task"),
    path("characters/<int:character_id>/task/roll/", views.roll, name="roll_own"),
    path("characters/<int:character_id>/wounds/", views.set_wounds, name="set_wounds"),
    path("attempts/<int:attempt_id>/roll/", views.answer, name="roll_attempt"),
    path("attempts/<int:attempt_id>/drop/", views.drop, name="drop_attempt"),
    path("real-dice/", views.choose_dice, name="choose_dice"),
    path("call/task/", views.call, name="call_task"),
    path("call/contest/", views.call_contest, name="call_contest"),
    path("call/damage/", views.endanger, name="endanger"),
    path("downtime/rest/", views.rest, name="rest"),
]
