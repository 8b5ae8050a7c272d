"""Setting moods and profiles, ahead of time or at the table."""

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.log import Reader
from campaigns.models import Seat
from characters.models import Character
from rules.errors import RuleError
from rules.sixten import scene as rules
from rules.sixten.conditions import Kind
from rules.sixten.consequences import with_fate
from rules.sixten.dealing import Rule
from rules.sixten.effects import BeMood
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.scene import Visit
from rules.sixten.sheet import Gmc, Sheet
from rules.sixten.skills import Stat
from rules.sixten.tasks import opposed
from scenes import records
from scenes.actions import unplayed
from scenes.models import Appearance
from scenes.sixten import dealer, passage
from scenes.sixten.dealer import Remedies
from scenes.sixten.outlook import Outlook
from scenes.sixten.presence import Presence


def _unplayed(door: Door, appearance: Appearance) -> Appearance:
    appearance = door.fresh(appearance)
    unplayed(door, appearance.scene)
    return appearance


def _gmc(door: Door, appearance: Appearance) -> Appearance:
    appearance = _unplayed(door, appearance)
    if not appearance.character.is_gmc:
        raise RuleError(f"{appearance.character} is a PC, and rolls dice.")
    if appearance.is_void:
        raise RuleError(f"{appearance.character} is {appearance.character.sixten.fate}.")
    return appearance


def _present(door: Door, appearance: Appearance) -> Appearance:
    appearance = door.fresh(appearance)
    if not appearance.present:
        raise Stale(f"{appearance.character} is not in that scene now.")
    return appearance


def plan_mood(seat: Seat, appearance: Appearance, mood: Mood | None, forced: bool) -> None:
    with write(seat) as door:
        appearance = _unplayed(door, appearance)
        if appearance.entered:
            raise Stale(
                f"“{appearance.scene}” has started, so a mood is no longer planned but set."
            )
        forced = forced and mood is not None and not appearance.character.is_gmc
        prospect = Outlook(door.campaign, [appearance.scene]).prospects.get(appearance.pk)
        if mood and prospect and not forced and (reason := prospect.why_not(mood)):
            raise RuleError(f"{reason}. You can force {mood.label} instead.")
        dealer.replan(door, appearance, appearance.plan.but(mood=mood, forced=forced))


def pin(
    seat: Seat, appearance: Appearance, profile: Profile | None, remedies: Remedies = ()
) -> None:
    """Pin a profile or, with none, leave the present one to the dealer."""
    with write(seat) as door:
        appearance = _gmc(door, appearance)
        if appearance.plan.bystander:
            raise RuleError(f"{appearance.character} is a bystander here, and needs no profile.")
        if profile and not remedies:
            outlook = Outlook(door.campaign, [appearance.scene])
            if reason := outlook.forbidden_profiles(appearance).get(profile):
                raise RuleError(f"{profile.label} is not free: {reason}.")
        plan = appearance.plan
        dealer.replan(
            door, appearance, plan.but(profile=profile or plan.profile, pinned=bool(profile))
        )
        dealer.recheck(door, remedies)


def set_bystander(seat: Seat, appearance: Appearance, on: bool, remedies: Remedies = ()) -> None:
    with write(seat) as door:
        appearance = _gmc(door, appearance)
        if on and appearance.visit.rolled:
            raise RuleError(f"{appearance.character} has already acted in this scene.")
        if on != appearance.plan.bystander:
            plan = appearance.plan.but(bystander=on, profile=None, pinned=False)
            dealer.replan(door, appearance, plan)
            dealer.recheck(door, remedies)


def set_waiver(
    seat: Seat, appearance: Appearance, rule: Rule, on: bool, remedies: Remedies = ()
) -> None:
    with write(seat) as door:
        appearance = _gmc(door, appearance)
        waived = {*appearance.plan.waived, rule} if on else {*appearance.plan.waived} - {rule}
        dealer.replan(door, appearance, appearance.plan.but(waived=tuple(sorted(waived))))
        dealer.recheck(door, remedies)


