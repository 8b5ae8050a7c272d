from django.urls import include, path

from campaigns.views import emblems, history, home, joining, remote, table, waiting

in_campaign = [
    path("table/", table.table, name="table"),
    path("table/rename/", table.rename, name="rename_campaign"),
    path("table/backdrop/", table.set_backdrop, name="set_backdrop"),
    path("table/foe-health/", table.show_foe_health, name="show_foe_health"),
    path("table/inviting/", table.set_inviting, name="set_inviting"),
    path("table/invitation/", table.reset_invitation, name="reset_invitation"),
    path("table/put-away/", table.put_away, name="delete_campaign"),
    path("table/tunnel/", remote.set_tunnel, name="set_tunnel"),
    path("table/pair/", table.pair, name="pair"),
    path("table/claims/<int:claim_id>/", table.answer_claim, name="answer_claim"),
    path("table/seats/<int:seat_id>/remove/", table.remove_seat, name="remove_seat"),
    path("table/seats/<int:seat_id>/bring-back/", table.restore_seat, name="restore_seat"),
    path("table/seats/<int:seat_id>/rename/", table.rename_seat, name="rename_seat"),
    path("table/seats/<int:seat_id>/co-gm/", table.set_co_gm, name="set_co_gm"),
    path("waiting/", waiting.waiting, name="waiting"),
    path("log/", history.history, name="log"),
    *(
        path(f"log/<int:entry_id>/{step}/", history.take_step, {"step": step}, name=step)
        for step in history.STEPS
    ),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/seats/<int:seat_id>/", joining.claim_seat, name="claim_seat"),
    path("join/<slug:token>/waiting/", joining.await_seat, name="await_seat"),
    path("seats/<int:seat_id>/bring-back/", home.bring_back, name="restore_campaign"),
    path("emblems/<slug:outline>/<slug:design>.svg", emblems.emblem, name="emblem"),
    path("tunnel-check/", remote.check, name="check_tunnel"),
    path("tv/", joining.tv, name="tv"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
