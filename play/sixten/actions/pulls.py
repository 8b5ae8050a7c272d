"""A GMC pulls for a task, outside an encounter."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.models import Character
from characters.sixten.rulebook import options_of
from play.sixten import events, skill_rolls
from play.sixten.actions.effects import affect, deliver
from play.sixten.models import PendingEffect
from play.sixten.stored import EffectBundle
from rules.errors import RuleError
from rules.sixten import guards
from rules.sixten.sheet import Gmc
from rules.sixten.tasks import gmc_pulls, opposed
from rules.sixten.tasks.base import Task
from scenes.models import Appearance
from scenes.sixten.actions.appearances import gmc_appearance, present_appearance, save_state


def pull_for(
    seat: Seat, appearance: Appearance, task: Task, target: Character | None, place: int
) -> str:
    """`place` is how far along the GM saw the profile to be. Says what was pulled."""
    with write(seat) as transaction:
        appearance = present_appearance(transaction, gmc_appearance(transaction, appearance))
        character = appearance.character
        sheet = character.sixten
        profile = appearance.sixten_plan.profile
        if not (profile and isinstance(sheet, Gmc)):
            raise RuleError(f"{character} is a bystander, and has no profile.")
        if place != appearance.sixten_visit.place:
            raise Stale("That has been pulled already.")
        if sheet.helpless:
            raise RuleError(f"At 0 HP {character} is helpless.")
        if target and task.key not in gmc_pulls.BLOWS:
            raise RuleError(f"“{task.name}” does no damage, so it takes no target.", "target")
        if target and skill_rolls.in_battle(character):
            raise RuleError("An encounter is under way, so blows go on its count.", "target")
        options = options_of(transaction.campaign)
        gmc = skill_rolls.person(character)
        victim = skill_rolls.person(transaction.fresh(target)) if target else None
        extra = gmc_pulls.modifiers(gmc, task, victim)
        visit = appearance.sixten_visit
        pulls, entries, visit = opposed.pull(sheet, visit, profile, task, options, extra)
        if pulls.banned:
            raise RuleError(f"{pulls.banned}.")
        save_state(transaction, appearance, guards.dropped(sheet), visit)
        event = events.RivalPulled(character.pk, pulls, entries, task.name)
        transaction.log(event, secret=True)
        sets = list(filter(None, entries))
        if own := gmc_pulls.on_self(sheet, task, sets):
            affect(transaction, character, EffectBundle(task.name, own, secret=True))
        if target and victim and sets:
            blows = gmc_pulls.blows(gmc, task, sets, victim, options)
            bundle = EffectBundle(task.name, blows)
            pending = PendingEffect(source=character, target=target, parcel=bundle)
            if target.is_gmc:
                deliver(transaction, seat, pending)
            else:  # it waits, so that the player can dodge or resist first
                transaction.create(pending)
                transaction.log(events.Proposed(character.pk, target.pk, bundle.cause))
        return event.words(Viewpoint(transaction.campaign, is_gm=True)).text
