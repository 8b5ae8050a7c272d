"""A game a week from now, set as its page would set it."""

from datetime import timedelta

from django.utils import timezone

from scenes.models import GameSession


def day_in(days):
    return (timezone.now() + timedelta(days=days)).date()


def date_form(gm, days=7, session=None, **changes):
    query = {"session": session.pk} if session else {}
    seen = gm.get("schedule_game", **query).context["form"]["seen"].value()
    usual = {"day": day_in(days), "time": "19:00", "time_zone": "Europe/Berlin", "hours": 3}
    return usual | {"seen": seen or ""} | changes


def post_date(gm, form, session=None):
    query = f"?session={session.pk}" if session else ""
    return gm.client.post(gm.url("schedule_game") + query, form)


def set_date(gm, days=7, session=None, **changes):
    response = post_date(gm, date_form(gm, days, session, **changes), session)
    assert response.status_code == 302, response.context["form"].errors
    dated = GameSession.objects.filter(campaign=gm.campaign, starts_at__isnull=False)
    return dated.get(pk=session.pk) if session else dated.filter(ended=None).earliest("starts_at")


def reply(person, session, answer):
    session.refresh_from_db()
    return person.does("reply_to_date", session, answer=answer, seen=session.starts_at.isoformat())
