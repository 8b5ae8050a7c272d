from django.urls import path

from campaigns.web.routes import Routes
from loot.views import moving, preparing, stash

urlpatterns: Routes = [
    path("loot/new/", preparing.new_loot, name="new_loot"),
    path("loot/<int:loot_id>/", preparing.loot, name="loot"),
    path("loot/<int:loot_id>/edit/", preparing.edit_loot, name="edit_loot"),
    path("loot/<int:loot_id>/picture/", preparing.set_picture, name="set_loot_picture"),
    path("loot/<int:loot_id>/reveal/", preparing.reveal, name="reveal_in_loot"),
    path("loot/<int:loot_id>/remove/", preparing.remove_loot, name="remove_loot"),
    path("loot/<int:loot_id>/give/", moving.give, name="give_loot"),
    path("loot/<int:loot_id>/split/", moving.split, name="split_loot"),
    path("stash/", stash.stash, name="stash"),
    path("stash/spend/", moving.spend_from_stash, name="spend_from_stash"),
    path("stash/split/", moving.split_stash, name="split_stash"),
    path("held/<int:holding_id>/", stash.held_thing, name="held_thing"),
    path("characters/<int:character_id>/pass/", moving.pass_thing, name="pass_thing"),
    path("stash/for/<int:character_id>/", moving.take_from_stash, name="take_from_stash"),
    path("characters/<int:character_id>/purse/", moving.change_purse, name="change_purse"),
    path("characters/<int:character_id>/arrivals/", moving.see_arrivals, name="see_arrivals"),
]