def deal_profiles(seat: Seat, remedies: Remedies = ()) -> int:
    with write(seat) as door:
        return dealer.recheck(door, remedies, deal_all=True)


def choose_mood(seat: Seat, appearance: Appearance, mood: Mood) -> None:
    """A PC's own choice. The GM, choosing for her or planning it, consents to Rhapsodic."""
    with write(seat) as door:
        appearance = _present(door, appearance)
        character, plan = appearance.character, appearance.plan
        if character.is_gmc:
            raise RuleError("A GMC’s mood is simply set by the GM.")
        consent = seat.is_gm or (plan.mood is mood and appearance.visit.may_pick)
        sheet, visit = rules.choose(character.sixten, appearance.visit, mood, consent)
        if _save(door, appearance, sheet, visit):
            door.log(
                records.RhapsodyAsked(character.pk)
                if visit.asks_rhapsody
                else records.MoodTaken(character.pk, mood)
            )


def decline_rhapsody(seat: Seat, appearance: Appearance) -> None:
    with write(seat) as door:
        appearance = _present(door, appearance)
        visit = appearance.visit.but(asks_rhapsody=False, denied_rhapsody=True)
        if _save(door, appearance, appearance.character.sixten, visit):
            door.log(records.RhapsodyAsked(appearance.character_id, declined=True))


def force_mood(seat: Seat, character: Character, mood: Mood) -> None:
    with write(seat) as door:
        here = Presence(door, character)
        here.save(here.subject.after(BeMood(mood)))
        if door.changes:
            record = records.MoodTaken(character.pk, mood, forced=not character.is_gmc)
            door.log(record, secret=here.is_unseen)


def switch_situation(seat: Seat, appearance: Appearance, on: bool) -> None:
    with write(seat) as door:
        appearance = _present(door, _gmc(door, appearance))
        visit = appearance.visit.but(in_situation=on)
        if _save(door, appearance, appearance.character.sixten, visit):
            door.log(records.SituationSwitched(appearance.character_id, on), secret=True)


def pull(seat: Seat, appearance: Appearance, stat: Stat, flawed: bool, place: int) -> str:
    """Outside any roll or round. `place` is where the GM saw her profile stand."""
    with write(seat) as door:
        appearance = _present(door, _gmc(door, appearance))
        sheet, profile = appearance.character.sixten, appearance.plan.profile
        if not (profile and isinstance(sheet, Gmc)):
            raise RuleError(f"{appearance.character} is a bystander, and has no profile.")
        if place != appearance.visit.place:
            raise Stale("That has been pulled already.")
        _, entries, visit = opposed.pull_by_trait(sheet, appearance.visit, profile, stat, flawed)
        door.update(appearance, visit=visit)
        record = records.TraitPulled(appearance.character_id, stat, entries)
        door.log(record, secret=True)
        return record.words(Reader(door.campaign, is_gm=True))


def meet_fate(seat: Seat, character: Character, fate: Kind | None) -> None:
    """A player can retire her own PC. Death, and coming back, are for the GM."""
    with write(seat) as door:
        here = Presence(door, character)
        if not seat.is_gm and (fate is not Kind.RETIRED or here.character.sixten.fate):
            raise RuleError("Only the GM can rule that.")
        if here.character.sixten.fate is fate:
            raise Stale("That is so already.")
        here.save(here.subject.but(sheet=with_fate(here.character.sixten, fate)))
        door.log(records.FateMet(character.pk, fate), secret=here.is_unseen)
        if fate is Kind.RETIRED and here.appearance:
            passage.leave(door, door.fresh(here.appearance))
        if character.is_gmc:
            dealer.recheck(door)


def _save(door: Door, appearance: Appearance, sheet: Sheet, visit: Visit) -> bool:
    door.update(appearance.character, sheet=sheet)
    door.update(appearance, visit=visit)
    return bool(door.changes)
