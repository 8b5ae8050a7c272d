from django.urls import include, path

from schedule.views import calendars, dates

in_campaign = [
    path("next-game/", dates.set_date, name="schedule_game"),
    path("next-game/take-up/", dates.take_up_play, name="take_up_play"),
    path("sessions/<int:session_id>/date/clear/", dates.clear_date, name="clear_game_date"),
    path("sessions/<int:session_id>/reply/", dates.reply, name="reply_to_date"),
    path("sessions/<int:session_id>/date.ics", calendars.one_date, name="game_date_file"),
    path("calendar/", calendars.calendar, name="calendar"),
    path("calendar/feed/", calendars.make_feed, name="make_feed"),
    path("calendar/feed/drop/", calendars.drop_feed, name="drop_feed"),
]

urlpatterns = [
    path("calendar/<slug:token>.ics", calendars.feed, name="calendar_feed"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
