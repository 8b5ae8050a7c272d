"""Pinning and dealing profiles, and pulling from them."""

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.sixten.rulebook import options_of, rulebook_of
from rules.errors import RuleError
from rules.sixten.dealing import NoRepeatRule
from rules.sixten.profiles import AnyProfile
from rules.sixten.sheet import Gmc
from rules.sixten.skills import Stat
from rules.sixten.tasks import opposed
from scenes.models import Appearance
from scenes.sixten import dealer, events
from scenes.sixten.actions.appearances import gmc_appearance, present_appearance, save_state
from scenes.sixten.profile_grid import ProfileGrid


def pin(
    seat: Seat, appearance: Appearance, profile: AnyProfile | str | None, at_random: bool = False
) -> None:
    """Pin a profile, or the one with that id. With none, leave the present one to the dealer."""
    with write(seat) as transaction:
        appearance = gmc_appearance(transaction, appearance)
        if appearance.sixten_plan.bystander:
            raise RuleError(f"{appearance.character} is a bystander here, and needs no profile.")
        plan = appearance.sixten_plan
        if at_random:
            plan = plan.but(profile=_random_profile(transaction, appearance), pinned=True)
        elif profile:
            plan = plan.but(
                profile=_free_profile(transaction, appearance, str(profile)), pinned=True
            )
        else:
            plan = plan.but(pinned=False)
        dealer.replan(transaction, appearance, plan)
        dealer.reassign_profiles(transaction)


def _forbidden(transaction: CampaignTransaction, appearance: Appearance) -> dict[AnyProfile, str]:
    return ProfileGrid(transaction.campaign, [appearance.scene]).forbidden_profiles(appearance)


def _free_profile(transaction: CampaignTransaction, appearance: Appearance, key: str) -> AnyProfile:
    profiles = rulebook_of(transaction.campaign).profiles
    profile = next((each for each in profiles if each.value == key), None)
    if profile is None:
        raise RuleError("That profile is in neither the book nor the house rules now.", "profile")
    if not dealer.has_remedies() and (reason := _forbidden(transaction, appearance).get(profile)):
        raise RuleError(f"{profile.label} is not free: {reason}.")
    return profile


def _random_profile(transaction: CampaignTransaction, appearance: Appearance) -> AnyProfile:
    """The book's d10, rolled again until it shows a profile that is free and new."""
    forbidden = _forbidden(transaction, appearance)
    present = str(appearance.sixten_plan.profile)
    profiles = rulebook_of(transaction.campaign).profiles
    free = [each for each in profiles if each not in forbidden and each.value != present]
    if not free:
        raise RuleError(f"No other profile is free for {appearance.character} here.")
    return transaction.dice.choice(free)


def set_bystander(seat: Seat, appearance: Appearance, on: bool) -> None:
    with write(seat) as transaction:
        appearance = gmc_appearance(transaction, appearance)
        if on and appearance.sixten_visit.rolled:
            raise RuleError(f"{appearance.character} has already acted in this scene.")
        if on != appearance.sixten_plan.bystander:
            plan = appearance.sixten_plan.but(bystander=on, profile=None, pinned=False)
            dealer.replan(transaction, appearance, plan)
            dealer.reassign_profiles(transaction)


def set_waiver(seat: Seat, appearance: Appearance, rule: NoRepeatRule, on: bool) -> None:
    with write(seat) as transaction:
        appearance = gmc_appearance(transaction, appearance)
        plan = appearance.sixten_plan
        waived = set(plan.waived)
        if on:
            waived.add(rule)
        else:
            waived.discard(rule)
        dealer.replan(transaction, appearance, plan.but(waived=tuple(sorted(waived))))
        dealer.reassign_profiles(transaction)


def deal_profiles(seat: Seat) -> int:
    with write(seat) as transaction:
        return dealer.reassign_profiles(transaction, deal_all=True)


def switch_situation(seat: Seat, appearance: Appearance, on: bool) -> None:
    with write(seat) as transaction:
        appearance = present_appearance(transaction, gmc_appearance(transaction, appearance))
        visit = appearance.sixten_visit.but(in_situation=on)
        if save_state(transaction, appearance, appearance.character.sixten, visit):
            transaction.log(events.SituationSwitched(appearance.character_id, on), secret=True)


def pull(seat: Seat, appearance: Appearance, stat: Stat, flawed: bool, place: int) -> str:
    """Outside any roll or round. `place` is how far along the GM saw the profile to be."""
    with write(seat) as transaction:
        appearance = present_appearance(transaction, gmc_appearance(transaction, appearance))
        sheet = appearance.character.sixten
        profile = appearance.sixten_plan.profile
        if not (profile and isinstance(sheet, Gmc)):
            raise RuleError(f"{appearance.character} is a bystander, and has no profile.")
        if place != appearance.sixten_visit.place:
            raise Stale("That has been pulled already.")
        _, entries, visit = opposed.pull_by_trait(
            sheet, appearance.sixten_visit, profile, stat, flawed, options_of(transaction.campaign)
        )
        transaction.update(appearance, visit=visit)
        event = events.TraitPulled(appearance.character_id, stat, entries)
        transaction.log(event, secret=True)
        return event.words(Viewpoint(transaction.campaign, is_gm=True))
