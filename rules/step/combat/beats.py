"""A combat's events in the groups in which they are shown: a hit goes with its Wounds."""

from collections.abc import Iterable

from rules.step.combat.events import (
    Attacked,
    AttackResult,
    Declared,
    Defence,
    Dodged,
    Event,
    Harmed,
    Startled,
    Strayed,
    is_news,
)
from rules.step.combat.state import RECENT, Telling

Beat = tuple[Event, ...]


def in_beats(events: Iterable[Event]) -> list[Beat]:
    beats: list[Beat] = []
    for event in filter(is_news, events):
        if beats and _goes_with(event, beats[-1][-1]):
            beats[-1] += (event,)
        else:
            beats.append((event,))
    return beats


def _goes_with(event: Event, last: Event) -> bool:
    if isinstance(event, Attacked) and isinstance(last, Dodged):
        return event.defence is Defence.DODGE and event.target == last.character
    if isinstance(event, Harmed) and isinstance(last, Attacked | Strayed):
        has_hit = isinstance(last, Strayed) or last.result is AttackResult.HIT
        return has_hit and (event.character, event.by) == (last.target, last.character)
    return isinstance(event, Startled) and isinstance(last, Startled)


def after(telling: Telling, seen: list[Event], threatens: bool) -> Telling:
    """An attack that `threatens` waits for its target's choice, which is a beat of its own."""
    if telling.beats and any(isinstance(event, Declared) for event in seen):
        telling = Telling(lulls=telling.lulls + 1)
    kept = list(filter(is_news, seen))[-RECENT:]  # a screen would wait through any others
    beats = in_beats(kept)
    return telling.but(
        beats=telling.beats + len(beats) + (1 if threatens else 0),
        news=telling.news + sum(map(len, beats)),
    )
