from collections.abc import Callable
from dataclasses import dataclass

from accounts.models import User
from campaigns.models import Campaign


@dataclass(frozen=True, kw_only=True)
class GameSample:
    """A campaign that is ready to play, and how the home page offers it."""

    add: Callable[[User], Campaign]
    description: str
    button: str
