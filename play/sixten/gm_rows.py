"""Each character's row on the GM's Play page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.history.viewpoint import Viewpoint
from characters.sixten import sheet_forms
from characters.sixten.cards import Card
from characters.sixten.rulebook import rulebook_of
from encounters.sixten.panels import Panel, panel
from encounters.sixten.round_store import RoundStore
from rules.sides import Side
from rules.sixten.conditions import Condition, HouseCondition
from rules.sixten.dice import Set
from rules.sixten.fight import declaring, overrides
from rules.sixten.fight.overrides import FighterCounter, Footing
from rules.sixten.fight.state import Fighter
from rules.sixten.sheet import Flaw, Gmc, Sheet
from rules.sixten.skills import Stat
from rules.sixten.tasks.base import TargetKind
from scenes.models import Appearance
from scenes.sixten import choices

COMING_ENTRIES = 5
TRAITS = (Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE)


@dataclass(frozen=True, kw_only=True)
class CastRow:
    """The GM's controls for one character. The last four fields are set only in a fight."""

    card: Card
    appearance: Appearance
    side: Side | None  # None for a neutral GMC
    hand: Panel | None = None
    figures: Sequence[tuple[FighterCounter, int]] = ()
    footing: Footing | None = None
    house_conditions: Sequence[HouseCondition] = ()

    @property
    def conditions(self) -> list[tuple[Condition, str]]:
        """Each with the value that names it in a form."""
        sheet = self.appearance.character.sixten
        return [(each, sheet_forms.named(each)) for each in sheet.conditions]


@dataclass(frozen=True, kw_only=True)
class PcRow(CastRow):
    moods: list[choices.Option]


@dataclass(frozen=True, kw_only=True)
class GmcRow(CastRow):
    traits: list[tuple[Stat, int]]
    flaws: tuple[Flaw, ...]
    situation: str  # in which a further Flaw applies
    coming: tuple[Set | None, ...]  # the next entries of the profile


@dataclass(frozen=True)
class PlanSummary:
    """What a fighter means to do, and with which sets."""

    plan: str
    sets: tuple[Set | None, ...]


def cast_row(appearance: Appearance, reader: Viewpoint) -> CastRow:
    card = Card.of(appearance.character, reader)
    sheet = appearance.character.sixten
    if not isinstance(sheet, Gmc):
        return PcRow(
            card=card,
            appearance=appearance,
            side=appearance.side,
            moods=choices.own_moods(appearance),
        )
    return GmcRow(
        card=card,
        appearance=appearance,
        side=appearance.side,
        traits=traits(sheet),
        flaws=sheet.flaws,
        situation=sheet.situational_flaw,
        coming=coming_entries(appearance),
    )


def traits(gmc: Sheet) -> list[tuple[Stat, int]]:
    return [(stat, gmc.stats[stat]) for stat in TRAITS]


def coming_entries(gmc: Appearance) -> tuple[Set | None, ...]:
    profile = gmc.sixten_plan.profile
    return profile.pull(gmc.sixten_visit.place, COMING_ENTRIES) if profile else ()


def selected_row(store: RoundStore, fighter: Fighter, reader: Viewpoint) -> CastRow:
    """The fighter whom the GM is acting for."""
    return replace(
        cast_row(store.appearances[fighter.id], reader),
        hand=panel(store, fighter, reader),
        figures=list(overrides.figures(fighter).items()),
        footing=Footing.of(fighter.stance.travel),
        house_conditions=rulebook_of(reader.campaign).house.conditions,
    )


def plan_summary(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> PlanSummary | None:
    """There is none once the fighter's sets are on the count."""
    if fighter.stance.counted or battle.fight.over or not fighter.stands:
        return None
    plan = _plan(fighter, reader)
    if fighter.is_gmc:
        return PlanSummary(plan, declaring.coming_entries(battle.fight, fighter))
    built = battle.assembled(fighter)
    return PlanSummary(plan, built.sets + built.leftover)


def _plan(fighter: Fighter, reader: Viewpoint) -> str:
    approach = fighter.approach
    if not fighter.stance.target or approach.aim is TargetKind.NONE:
        return approach.name
    target = reader.character(fighter.stance.target)
    if approach.key == "battle":
        return f"Goes for {target}"
    short_name, _, _ = approach.name.partition(",")
    return f"{short_name} → {target}"
