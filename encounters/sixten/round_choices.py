"""What a fighter chooses before rolling or pulling: an approach, a target, and Love or Hate."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from characters.sixten.rulebook import rulebook_of
from encounters.sixten.target_options import Target, targets
from rules.sixten.dice import Pool
from rules.sixten.fight import attacks, declaring, movement, suitability, weapons
from rules.sixten.fight.approaches import BY_TRAIT, Approach, Group, is_flawed
from rules.sixten.fight.state import Conflict, Fight, Fighter
from rules.sixten.fight.uses import THROWN, Use
from rules.sixten.pools import TIER_DICE
from rules.sixten.sheet import BARE_HANDS
from rules.sixten.skills import HouseCategory, Skill
from rules.sixten.tasks.base import TargetKind
from rules.wording import counted, yards

LIKELY = 3  # approaches that have a button of their own
FALLBACKS = ("dodge", "first_aid")


@dataclass(frozen=True)
class ApproachOption:
    key: str
    name: str
    why_not: str = ""  # it cannot be chosen now
    pool: Pool | None = None  # a PC's, if there is a roll
    pulls: int | None = None  # a GMC's
    remark: str = ""

    @property
    def is_usable(self) -> bool:
        return not self.why_not and (self.pool is None or self.pool.rollable)

    @property
    def label(self) -> str:
        if self.why_not:
            return f"{self.name} ({self.why_not})"
        name = f"{self.name} ({self.remark})" if self.remark else self.name
        if self.pulls is not None:
            return f"{name} · {counted(self.pulls, 'pull')}"
        if self.pool is None:
            return name
        return f"{name} · {self.pool if self.pool.rollable else 'no dice'}"


@dataclass(frozen=True)
class RoundChoices:
    approaches: list[tuple[Group, list[ApproachOption]]]
    likely: list[ApproachOption]
    pace: str  # in a chase
    target: int | None
    target_label: str
    targets: list[Target]
    other_targets: list[Target]  # the unlikely ones
    feeling: Skill | None
    bonuses: list[tuple[Skill, str, str]]  # Love or Hate, its dice, and what must be true
    stand_in: Skill | None
    stand_ins: list[tuple[Skill, int, str]]  # Love or Hate, its rating, and what must be true
    hate_dice: str = ""  # those that an attack on the target has, and that can be declined
    declines_hate: bool = False
    throwing: str = ""  # what there is to throw
    loved_if_at_stake: str = ""  # those whom the roll is for only if the GM says so


def round_choices(fight: Fight, fighter: Fighter, reader: Viewpoint) -> RoundChoices:
    stance = fighter.stance
    target = public_id(reader, stance.target) if stance.target else None
    offered = _living_targets(fight, fighter, reader)
    stand_ins = {} if fighter.is_gmc else declaring.stand_ins(fight, fighter)
    house = rulebook_of(reader.campaign).house.categories if fighter.is_gmc else ()
    approaches = _approaches(fight, fighter, house)
    hate_dice = TIER_DICE[fighter.sheet.tier(Skill.HATE)].as_modifier
    return RoundChoices(
        approaches=approaches,
        likely=_likely(fight, fighter, approaches),
        pace=_pace(fighter) if fight.chase else "",
        target=target,
        target_label="For" if fighter.approach.aim is TargetKind.HELP else "Target",
        targets=[each for each in offered if each.likely or each.id == target],
        other_targets=[each for each in offered if not each.likely and each.id != target],
        feeling=stance.feeling,
        bonuses=[
            (skill, TIER_DICE[fighter.sheet.tier(skill)].as_modifier, text)
            for skill, text in declaring.bonuses(fight, fighter).items()
        ],
        stand_in=None if fighter.is_gmc else stance.stand_in,
        stand_ins=[(skill, fighter.sheet.rating(skill), text) for skill, text in stand_ins.items()],
        hate_dice=hate_dice if declaring.may_decline_hate(fight, fighter) else "",
        declines_hate=stance.declines_hate,
        throwing=_throwing(fighter) if fighter.approach.use in THROWN else "",
        loved_if_at_stake=declaring.loved_if_at_stake(fight, fighter),
    )


def _approaches(
    fight: Fight, fighter: Fighter, house: Sequence[HouseCategory]
) -> list[tuple[Group, list[ApproachOption]]]:
    groups = defaultdict(list)
    known = declaring.open_to(fighter, house)
    for key, why_not in declaring.approaches(fight, fighter, house).items():
        approach = known[key]
        groups[approach.group].append(_option(fight, fighter, approach, why_not))
    return [(group, groups[group]) for group in Group if group in groups]


def _option(fight: Fight, fighter: Fighter, approach: Approach, why_not: str) -> ApproachOption:
    if why_not or not approach.ways:
        return ApproachOption(approach.key, approach.name, why_not)
    remark = "out of reach" if attacks.is_in_vain(fight, fighter, approach) else ""
    if fighter.is_gmc:
        remark = "Flaw" if is_flawed(fighter.sheet, approach) else remark
        if approach.group in BY_TRAIT.values():  # there are dozens of these
            return ApproachOption(approach.key, approach.name, remark=remark)
    declared = declaring.as_if_declared(fight, fighter, approach)
    if fighter.is_gmc:
        pulls = declaring.pulls(fight, declared).total
        return ApproachOption(approach.key, approach.name, pulls=pulls, remark=remark)
    pool = declaring.pool(fight, declared).total
    return ApproachOption(approach.key, approach.name, pool=pool, remark=remark)


def _likely(
    fight: Fight, fighter: Fighter, groups: list[tuple[Group, list[ApproachOption]]]
) -> list[ApproachOption]:
    """They keep their places when one is tapped. The declared one is always among them."""
    options = {each.key: each for _, group in groups for each in group}
    usable = [key for key, each in options.items() if each.is_usable]
    strongest = attacks.strongest_first(fight, fighter) or ["battle"]
    in_reach = [key for key in strongest if key in usable and not options[key].remark]
    own = [*suitability.USUAL[fight.conflict]]
    if fight.conflict is Conflict.BATTLE:
        own = [*strongest[:2], *own]
    elif fight.conflict.is_argument:
        own += ["persuade", "argue", "resist"]
    keys = [key for key in dict.fromkeys([*own, *in_reach, *FALLBACKS]) if key in usable][:LIKELY]
    if len(keys) == 1:
        keys += [key for key in ("persuade", "argue") if key in usable and key not in keys]
    if fighter.approach.key not in keys:
        keys = [*keys[: LIKELY - 1], fighter.approach.key]
    return [options.get(key) or ApproachOption(key, fighter.approach.name) for key in keys]


def _living_targets(fight: Fight, fighter: Fighter, reader: Viewpoint) -> list[Target]:
    approach = fighter.approach
    if approach.aim is TargetKind.NONE:
        return []
    use = Use.PERSUADE if approach.key == "resist" else approach.use
    lost = {public_id(reader, each.id) for each in fight.cast if each.sheet.fate}
    return [each for each in targets(fight, fighter, use, reader) if each.id not in lost]


def _throwing(fighter: Fighter) -> str:
    coarse = f"Coarse things can always be thrown, for {BARE_HANDS} at most."
    if left := weapons.missiles(fighter):
        return f"{counted(left, 'throwing weapon')} left, one a set. {coarse}"
    in_hand = ", so only the weapon in hand can be thrown, once" if fighter.armed else ""
    if fighter.sheet.gear.missiles:
        return f"No throwing weapons are left{in_hand}. {coarse}"
    return f"The sheet lists no throwing weapons{in_hand}. {coarse}"


def _pace(fighter: Fighter) -> str:
    """How far the fighter will get with no set at all."""
    leg, _ = movement.leg(fighter)
    if not leg.feet:
        return ""
    more = ", and more with sets" if fighter.approach.use is Use.RUN else ""
    return f"{yards(leg.feet)} this round{more}"
