"""What the rows of a round hold."""

from rules.sixten.dice import Roll
from rules.sixten.fight.outcomes import Beat
from rules.sixten.fight.state import Chase, Conflict, Stance
from rules.sixten.fight.uses import Act, Intent
from rules.sixten.gifts import Gift
from rules.sixten.pools import Itemised
from rules.sixten.skills import Skill
from rules.state import Named, State, Who


class RoundState(State, frozen=True):
    """A round, less the characters themselves. `acts` is None until the sets are shown."""

    stances: dict[Who, Stance] = {}
    acts: tuple[Act, ...] | None = None
    beats: tuple[Beat, ...] = ()
    conflict: Conflict = Conflict.BATTLE
    chase: Chase | None = None
    sided: bool = False
    running: bool = False  # the GM asked for the rest, so it goes on once a player has answered


class SubmissionStatus(Named):
    DECLARING = "declaring"
    ASSEMBLING = "assembling"
    READY = "ready"
    SHOWN = "shown"


class SubmittedRoll(State, frozen=True):
    target: Who | None
    pool: Itemised
    roll: Roll
    real: bool = False
    stand_in: Skill | None = None
    gift: Gift | None = None
    approach: str = "battle"
    feeling: Skill | None = None


class SubmissionDraft(State, frozen=True):
    """Choices in the making. They are saved at each tap, but neither logged nor undone."""

    approach: str = ""
    target: Who | None = None
    stand_in: Skill | None = None
    feeling: Skill | None = None
    gift: Gift | None = None
    hated: Who | None = None  # whom Red Mist will put in a Hate slot
    roll: Roll | None = None  # the roll that `intents` were built from
    intents: tuple[Intent, ...] = ()
    retracts: bool = False  # her collisions, by Back to Initial Premises
