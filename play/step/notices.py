"""Calls a player back to the Play page when the table is waiting for them."""

from collections.abc import Iterator

from campaigns.live.pages import Notice
from campaigns.models import Seat
from play.step.open_scenes import StepOpenScenes


def notices(seat: Seat, section: str) -> Iterator[Notice]:
    if section == "play":
        return
    open_scenes = StepOpenScenes.of(seat.campaign)
    present = {appearance.character for appearance in open_scenes.present.values()}
    called = {roll.character for roll in open_scenes.calls}  # who have a banner already
    for character in sorted(present - called, key=lambda each: each.pk):
        if character.is_held_by(seat) and open_scenes.is_waiting_for(character.pk):
            url = f"{seat.campaign.get_absolute_url()}?as={character.pk}"
            yield Notice(f"call-{character.pk}", f"The table is waiting for {character}", url)
