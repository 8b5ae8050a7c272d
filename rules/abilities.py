"""What a GMC can do that no rule covers, in either game."""

from rules.state import LabelledEnum, State


class Moment(LabelledEnum):
    ROUND_START = "round_start"
    ON_WOUNDING = "on_wounding"
    ON_BEING_WOUNDED = "on_being_wounded"
    AT_ZERO = "at_zero"
    AT_WILL = "at_will"


class BaseAbility(State, frozen=True, kw_only=True):
    """Each game adds `effects` of its own kind."""

    name: str
    text: str = ""
    moment: Moment = Moment.AT_WILL
    stops: bool = False  # play waits for the GM at that moment
