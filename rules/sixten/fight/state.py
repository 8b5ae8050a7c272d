from enum import auto
from typing import Self

from rules.errors import RuleError
from rules.sixten.dice import Set
from rules.sixten.profiles import Profile
from rules.sixten.scene import Visit
from rules.sixten.sheet import Gmc, Sheet, Weapon
from rules.sixten.skills import Skill, Trial
from rules.state import Named, State


class Use(Named):
    ATTACK = auto()
    DODGE = auto()
    DRAW = auto()
    DISARM = auto()
    DISORIENT = auto()
    GRAPPLE = auto()
    STEP = auto()
    COLLIDE = auto()

    @property
    def label(self) -> str:
        return {Use.DRAW: "Get Weapon", Use.STEP: "Tactical Step"}.get(self, super().label)

    @property
    def hostile(self) -> bool:
        return self in (Use.ATTACK, Use.DISARM, Use.DISORIENT, Use.GRAPPLE)


class Grip(Named):
    IN_HAND = auto()
    SHEATHED = auto()
    DROPPED = auto()


class Stance(State, frozen=True):
    """What lapses with the encounter."""

    grip: Grip = Grip.IN_HAND
    target: int | None = None  # the declared one, which set the pool
    stand_in: Skill | None = None  # Love or Hate, rolled in Battle's place this round
    dodge: int = 0
    cancels: int = 0
    steps: int = 0  # d6s gained for the next roll
    grapples: int = 0  # d10s lost from it

    @classmethod
    def opening(cls, sheet: Sheet) -> Self:
        return cls(Grip.SHEATHED if sheet.gear.sheathed else Grip.IN_HAND)


class Fighter(State, frozen=True):
    id: int
    name: str
    sheet: Sheet
    stance: Stance
    visit: Visit = Visit()
    profile: Profile | None = None

    @property
    def is_gmc(self) -> bool:
        return isinstance(self.sheet, Gmc)

    @property
    def helpless(self) -> bool:
        return self.sheet.helpless

    @property
    def armed(self) -> bool:
        return self.sheet.gear.weapon is not Weapon.NONE and self.stance.grip is Grip.IN_HAND

    @property
    def could_draw(self) -> bool:
        return self.sheet.gear.weapon is not Weapon.NONE and not self.armed

    @property
    def trial(self) -> Trial:
        return Trial(Skill.BATTLE, stand_in=self.stance.stand_in)

    def with_stance(self, **changes: object) -> Self:
        return self.but(stance=self.stance.but(**changes))

    def feels(self, skill: Skill, other: "Fighter") -> int:
        return self.sheet.feels(skill, other.id, other.name)

    def spares(self, other: "Fighter") -> bool:
        """Whether attacking the other costs her dice."""
        return bool(self.feels(Skill.LOVE, other)) and not self.feels(Skill.HATE, other)


class Intent(State, frozen=True):
    """A set and its planned use."""

    set: Set
    use: Use
    target: int | None = None


class Act(Intent, frozen=True, kw_only=True):
    """An intent that is on the count."""

    id: int
    owner: int
    turned_from: int | None = None  # a target who fell


class Blow(State, frozen=True):
    """How a d6 became damage."""

    d6: int
    capped: int  # lost to the limit on bare hands
    hate: int
    armor: int
    dodged: int

    @property
    def damage(self) -> int:
        return self.d6 - self.capped + self.hate - self.armor - self.dodged


class Result(Named):
    HIT = auto()
    HIT_HELPLESS = auto()
    CANCELLED = auto()
    DODGED = auto()
    DREW = auto()
    STEPPED = auto()
    DISARMED = auto()
    DISORIENTED = auto()
    TOOK_DODGE = auto()
    TOOK_SET = auto()
    TOOK_DIE = auto()
    TOO_WEAK = auto()
    NO_EFFECT = auto()
    COLLIDED = auto()


class Price(Named):
    """What the GM makes of a collision."""

    DAMAGE = auto()
    DROP_WEAPON = auto()
    LOSE_SET = auto()
    NARRATE = auto()


class Mishap(State, frozen=True):
    price: Price = Price.DAMAGE
    amount: int = 3
    story: str = ""


class Wound(State, frozen=True):
    victim: int
    before: int
    after: int
    eq: int = 0  # lost because the victim loves the attacker
    skep: int = 0


class Outcome(State, frozen=True, omit_defaults=True):
    act: Act
    result: Result
    blow: Blow | None = None
    wound: Wound | None = None
    mishap: Mishap | None = None
    learned: Skill | None = None


class Beat(State, frozen=True):
    """All the sets with the same two dice, which go off together."""

    set: Set
    outcomes: tuple[Outcome, ...]


class Fight(State, frozen=True):
    """One round. `acts` is None until everyone's sets are shown."""

    cast: tuple[Fighter, ...]
    acts: tuple[Act, ...] | None = None
    beats: tuple[Beat, ...] = ()

    def __getitem__(self, fighter: int | None) -> Fighter:
        for each in self.cast:
            if each.id == fighter:
                return each
        raise RuleError("That character is not in this fight.")

    def with_fighter(self, fighter: Fighter) -> Self:
        return self.but(cast=tuple(fighter if f.id == fighter.id else f for f in self.cast))

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.cast if not fighter.helpless]

    @property
    def pending(self) -> list[Act]:
        """The sets that will still go off, in order. The helpless lose theirs."""
        reached = self.beats[-1].set.timing if self.beats else (0, 0)
        able = {fighter.id for fighter in self.standing}
        return [act for act in self.acts or () if act.set.timing > reached and act.owner in able]

    @property
    def next_beat(self) -> list[Act]:
        pending = self.pending
        return [act for act in pending if act.set == pending[0].set]

    @property
    def next_collisions(self) -> list[Act]:
        return [act for act in self.next_beat if act.set.collides]

    @property
    def over(self) -> bool:
        return self.acts is not None and not self.pending

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """The other side: PCs against GMCs or, where there is only one kind, everyone else."""
        others = [each for each in self.cast if each.id != fighter.id]
        return [each for each in others if each.is_gmc != fighter.is_gmc] or others

    @property
    def decided(self) -> bool:
        """Nobody standing has a foe left."""
        return all(foe.helpless for each in self.standing for foe in self.foes(each))
