from campaigns.models import Seat
from campaigns.web.context import Panel


def unread(seat: Seat, section: str) -> list[Panel]:
    return []
