"""The fighters, and a round as it stands."""

from functools import cached_property
from typing import Self

from rules.errors import RuleError
from rules.sides import Side
from rules.sixten.fight.approaches import APPROACHES, Approach, of_category, roll_spec_keeping
from rules.sixten.fight.outcomes import Beat, Weapon
from rules.sixten.fight.uses import Act
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.house.options import UNSET, Options
from rules.sixten.profiles import AnyProfile
from rules.sixten.scene import Visit
from rules.sixten.sheet import Gmc, Sheet, WeaponQuality
from rules.sixten.skills import HouseCategory, RollSpec, Skill
from rules.sixten.tasks.base import Participant
from rules.sixten.thresholds import Threshold
from rules.state import CharacterId, LabelledEnum, State


class Conflict(LabelledEnum):
    """What an encounter is mostly about. It sets defaults, and forbids nothing."""

    BATTLE = "battle"
    REASON = "reason"
    PERSUASION = "persuasion"
    CHASE = "chase"

    @property
    def is_argument(self) -> bool:
        return self in (Conflict.REASON, Conflict.PERSUASION)

    @property
    def noun(self) -> str:
        return {
            Conflict.BATTLE: "Battle",
            Conflict.REASON: "argument",
            Conflict.PERSUASION: "argument",
            Conflict.CHASE: "chase",
        }[self]

    @property
    def label(self) -> str:
        return f"Argument by {super().label}" if self.is_argument else super().label

    @property
    def threshold(self) -> Threshold:
        return _FOUGHT_OVER[self]


_FOUGHT_OVER = {
    Conflict.BATTLE: Threshold.HP,
    Conflict.REASON: Threshold.SKEP,
    Conflict.PERSUASION: Threshold.EQ,
    Conflict.CHASE: Threshold.HP,
}


class Chase(State, frozen=True):
    """Distances are in feet."""

    quarry: Side
    lead: int  # at the start
    escape: int  # the gap at which the quarry gets away
    obscured: bool = False  # by forest or rain


class Grip(LabelledEnum):
    IN_HAND = "in_hand"
    SHEATHED = "sheathed"
    DROPPED = "dropped"


class Exit(LabelledEnum):
    YIELDED = "yielded"
    FLED = "fled"


class Perch(LabelledEnum):
    """Something to climb, or to balance along."""

    EASY_CLIMB = "easy_climb"
    HARD_CLIMB = "hard_climb"
    BEAM = "beam"
    BRANCH = "branch"
    ROPE = "rope"

    @property
    def is_wall(self) -> bool:
        return self in (Perch.EASY_CLIMB, Perch.HARD_CLIMB)


class SpareWeapon(State, frozen=True):
    """One that a fighter had before picking up another."""

    weapon: Weapon
    dropped: bool


class Travel(State, frozen=True, omit_defaults=True):
    """Where a fighter is in a chase, on what, and for how long the pace can be kept up."""

    at: int | None = None
    mount: int = 0  # its Action or Deed
    swimming: bool = False
    burden: int = 0  # armor pieces and things in hand, in the water
    wind: int | None = None  # rounds until Stamina is due
    sprinted: int = 0  # rounds in a row
    pace: int = 0  # the feet that the last Run added
    adrift: int = 0  # rounds in the water, for someone who cannot swim
    perch: Perch | None = None
    inches: int = 0  # past `at`, on a rope

    @property
    def on_foot(self) -> bool:
        return not (self.swimming or self.mount or self.perch)


class Effort(State, frozen=True, omit_defaults=True):
    """What this round's sets have put towards a fighter's travel."""

    feet: int = 0
    rides: tuple[int, ...] = ()
    limit: int | None = None  # the lowest d10 spent on Run
    wind: int = 0  # won by Stamina, or by catching a breath
    swum: int = 0  # feet
    holds: bool = False  # someone up in the water
    held_by: CharacterId | None = None
    inches: int = 0  # along a wall or a ledge
    braces: int = 0  # shoves that a climber's Balance sets will withstand
    beset: bool = False  # a blow or a missile has been aimed at the fighter


