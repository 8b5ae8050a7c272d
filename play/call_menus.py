"""What "Call for a roll" offers first, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scenes.models import Scene

RECENT = 4
OFFERED = 6  # recent and likely together
LONGEST_SEARCH = 60


class Choice(NamedTuple):
    value: str
    label: str

    @property
    def id(self) -> str:
        """Of its button, whatever letters a campaign's own Skill has."""
        return f"choice-{self.value.encode().hex()}"


class Group(NamedTuple):
    heading: str
    choices: list[Choice]


@dataclass(frozen=True)
class TaskMenu:
    chosen: Choice
    first: list[Group]  # the chosen one is among them, unless it was picked from the rest
    rest: list[Group]
    sought: str
    finds_nothing: bool

    @property
    def is_from_the_rest(self) -> bool:
        return any(self.chosen in group.choices for group in self.rest)


def task_menu(
    *,
    every: Sequence[Group],
    recent: Sequence[Choice],
    likely: Sequence[Choice],
    found: Sequence[Choice],
    sought: str,
    asked: str,
    scene: Scene | None,
) -> TaskMenu:
    """A search picks its best match, unless the GM has picked another of its matches."""
    known = {choice.value: choice for group in every for choice in group.choices}
    recent = recent[:RECENT]
    others = [each for each in likely if each not in recent][: max(OFFERED - len(recent), 4)]
    heading = "Likely in this scene" if scene and scene.kind else "Likely"
    first = [Group("Recent", list(recent)), Group(heading, others)]
    chosen = known.get(asked) or (*likely, *recent, *known.values())[0]
    if found:
        first = [Group("Found", list(found))]
        chosen = chosen if chosen in found else found[0]
    shown = {choice for group in first for choice in group.choices}
    rest = [Group(name, [each for each in among if each not in shown]) for name, among in every]
    return TaskMenu(
        chosen=chosen,
        first=[group for group in first if group.choices],
        rest=[group for group in rest if group.choices],
        sought=sought,
        finds_nothing=bool(sought) and not found,
    )
