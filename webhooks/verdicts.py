"""What to do after a try."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from webhooks import discord

if TYPE_CHECKING:
    from webhooks.posting import Answer

LONGEST_WAIT = 24 * 60 * 60  # seconds, whatever the other end asks for
USUAL_WAIT = 5


class Next(Enum):
    GO_ON = auto()
    WAIT = auto()  # as the other end has asked, which is no failure
    RETRY = auto()
    SKIP = auto()  # that message would never be taken
    STOP = auto()  # nor would any other


@dataclass(frozen=True)
class Verdict:
    next: Next
    failure: str = ""
    seconds: float = 0


def _seconds(*given: object) -> float:
    """The first that is a number of seconds."""
    for each in given:
        try:
            if (seconds := float(str(each))) >= 0:
                return min(seconds, LONGEST_WAIT)
        except ValueError:
            continue
    return USUAL_WAIT


def on_answer(answer: "Answer", is_discord: bool) -> Verdict:
    status = answer.status
    headers = answer.headers
    if 200 <= status < 300:
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        pause = _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0
        return Verdict(Next.GO_ON, seconds=pause)
    if status == 429:
        asked = _seconds(answer.fields.get("retry_after"), headers.get("retry-after"))
        return Verdict(Next.WAIT, seconds=max(asked, 0.25))
    if is_discord and (reason := _why_discord_is_closed(answer)):
        return Verdict(Next.STOP, reason)
    if status == 410:
        return Verdict(Next.STOP, "It answered 410: that address is gone for good.")
    if status in (400, 413, 422):
        return Verdict(Next.SKIP, f"It refused one message ({status}), which was left out.")
    return Verdict(Next.RETRY, f"It answered {status}.")


def _why_discord_is_closed(answer: "Answer") -> str:
    """Discord bans an address that keeps trying after these."""
    if answer.status == 404:
        return "This webhook has been deleted in Discord. Remove it here, and add a new one."
    if answer.status in (401, 403):
        return f"Discord does not accept this webhook ({answer.status}). Copy its address again."
    if answer.fields.get("code") == discord.NEEDS_A_THREAD:
        return "That channel is a forum. Add the address again with ?thread_id= and a post’s id."
    return ""
