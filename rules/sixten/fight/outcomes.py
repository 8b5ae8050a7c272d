"""What came of the sets that have gone off."""

from rules.sixten.dice import Set
from rules.sixten.fight.uses import Act
from rules.sixten.sheet import WeaponQuality
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import CharacterId, LabelledEnum, State


class Blow(State, frozen=True, omit_defaults=True):
    """How a d6 became damage."""

    d6: int
    capped: int = 0  # lost to the limit on bare hands
    hate: int = 0
    cruel_eye: int = 0
    love: int = 0  # the listener's, for the speaker
    armor: int = 0
    memories: int = 0
    warded: int = 0  # by dodge or defence points
    histrionics: int = 0

    @property
    def damage(self) -> int:
        gained = self.d6 + self.hate + self.cruel_eye + self.love + self.histrionics
        return gained - self.capped - self.armor - self.memories - self.warded


class Weapon(State, frozen=True):
    quality: WeaponQuality
    name: str = ""


class ActResult(LabelledEnum):
    HIT = "hit"
    HIT_HELPLESS = "hit_helpless"
    CAUGHT = "caught"
    OUT_OF_REACH = "out_of_reach"
    CANCELLED = "cancelled"
    DONE = "done"
    TOOK_DODGE = "took_dodge"
    TOOK_SET = "took_set"
    TOOK_DIE = "took_die"
    STOOD_GROUND = "stood_ground"
    TOO_WEAK = "too_weak"
    NO_EFFECT = "no_effect"
    COLLIDED = "collided"
    NOTHING_TO_THROW = "nothing_to_throw"
    NO_BOW = "no_bow"
    ADDS_UP = "adds_up"  # with later sets, to one jump or throw
    KNOCKED_OFF = "knocked_off"
    CLUNG_ON = "clung_on"
    BRACED = "braced"


class CollisionCost(LabelledEnum):
    """What the GM makes of a collision."""

    DAMAGE = "damage"
    DROP_WEAPON = "drop_weapon"
    LOSE_SET = "lose_set"
    NARRATE = "narrate"


class CollisionRuling(State, frozen=True):
    price: CollisionCost = CollisionCost.DAMAGE
    amount: int | None = 3  # None leaves it to the campaign's usual price
    story: str = ""
    threshold: Threshold = Threshold.HP


class Gait(LabelledEnum):
    MOVE = "move"
    SPRINT = "sprint"
    RUN = "run"
    COLLAPSE = "collapse"
    RIDE = "ride"
    BOLT = "bolt"
    THROWN = "thrown"
    SWIM = "swim"
    FLOUNDER = "flounder"
    CHOKE = "choke"
    ADRIFT = "adrift"
    DROWN = "drown"
    DIVE = "dive"
    HELD = "held"
    CLIMB = "climb"
    PINNED = "pinned"
    EDGE = "edge"
    STUCK = "stuck"


class Leg(State, frozen=True):
    """One round's travel."""

    gait: Gait
    feet: int = 0
    damage: int = 0
    swum: int = 0  # the feet of a dive that were in the water
    inches: int = 0  # the whole of it, where feet are too coarse


class Contest(State, frozen=True):
    """One set held against a foe's best."""

    foe: CharacterId
    theirs: Set | None
    won: bool


class ThresholdChange(State, frozen=True):
    fighter: CharacterId
    threshold: Threshold
    before: int
    after: int


class ActOutcome(State, frozen=True, omit_defaults=True):
    act: Act
    result: ActResult
    blow: Blow | None = None
    mishap: CollisionRuling | None = None
    learned: Skill | None = None
    leg: Leg | None = None
    task: str = ""  # the name of one that was read
    lines: tuple[str, ...] = ()  # and its reading, which names nobody
    guards: Threshold | None = None  # what a defence is for
    shifts: tuple[ThresholdChange, ...] = ()
    earns: Threshold | None = None  # a consequence, at the target's cost
    weapon: Weapon | None = None  # the one that was picked up, thrown or let go
    sheds_armor: bool = False
    summed: int = 0  # how many sets the reading adds up, if more than one
    inches: int = 0  # gained on a wall or a ledge
    sneaks: bool = False  # by Stealth or Roguery, so its contests are against Observation
    contests: tuple[Contest, ...] = ()


class Beat(State, frozen=True):
    """All the sets with the same two dice, which go off together."""

    set: Set
    outcomes: tuple[ActOutcome, ...]
    gap: int | None = None  # in a chase, the one that this beat began with
