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
        prospect = ProfileGrid(transaction.campaign, [appearance.scene]).prospects.get(
            appearance.pk
        )
        if mood and prospect and not forced and (reason := prospect.why_not(mood)):
            raise RuleError(f"{reason}. You can force {mood.label} instead.")
        dealer.replan(transaction, appearance, appearance.sixten_plan.but(mood=mood, forced=forced))


def choose_mood(seat: Seat, appearance: Appearance, mood: Mood) -> None:
    """A PC's own choice. The GM, choosing for her or planning it, consents to Rhapsodic."""
    with write(seat) as transaction:
        appearance = present_appearance(transaction, appearance)
        character, plan = appearance.character, appearance.sixten_plan
        if character.is_gmc:
            raise RuleError("A GMC’s mood is simply set by the GM.")
        consent = seat.is_gm or (plan.mood is mood and appearance.sixten_visit.may_pick)
        sheet, visit = rules.choose(character.sixten, appearance.sixten_visit, mood, consent)
        if save_state(transaction, appearance, sheet, visit):
            transaction.log(
                events.RhapsodyAsked(character.pk)
                if visit.asks_rhapsody
                else events.MoodTaken(character.pk, mood)
            )


def decline_rhapsody(seat: Seat, appearance: Appearance) -> None:
    with write(seat) as transaction:
        appearance = present_appearance(transaction, appearance)
        visit = appearance.sixten_visit.but(asks_rhapsody=False, denied_rhapsody=True)
        if save_state(transaction, appearance, appearance.character.sixten, visit):
            transaction.log(events.RhapsodyAsked(appearance.character_id, declined=True))


def force_mood(seat: Seat, character: Character, mood: Mood) -> None:
    with write(seat) as transaction:
        here = Presence(transaction, character)
        here.save(here.subject.after(SetMood(mood)))
        if transaction.changes:
            record = events.MoodTaken(character.pk, mood, forced=not character.is_gmc)
            transaction.log(record, secret=here.is_unseen)
