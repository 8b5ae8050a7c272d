from django.urls import include, path

from campaigns.web.routes import Routes
from world.prep.views import choices, page, setting

one_scene = [
    path("", page.scene_page, name="scene"),
    path("edit/", page.edit, name="edit_scene"),
    path("kind/", setting.set_kind, name="set_scene_kind"),
    path("place/", setting.set_place, name="set_scene_place"),
    path("date/", setting.set_date, name="set_scene_date"),
    path("backdrop/", setting.set_backdrop, name="set_scene_backdrop"),
    path("new-tie/", setting.tie_new_page, name="tie_new_page"),
    path("find/places/", choices.places, name="scene_places"),
    path("find/ties/", choices.ties, name="scene_ties"),
    path("find/people/", choices.people, name="scene_people"),
]

urlpatterns: Routes = [path("scenes/<int:scene_id>/", include(one_scene))]
