"""Telling someone who has brought one of Countup's files to the wrong place where it belongs."""

from typing import IO

BACKUP = "That is a backup of a whole install. The host restores it with `countup restore`."
CAMPAIGN = "That is a zip. A campaign’s archive goes to Import a campaign, under your campaigns."
CHARACTER = "That is not a zip. A character’s file goes to Bring a PC, inside a campaign."
HOUSE_RULES = "That is not a zip. House rules are read on their own page, inside a campaign."


def misplaced(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(64)
    if start.startswith(b"SQLite format"):
        return BACKUP
    if start.startswith(b"PK\x03\x04"):
        return CAMPAIGN
    if b'"house rules"' in start:
        return HOUSE_RULES
    return CHARACTER if start.lstrip().startswith(b"{") else ""
