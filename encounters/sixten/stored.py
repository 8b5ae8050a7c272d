"""What the rows of a round hold."""

from msgspec import UNSET, UnsetType

from rules.sixten.dice import Roll
from rules.sixten.fight.outcomes import Beat
from rules.sixten.fight.state import Chase, Conflict, FighterState
from rules.sixten.fight.uses import Act, Intent
from rules.sixten.gifts import AnyGift
from rules.sixten.pools import ItemisedPool
from rules.sixten.skills import HouseCategory, Skill
from rules.state import CharacterId, LabelledEnum, State


class RoundState(State, frozen=True):
    """A round, less the characters themselves. `acts` is None until the sets are shown."""

    stances: dict[CharacterId, FighterState] = {}
    acts: tuple[Act, ...] | None = None
    beats: tuple[Beat, ...] = ()
    conflict: Conflict = Conflict.BATTLE
    chase: Chase | None = None
    sided: bool = False
    running: bool = False  # the GM asked for the rest, so it goes on once a player has answered
    tongue: str = ""


class SubmissionStatus(LabelledEnum):
    DECLARING = "declaring"
    ASSEMBLING = "assembling"
    READY = "ready"
    SHOWN = "shown"


class SubmittedRoll(State, frozen=True):
    target: CharacterId | None
    pool: ItemisedPool
    roll: Roll
    real: bool = False
    stand_in: Skill | None = None
    gift: AnyGift | None = None
    approach: str = "battle"
    feeling: Skill | None = None
    declines_hate: bool = False
    category: HouseCategory | None = None  # that of the approach, if it is the campaign's own
    # Of the approach's Skills, if it has several. Unset, it is not stored, so that a roll from
    # before it was kept still matches its undo data.
    skill: Skill | UnsetType = UNSET


class SubmissionDraft(State, frozen=True):
    """Choices in the making. They are saved at each tap, but neither logged nor undone."""

    approach: str = ""
    target: CharacterId | None = None
    stand_in: Skill | None = None
    feeling: Skill | None = None
    gift: AnyGift | None = None
    hated: CharacterId | None = None  # whom Red Mist will put in a Hate slot
    roll: Roll | None = None  # the roll that `intents` were built from
    intents: tuple[Intent, ...] = ()
    retracts: bool = False  # takes the collisions back, by Back to Initial Premises
    insists: bool = False  # the target was out of the fight already when it was chosen
    declines_hate: bool = False
    category: HouseCategory | None = None
    earned: str | None = None  # the Gift chosen of those that the sets earn, or "" for none
