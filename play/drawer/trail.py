"""What the drawer has open is in Play's query string: `?drawer=notes/4/&drawer=people/7/`.

The last is on show, and the others are the way back. Each is either an address within the
campaign, or the name of a panel that the page itself fills, such as `log`.
"""

from dataclasses import dataclass

from django.http import HttpRequest

PARAMETER = "drawer"


@dataclass(frozen=True)
class Trail:
    shown: str
    has_way_back: bool

    @classmethod
    def of(cls, request: HttpRequest) -> "Trail":
        opened = request.GET.getlist(PARAMETER)
        return cls(opened[-1] if opened else "", len(opened) > 1)

    @property
    def is_address(self) -> bool:
        return "/" in self.shown
