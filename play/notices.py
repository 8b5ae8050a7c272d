from collections.abc import Iterator

from campaigns.live.pages import Notice
from campaigns.models import Seat
from play.stage import Stage


def calls_to_play(seat: Seat, section: str) -> Iterator[Notice]:
    """Whoever is on another page hears when the table waits for them."""
    if section == "play":
        return
    stage, url = Stage.of(seat.campaign), seat.campaign.get_absolute_url()
    for appearance in stage.present.values():
        character, visit = appearance.character, appearance.visit
        if seat.is_gm and visit.asks_rhapsody:
            yield Notice(f"{character} asks to turn Rhapsodic", url)
        elif character.seat_id == seat.pk:
            if stage.is_waiting_for(character.pk):
                yield Notice(f"Battle! The table is waiting for {character}", url)
            elif visit.may_pick and not visit.picked:
                yield Notice(f"A scene has started: pick a mood for {character}", url)
