from collections.abc import Callable
from dataclasses import dataclass, field

from django.urls import reverse


@dataclass(frozen=True)
class LinkTarget:
    """Something that a link can lead to. With no route, its page is the list of its mentions."""

    kind: str
    id: int
    name: str
    route: str
    campaign: int
    sort: str = field(default="", compare=False)  # such as "Place", where its kind has sorts

    @property
    def label(self) -> str:
        return self.sort or self.kind.title()

    @property
    def url(self) -> str:
        if self.route:
            return reverse(self.route, args=[self.campaign, self.id])
        return reverse("mentions", args=[self.campaign, self.kind, self.id])


@dataclass(frozen=True)
class LinkTargets:
    """All of one kind that a seat may know of: the name for each id, and the route to its page."""

    names: dict[int, str]
    route: Callable[[int], str]
    parents: dict[int, int] = field(default_factory=dict)  # of those that have one
    sizes: dict[int, tuple[int, int]] = field(default_factory=dict)  # of pictures
    sorts: dict[int, str] = field(default_factory=dict)  # of notes