class FighterState(State, frozen=True, omit_defaults=True):
    """What lapses with the encounter."""

    grip: Grip = Grip.IN_HAND
    exit: Exit | None = None
    travel: Travel = Travel()
    pressed: tuple[Threshold, ...] = ()  # those that have been attacked
    memories: int | None = None  # how many tell against an argument, once the GM has said
    cancels: int = 0
    steps: int = 0  # d6s gained for the next roll
    grapples: int = 0  # d10s lost from it
    # Declared before the roll.
    approach: str = ""
    target: CharacterId | None = None
    stand_in: Skill | None = None
    feeling: Skill | None = None  # Love or Hate, for its bonus
    gift: AnyGift | None = None
    # For this round only.
    counted: bool = False  # the fighter's sets are on the count
    dodge: int = 0
    skep_guard: int = 0
    eq_guard: int = 0
    catches: int = 0
    effort: Effort = Effort()
    insists: bool = False  # the target was out of the fight already when it was declared
    declines_hate: bool = False  # rolls without its dice, and so may go for anyone
    category: HouseCategory | None = None  # that of the approach, if it is the campaign's own
    begun: tuple[str, ...] = ()  # once-a-scene tasks that shared this round's roll
    # For the whole encounter.
    thrown: int = 0  # of the throwing weapons on the sheet; the GM can take it below 0
    spares: tuple[SpareWeapon, ...] = ()
    bowless: bool = False  # the weapon was lost while shooting, and so was the bow
    loved_at_stake: bool = False  # the GM's word that Love applies, whoever is in the fight
    # From the roll to the round's end, so that a ban that comes or goes does not change it.
    rolled: Skill | None = None  # of the approach's Skills, if it has several

    @classmethod
    def opening(cls, sheet: Sheet) -> Self:
        return cls(Grip.SHEATHED if sheet.gear.sheathed else Grip.IN_HAND)


# The field of a stance that holds the points against each threshold.
WARDS = {Threshold.HP: "dodge", Threshold.SKEP: "skep_guard", Threshold.EQ: "eq_guard"}


class Fighter(Participant, frozen=True, kw_only=True):
    """A character in a fight, whose `name` is the one that the table knows."""

    stance: FighterState
    side: Side
    visit: Visit = Visit()
    profile: AnyProfile | None = None
    hidden: bool = False
    present: bool = True  # someone taken out during the count stays on its record

    @property
    def is_gmc(self) -> bool:
        return isinstance(self.sheet, Gmc)

    @property
    def helpless(self) -> bool:
        return self.sheet.helpless

    @property
    def gone(self) -> bool:
        return not self.present or self.stance.exit is Exit.FLED

    @property
    def stands(self) -> bool:
        return self.present and self.stance.exit is None and not self.sheet.helpless

    @property
    def armed(self) -> bool:
        return self.sheet.gear.weapon is not WeaponQuality.NONE and self.stance.grip is Grip.IN_HAND

    @property
    def could_draw(self) -> bool:
        return self.sheet.gear.weapon is not WeaponQuality.NONE and not self.armed

    @property
    def approach(self) -> Approach:
        key = self.stance.approach or "battle"
        if key in APPROACHES:
            return APPROACHES[key]
        assert self.stance.category
        return of_category(self.stance.category)

    @property
    def trial(self) -> RollSpec | None:
        """None if the approach needs no roll, or a category that the fighter lacks."""
        stance = self.stance
        return roll_spec_keeping(self.sheet, self.approach, stance.stand_in, stance.rolled)

    @property
    def chosen_skill(self) -> Skill | None:
        """The one that is rolled, if the approach has several."""
        trial = self.trial if len(self.approach.ways) > 1 else None
        return trial.skill if trial else None

    @property
    def one_set(self) -> bool:
        return self.approach.one_set or self.stance.gift is Gift.ALL_OR_NOTHING

    def with_stance(self, **changes: object) -> Self:
        return self.but(stance=self.stance.but(**changes))

    def with_travel(self, **changes: object) -> Self:
        return self.with_stance(travel=self.stance.travel.but(**changes))

    def with_effort(self, **changes: object) -> Self:
        return self.with_stance(effort=self.stance.effort.but(**changes))

    def with_approach(self, approach: Approach) -> Self:
        return self.with_stance(approach=approach.key, category=approach.category)

    def ward(self, threshold: Threshold) -> int:
        points: int = getattr(self.stance, WARDS[threshold])
        return points

    def warded(self, threshold: Threshold, more: int) -> Self:
        return self.with_stance(**{WARDS[threshold]: self.ward(threshold) + more})

    def spares(self, other: Participant) -> bool:
        """Whether attacking the other costs this fighter dice."""
        return bool(self.feels(Skill.LOVE, other)) and not self.feels(Skill.HATE, other)

    def sees(self, other: "Fighter") -> bool:
        return not other.gone and (not other.hidden or self.is_gmc)


