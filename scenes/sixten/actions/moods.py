"""Setting moods and profiles, ahead of time or at the table."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from rules.errors import RuleError
from rules.sixten import scene as rules
from rules.sixten.effects import SetMood
from rules.sixten.moods import Mood
from scenes.models import Appearance
from scenes.sixten import dealer, events
from scenes.sixten.actions.appearances import present_appearance, save_state, unplayed_appearance
from scenes.sixten.presence import Presence
from scenes.sixten.profile_grid import ProfileGrid


def plan_mood(seat: Seat, appearance: Appearance, mood: Mood | None, forced: bool) -> None:
    with write(seat) as transaction:
        appearance = unplayed_appearance(transaction, appearance)
        if appearance.entered:
            raise Stale(
                f"“{appearance.scene}” has started, so a mood is no longer planned but set."
            )
        forced = forced and mood is not None and not appearance.character.is_gmc
        grid = ProfileGrid(transaction.campaign, [appearance.scene])
        options = grid.prospects.get(appearance.pk)
        if mood and options and not forced and (reason := options.why_not(mood)):
            raise RuleError(f"{reason}. You can force {mood.label} instead.")
        dealer.replan(transaction, appearance, appearance.sixten_plan.but(mood=mood, forced=forced))


def choose_mood(seat: Seat, appearance: Appearance, mood: Mood) -> None:
    """A PC's own choice. The GM consents to Rhapsodic by choosing it or by planning it."""
    with write(seat) as transaction:
        appearance = present_appearance(transaction, appearance)
        character = appearance.character
        plan = appearance.sixten_plan
        if character.is_gmc:
            raise RuleError("A GMC’s mood is simply set by the GM.")
        consent = seat.is_gm or (plan.mood is mood and appearance.sixten_visit.may_pick)
        sheet, visit = rules.choose(character.sixten, appearance.sixten_visit, mood, consent)
        if not save_state(transaction, appearance, sheet, visit):
            return
        if visit.asks_rhapsody:
            transaction.log(events.RhapsodyAsked(character.pk))
        else:
            transaction.log(events.MoodTaken(character.pk, mood))


def decline_rhapsody(seat: Seat, appearance: Appearance) -> None:
    with write(seat) as transaction:
        appearance = present_appearance(transaction, appearance)
        visit = appearance.sixten_visit.but(asks_rhapsody=False, denied_rhapsody=True)
        if save_state(transaction, appearance, appearance.character.sixten, visit):
            transaction.log(events.RhapsodyAsked(appearance.character_id, declined=True))


def force_mood(seat: Seat, character: Character, mood: Mood) -> None:
    with write(seat) as transaction:
        presence = Presence(transaction, character)
        presence.save(presence.subject.after(SetMood(mood)))
        if transaction.changes:
            event = events.MoodTaken(character.pk, mood, forced=not character.is_gmc)
            transaction.log(event, secret=presence.is_unseen)
