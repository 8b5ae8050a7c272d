"""A scene's cast as a combat to forecast, and the account of how it is played."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.forms import EnumField, Form
from characters.step.house_tables import tables_of
from encounters.forecast.batches import Legend
from encounters.forecast.cast import ExpectedCast, FighterLine, cards_of, left_out_in_any_game
from encounters.forecast.game import Account, GameForecast
from encounters.step.combat_store import combatant_of, usual_settings
from encounters.step.forecaster import Job
from rules.forecast import played_abilities
from rules.sides import Side
from rules.step import forecast, steps, wounds
from rules.step.combat import turns
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import Combatant, CombatSnapshot
from rules.step.forecast import Setup, StepTactic
from rules.wording import listed

SURPRISE = 7  # the difficulty when there was some hint


class SetupForm(Form):
    party = EnumField(StepTactic, label="The party’s tactics")
    others = EnumField(StepTactic, label="Everyone else’s")
    ambush = EnumField(
        Side,
        label=f"An ambush, spotted on a {SURPRISE}",
        choices=[("", "None"), (Side.FOES, "By the foes"), (Side.PARTY, "By the party")],
        required=False,
    )
    rested = forms.BooleanField(label="Everyone starts without Wounds", required=False)


DEFAULTS = {"party": StepTactic.SPREAD, "others": StepTactic.SPREAD}


def setup_of(
    cast: ExpectedCast, party: StepTactic, others: StepTactic, ambush: Side | None, rested: bool
) -> Setup:
    campaign = cast.scene.campaign
    settings = usual_settings(campaign)
    fighters = [
        combatant_of(each, settings).but(
            sheet=forecast.as_foreseen(each.character.step, not each.entered, rested)
        )
        for each in cast.fighting
    ]
    return forecast.setup(
        fighters,
        tables_of(campaign),
        party,
        others,
        ambush=Ambush(ambush, SURPRISE) if ambush else None,
        grouping=settings.grouping,
    )


def _account(cast: ExpectedCast, setup: Setup) -> Account:
    cards = cards_of(cast.scene.campaign, (each.character for each in cast.fighting))
    return Account(
        tactics=(setup.party.text, setup.others.text),
        fighters=[
            FighterLine(
                cards[each.id],
                each.side,
                how=" · ".join(_how(setup.fight, each)),
                abilities=[ability.name for ability in played_abilities(each.sheet)],
            )
            for each in setup.fight.fighters
        ],
        left_out=left_out_in_any_game(cast),
    )


def _how(fight: CombatSnapshot, fighter: Combatant) -> Iterator[str]:
    tables = fight.tables
    sheet = fighter.sheet.equipped(tables)
    if sheet.helpless:
        yield "Out of the fight from the start"
        return
    weapon = turns.in_hand(fight, fighter)
    to_hit = steps.step_for(sheet, tables, weapon.style.skill).number
    damage = steps.damage(sheet, tables, weapon).number
    yield f"{weapon.name}, Step {to_hit} to hit and {damage} for damage"
    yield from (each.name for each in (sheet.armor, sheet.shield) if each)


def _legend(cast: ExpectedCast, fight: CombatSnapshot) -> Legend:
    names = {each.character_id: each.character.name for each in cast.fighting}
    hurt = (each for each in fight.fighters if each.sheet.wounds)
    return Legend(
        pcs={each.id: names[each.id] for each in fight.fighters if not each.is_gmc},
        hurt=listed(
            f"{names[each.id]} {wounds.level_name(each.sheet.wounds, fight.tables)}"
            for each in hurt
        ),
    )


def _prepare(cast: ExpectedCast, choices: dict[str, Any]) -> tuple[Job, Account]:
    setup = setup_of(cast, **choices)
    return Job(setup, legend=_legend(cast, setup.fight)), _account(cast, setup)


FORECAST = GameForecast(form=SetupForm, defaults=DEFAULTS, job=Job, prepare=_prepare)
