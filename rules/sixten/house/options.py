"""The rulings that a campaign can switch."""

from rules.state import LabelledEnum, State


class CollisionPrice(LabelledEnum):
    THREE = "three"
    FACE = "face"
    HALF = "half"  # of what is left
    ASK = "ask"


class SlotGrowth(LabelledEnum):
    """Of Love and Hate."""

    EACH_POINT = "each_point"
    XP_ONLY = "xp_only"
    FIVE = "five"


class Options(State, frozen=True, kw_only=True):
    """Each default is how a campaign from before that Option plays, so none may ever change."""

    collision_price: CollisionPrice = CollisionPrice.THREE
    collision_loses_sets: bool = False
    slots: SlotGrowth = SlotGrowth.XP_ONLY
    higher_d10_wins: bool = False  # an opposed tie
    every_loved_hit_hurts: bool = False  # it costs Eq even if it does not wound
    only_gmcs_sway_by_love: bool = False
    strict_pulls: bool = False  # a GMC's pulls ignore each ±1d10
    random_place: bool = False  # where in the profile a GMC starts a scene
    weapon_dice_for_all: bool = False  # Archery, Pummel and Throw too
    dodge_stops_own_beat: bool = False
    thresholds_follow: bool = False  # when a Stat or Skill rises
    skill_cap: int = 10
    session_xp: int = 1


UNSET = Options()
USUAL = Options(slots=SlotGrowth.EACH_POINT)  # what a new campaign starts with
