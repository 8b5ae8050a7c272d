"""The file that holds a campaign's house rules, in any game."""

import json
import re
from typing import Annotated, Any

import msgspec

from campaigns import games
from campaigns.models import Campaign
from rules.errors import RuleError

MARK = "house rules"
FORMAT = 1
MAX_MEGABYTES = 5  # in base64, a form can still carry it
SUFFIX = ".house-rules.json"

Rules = dict[str, Any]  # the keys of a file that are its game's own, as JSON has them

NOT_ONE = "That is not a file of house rules. Save one from a campaign’s house rules."


def encode(campaign: Campaign, rules: Rules) -> bytes:
    heading = {"countup": MARK, "format": FORMAT, "game": campaign.game}
    return msgspec.json.format(msgspec.json.encode(heading | rules)) + b"\n"


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise RuleError(f"That file is over the limit of {MAX_MEGABYTES} MB for house rules.")


def decode(campaign: Campaign, data: bytes) -> Rules:
    check_size(len(data))
    try:
        rules = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if MARK not in error.doc:
            raise RuleError(NOT_ONE) from None
        place = f"line {error.lineno}, column {error.colno}"
        raise RuleError(f"That file is not valid JSON, at {place}. {_slip(error)}") from None
    except UnicodeDecodeError:
        raise RuleError("That file is not text in UTF-8. Save house rules as UTF-8.") from None
    except (ValueError, RecursionError):
        raise RuleError(NOT_ONE) from None
    if not isinstance(rules, dict) or rules.pop("countup", None) != MARK:
        raise RuleError(NOT_ONE)
    _check_format(rules.pop("format", None))
    _check_game(campaign, str(rules.pop("game", "")).strip().lower())
    return rules


def _slip(error: json.JSONDecodeError) -> str:
    """What was typed amiss, going by where reading stopped."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not rest:
        return "It ends before every bracket is closed."
    if rest.startswith(("“", "”", "„", "‘", "’", "'")):
        return 'Put straight double quotes, ", around keys and texts.'
    if rest.startswith(("//", "/*", "#", "```")):
        return "Take out the comment or the mark there: a file holds nothing but JSON."
    if re.match(r",\s*[]}]", rest if rest[0] == "," else before[-1:] + rest):
        return "Take out the comma after the last item."
    if error.doc[error.pos] in "\r\n":
        return "A text lacks its closing quote. Inside one, write a new line as \\n."
    return f"{error.msg.removesuffix(' at')}."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RuleError(f"That file gives “{key[:40]}” twice in one place.")
        found[key] = value
    return found


def _check_format(given: object) -> None:
    try:
        number = msgspec.convert(given, Annotated[int, msgspec.Meta(ge=1)], strict=False)
    except msgspec.ValidationError:
        raise RuleError(f"That file needs a “format”, which is the number {FORMAT}.") from None
    if number > FORMAT:
        raise RuleError(f"That file is from a newer Countup. This one reads format {FORMAT}.")


def _check_game(campaign: Campaign, key: str) -> None:
    if key not in games.installed:
        raise RuleError(f"That file needs a “game”, which for this campaign is “{campaign.game}”.")
    if key != campaign.game:
        raise RuleError(f"Those house rules are for another game: {games.installed[key].name}.")
