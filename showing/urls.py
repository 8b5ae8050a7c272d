from django.urls import path

from campaigns.web.routes import Routes
from showing.views import gm, table

urlpatterns: Routes = [
    path("show/", gm.show, name="show"),
    path("show/hide/", gm.hide, name="hide_shown"),
    path("show/turn/", gm.turn, name="turn_shown"),
    path("show/take-back/", gm.take_back, name="take_back_shown"),
    path("maps/<int:note_id>/view/", gm.look_at, name="steer_map"),
    path("maps/<int:note_id>/ping/", gm.ping, name="ping_map"),
    path("scenes/<int:scene_id>/read-aloud/", gm.send_script, name="send_read_aloud"),
    path("screen/map/", table.map_view, name="map_view"),
    path("shown/", table.shown, name="shown"),
    path("shown/read/", table.mark_read, name="read_shown"),
    path("shown/read-all/", table.mark_all_read, name="read_all_shown"),
    path("shown/later/", table.put_off, name="put_off_shown"),
]
