"""Every point at which a lower app calls on a higher one. `config/assembly.py` fills them all.

Several of them guard a secret or a rule, so one that was never filled raises an error. It is never
taken to mean that there is nothing to do.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from django.core.exceptions import ImproperlyConfigured

if TYPE_CHECKING:
    from django.db.models import QuerySet

    from campaigns.history.changes import Change
    from campaigns.history.events import LogEvent
    from campaigns.history.log import Period
    from campaigns.history.transaction import CampaignTransaction
    from campaigns.history.viewpoint import Mask, Viewpoint
    from campaigns.live.pages import Notice
    from campaigns.models import Campaign, Seat
    from campaigns.search_text import SearchQuery
    from campaigns.standing import Standing
    from campaigns.web.context import Panel
    from characters.models import Character
    from notes.models import Audience, Note
    from notes.search import Hit
    from notes.targets import LinkTargets
    from rules.abilities import Cue
    from scenes.models import GameSession, Scene

T = TypeVar("T")


class Hooks(list[T]):
    def __iter__(self) -> Iterator[T]:
        if not self:
            raise ImproperlyConfigured("An extension point is used that config has not filled.")
        return super().__iter__()


# The class of each stored kind of log event. A class adds itself when it is defined.
event_types: dict[str, type[LogEvent]] = {}

# For each kind of row that the log names: given a campaign's id, every row's id and name.
row_names: dict[str, Callable[[int], Iterable[tuple[int, str]]]] = {}

# When each character of a campaign was hidden or under an alias, by the character's id.
masks: Hooks[Callable[[Campaign], dict[int, list[Mask]]]] = Hooks()

# The stretches by which the Journal can be filtered.
periods: Hooks[Callable[[Campaign], Iterable[Period]]] = Hooks()

# What must hold whenever rows come back or go away, as in an undo. A check mends or refuses.
checks: Hooks[Callable[[CampaignTransaction], object]] = Hooks()

# What else follows from the values that an undo or a redo sets. It is given those changes before
# the campaign is locked, and gives what is left to do once they are made.
replays: Hooks[Callable[[Seat, Sequence[Change]], Callable[[CampaignTransaction], None]]] = Hooks()

# What a seat should hear of, given the section of the page that it has open.
notices: Hooks[Callable[[Seat, str], Iterable[Notice]]] = Hooks()

# What lies over whatever page a seat has open, until it is dismissed. It is given the section too.
popups: Hooks[Callable[[Seat, str], Iterable[Panel]]] = Hooks()

# Where a campaign stands, for the list of campaigns.
standings: Hooks[Callable[[Campaign], Standing]] = Hooks()

# What ends for good when a seat is removed or handed over, given the seat's id.
on_seat_lost: Hooks[Callable[[int], None]] = Hooks()

# The ids of those whom a character can see now.
in_view: Hooks[Callable[[Character], Iterable[int]]] = Hooks()

# Whether the table can see a character now.
on_show: Hooks[Callable[[Character], bool]] = Hooks()

# The emblem that a viewer sees for each character who is in a scene now, by the character's id.
emblems_on_stage: Hooks[Callable[[Viewpoint], dict[int, str]]] = Hooks()

# What else happens when a PC is made.
on_new_pc: Hooks[Callable[[CampaignTransaction, Character], None]] = Hooks()

# What else happens just before a character is renamed.
before_rename: Hooks[Callable[[CampaignTransaction, Character], None]] = Hooks()

# What follows when the moment of a GMC's ability comes, and whether the GM's own hand brought it.
on_cues: Hooks[Callable[[CampaignTransaction, Sequence[Cue], bool], None]] = Hooks()

# Whether a scene has an encounter, running or paused.
in_encounter: Hooks[Callable[[Scene], bool]] = Hooks()

# What pauses every encounter that is running, as a game session ends.
pause_encounters: Hooks[Callable[[CampaignTransaction], None]] = Hooks()

# The ids of the seats that have said that they will miss a game session.
not_coming: Hooks[Callable[[GameSession], Iterable[int]]] = Hooks()

# What makes way when an encounter starts, given the scene's id.
on_encounter_start: Hooks[Callable[[CampaignTransaction, int], None]] = Hooks()

# What else lapses when a scene's encounter ends, given the scene's id.
on_encounter_end: Hooks[Callable[[CampaignTransaction, int], None]] = Hooks()

# What may refuse to let a scene's encounter play on, given the scene's id.
before_playing_on: Hooks[Callable[[int], None]] = Hooks()

# What else a scene's copy gets, given the scene and then its copy.
on_scene_copied: Hooks[Callable[[CampaignTransaction, Scene, Scene], None]] = Hooks()

# What follows when these notes get an audience and, if it is chosen, these readers. It is called
# just before, inside the transaction.
before_sharing: Hooks[Callable[[Seat, QuerySet[Note], Audience, Sequence[int]], None]] = Hooks()

# Rows of other apps that go for good with these scenes and notes, as those are erased.
erased_with: Hooks[Callable[[QuerySet[Scene], QuerySet[Note]], QuerySet[Any]]] = Hooks()

# What follows a write that may have left a picture unused. It is called outside the transaction.
after_losing_pictures: Hooks[Callable[[Campaign], None]] = Hooks()

# The ids of the pictures that a seat is shown outside notes. A QuerySet becomes a subquery.
pictures_shown: Hooks[Callable[[Seat], Iterable[int]]] = Hooks()

# For each kind of row that a [[link]] can lead to: those that a seat may know of.
link_targets: dict[str, Callable[[Seat], LinkTargets]] = {}

# What a search finds besides names, notes and the log.
search_sources: Hooks[Callable[[Seat, SearchQuery], Iterable[Hit]]] = Hooks()