class Fight(State, frozen=True, dict=True):
    """One round. `acts` is None until everyone's sets are shown."""

    cast: tuple[Fighter, ...]
    acts: tuple[Act, ...] | None = None
    beats: tuple[Beat, ...] = ()
    conflict: Conflict = Conflict.BATTLE
    chase: Chase | None = None
    sided: bool = False  # it has had two sides, so one that is left alone has won
    options: Options = UNSET
    tongue: str = ""  # the one that is spoken, if it is not the party's own

    @cached_property
    def _places(self) -> dict[int | None, int]:
        return {fighter.id: place for place, fighter in enumerate(self.cast)}

    def get(self, fighter: int | None) -> Fighter | None:
        return self.cast[self._places[fighter]] if fighter in self._places else None

    def __getitem__(self, fighter: int | None) -> Fighter:
        if fighter not in self._places:
            raise RuleError("That character is not in this fight.")
        return self.cast[self._places[fighter]]

    def with_fighter(self, fighter: Fighter) -> Self:
        return self.with_fighters({fighter.id: fighter})

    def with_fighters(self, changed: dict[int, Fighter]) -> Self:
        return self.but(cast=tuple([changed.get(each.id, each) for each in self.cast]))

    def with_act(self, act: Act) -> Self:
        return self.but(acts=tuple(act if each.id == act.id else each for each in self.acts or ()))

    @cached_property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.cast if fighter.stands]

    @property
    def reached(self) -> tuple[int, int]:
        return self.beats[-1].set.timing if self.beats else (0, 0)

    @cached_property
    def pending(self) -> list[Act]:
        """The sets that will still go off, in order. Those of anyone out of the fight are lost."""
        reached = self.reached
        able = {fighter.id for fighter in self.standing}
        return [act for act in self.acts or () if act.owner in able and act.set.timing > reached]

    @cached_property
    def next_beat(self) -> list[Act]:
        pending = self.pending
        return [act for act in pending if act.set == pending[0].set]

    @property
    def next_collisions(self) -> list[Act]:
        return [act for act in self.next_beat if act.set.collides]

    @property
    def over(self) -> bool:
        return self.acts is not None and not self.pending

    @cached_property
    def has_sides(self) -> bool:
        """If everyone began on one side, it is each against all."""
        return self.sided or len({fighter.side for fighter in self.cast}) > 1

    def team(self, fighter: Fighter) -> Side | int:
        return fighter.side if self.has_sides else fighter.id

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Those on other teams whom the fighter can see."""
        if self.has_sides:
            others = [each for each in self.cast if each.side is not fighter.side]
        else:
            others = [each for each in self.cast if each.id != fighter.id]
        return list(filter(fighter.sees, others))

    def at_stake(self, fighter: Fighter) -> list[Threshold]:
        fought_over = (self.conflict.threshold, *fighter.stance.pressed)
        return [threshold for threshold in Threshold if threshold in fought_over]

    def is_beaten(self, fighter: Fighter) -> bool:
        """Out of the fight, or at 0 in what is being argued over, though still able to act."""
        return not fighter.stands or self._is_spent(fighter)

    def _is_spent(self, fighter: Fighter) -> bool:
        tracks = fighter.sheet.thresholds
        for threshold in fighter.stance.pressed:
            if not tracks[threshold].now:
                return True
        return not tracks[self.conflict.threshold].now

    @cached_property
    def contenders(self) -> frozenset[Side | int]:
        return frozenset(self.team(each) for each in self.standing if not self._is_spent(each))

    @property
    def decided(self) -> bool:
        return len(self.contenders) < 2
