"""A scene's cast as a fight to forecast, and the account of how it is played."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.forms import EnumField, Form
from characters.sixten.rulebook import rulebook_of
from encounters.forecast.batches import Legend
from encounters.forecast.cast import (
    ExpectedCast,
    FighterLine,
    cards_of,
    left_out_in_any_game,
    names_of,
)
from encounters.forecast.game import Account, GameForecast
from encounters.sixten import narration
from encounters.sixten.forecaster import Job
from encounters.sixten.round_store import fighter_of
from rules.forecast import played_abilities
from rules.sixten import forecast, forecast_gaps, narration_cues
from rules.sixten.fight import declaring
from rules.sixten.fight.state import Conflict, Fight, Fighter
from rules.sixten.fight.uses import Use
from rules.sixten.forecast import Setup, Tactic
from rules.sixten.house.options import CollisionPrice
from rules.sixten.sheet import MAX_ARMOR
from rules.wording import counted, listed


class SetupForm(Form):
    conflict = EnumField(
        Conflict,
        label="Fought as",
        choices=[(each, each.label) for each in Conflict if each is not Conflict.CHASE],
    )
    party = EnumField(Tactic, label="The party’s tactics")
    others = EnumField(Tactic, label="Everyone else’s")
    rested = forms.BooleanField(label="Everyone starts with full thresholds", required=False)


DEFAULTS = {"conflict": Conflict.BATTLE, "party": Tactic.SPREAD, "others": Tactic.SPREAD}


@dataclass(frozen=True)
class SixTenAccount(Account):
    undealt: bool  # some GMC has no profile yet
    collision: str  # what one costs


def setup_of(cast: ExpectedCast, rested: bool, **choices: Any) -> Setup:
    rulebook = rulebook_of(cast.scene.campaign)
    options = rulebook.options
    acting = [each for each in cast.fighting if not each.sixten_plan.bystander]
    fighters = []
    for each in acting:
        fighter = fighter_of(each).but(name=each.character.name)
        coming = not each.entered
        fighters.append(forecast.as_foreseen(fighter, each.sixten_plan, coming, rested, options))
    undealt = any(each.is_gmc and not each.profile for each in fighters)
    return forecast.setup(
        fighters,
        **choices,
        options=options,
        profiles=rulebook.profiles if undealt else (),  # they travel in the page with each batch
        coming=[each.character_id for each in acting if not each.entered],
    )


def account_of(cast: ExpectedCast, setup: Setup) -> SixTenAccount:
    fight = declaring.with_defaults(setup.fight)
    cards = cards_of(cast.scene.campaign, (each.character for each in cast.fighting))
    cues = narration_cues.cues(setup)
    return SixTenAccount(
        tactics=(setup.party.text, setup.others.text),
        fighters=[
            FighterLine(
                cards[each.id],
                each.side,
                how=" · ".join(_how(fight, each)),
                abilities=[ability.name for ability in played_abilities(each.sheet)],
                cue=cues.get(each.id, ""),
            )
            for each in fight.cast
        ],
        left_out=[*left_out_in_any_game(cast), *_left_out(cast, fight)],
        undealt=any(each.is_gmc and not each.profile for each in fight.cast),
        collision=narration.collision_price(fight.options, fight.conflict.threshold),
    )


def _how(fight: Fight, fighter: Fighter) -> Iterator[str]:
    if not fighter.stands:
        yield "Out of the fight from the start"
        return
    name = fighter.approach.name.partition(", against")[0]
    if fighter.is_gmc:
        yield f"{name}, {counted(declaring.pulls(fight, fighter).total, 'pull')}"
    else:
        yield f"{name}, {declaring.pool(fight, fighter).total}"
    gear = fighter.sheet.gear
    if fighter.approach.use in (Use.ATTACK, Use.BLUDGEON):
        yield gear.weapon_label
    if gear.armor and fight.conflict is Conflict.BATTLE:
        yield f"Armor {min(gear.armor, MAX_ARMOR)}"
    if fighter.profile:
        yield fighter.profile.label


def _left_out(cast: ExpectedCast, fight: Fight) -> Iterator[str]:
    if bystanders := [each for each in cast.fighting if each.sixten_plan.bystander]:
        yield f"{names_of(bystanders)}: only standing by."
    yield from forecast_gaps.gaps(fight)
    if rulebook_of(cast.scene.campaign).options.collision_price is CollisionPrice.ASK:
        yield "Your ruling on each collision: there is nobody to ask, so it has the usual price."


def _legend(fight: Fight) -> Legend:
    threshold = fight.conflict.threshold
    tracks = [(each.name, each.sheet.thresholds[threshold]) for each in fight.cast]
    hurt = [f"{name} at {it.now} of {it.most}" for name, it in tracks if it.now < it.most]
    return Legend(
        pcs={each.id: each.name for each in fight.cast if not each.is_gmc},
        falling=f"reaching 0 {threshold.short}" if fight.conflict.is_argument else "falling",
        hurt=f"{listed(hurt)} {threshold.short}" if hurt else "",
    )


def _prepare(cast: ExpectedCast, choices: dict[str, Any]) -> tuple[Job, Account]:
    setup = setup_of(cast, **choices)
    return Job(setup, legend=_legend(setup.fight)), account_of(cast, setup)


FORECAST = GameForecast(form=SetupForm, defaults=DEFAULTS, job=Job, prepare=_prepare)
