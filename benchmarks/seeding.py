"""Makes so many tables, each with four PCs facing six GMCs, and prints how to reach them."""

import json
import sys
from typing import Any

import django

django.setup()

from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.models import User
from archives.sixten.sample import CAST
from campaigns import actions as campaigns
from campaigns.access import SCREEN_SEAT
from campaigns.history.transaction import write
from campaigns.models import Role, Seat
from characters import actions as characters
from characters.models import Character
from encounters.sixten.actions.setup import start_encounter
from notes.actions import set_about
from notes.links import LinkIndex
from notes.models import Part
from rules.sixten.thresholds import Threshold, Track
from scenes.actions import (
    casting,
    planning,
    playing,
)

TIRELESS = Track(900, 900)  # so that all ten stand for as long as the run lasts
SCRIPT = "The ford is knee deep. [[Captain Varr]] waits on the **far bank**, and counts the wagons."


def signed_in(user: User | None, **values: int) -> str:
    client = Client()
    if user:
        client.force_login(user)
    session = client.session
    session.update(values)
    session.save()
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def table(number: int, fights: bool = True) -> dict[str, Any]:
    host = User.objects.create(username=f"gm{number}", name="GM", is_gm=True)
    gm = campaigns.create_campaign(host, f"Table {number}")
    campaign = gm.campaign
    cookie = signed_in(host)
    scene = planning.add_scene(gm, "Ambush at the salt ford")
    screens = [("", cookie), ("screen/", cookie)]
    for name, sheet in list(CAST.items())[:10]:
        sheet = sheet.but(thresholds=sheet.thresholds | {Threshold.HP: TIRELESS})
        if len(screens) < 6:
            player = User.objects.create(username=f"{name}{number}", name=name)
            campaigns.join(campaign, player, name)
            characters.create(Seat.objects.get(user=player), name, sheet)
            screens.append(("", signed_in(player)))
        else:
            casting.add_to_cast(gm, scene, characters.create(gm, name, sheet))
    with write(gm):
        for part in Part:
            set_about(LinkIndex(gm), "scene", scene.pk, SCRIPT, part)
    tv = Seat.objects.create(campaign=campaign, role=Role.SCREEN, name="TV")
    screens.append(("screen/", signed_in(None, **{SCREEN_SEAT: tv.pk})))
    playing.start_scene(gm, scene)
    if fights:
        start_encounter(gm, scene)
    first_pc = Character.objects.filter(campaign=campaign, seat__isnull=False).earliest("pk")
    return {"campaign": campaign.pk, "screens": screens, "pc": first_pc.pk}


if __name__ == "__main__":
    fighting, talking = map(int, sys.argv[1:])
    with transaction.atomic():
        print(json.dumps([table(n, fights=n < fighting) for n in range(fighting + talking)]))
