"""A file of house rules, and what each editor might be sent."""

import json
from itertools import count
from pathlib import Path

from rules.sixten.house import file
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.rulebook import BOOK

# Countup must always read this. Add files in newer formats beside it, and never change it.
FILE = (Path(__file__).parent / "kept" / "format-1.house-rules.json").read_bytes()
RULES = {key: value for key, value in json.loads(FILE).items() if key in ("options", *EntryKind)}

ROWS = {
    EntryKind.GIFTS: {
        "name": "Second Wind",
        "skill": "athletics",
        "category": "run",
        "offered": "before_roll",
        "dice": "+1d6",
        "eq": "1",
        "once_a_scene": "on",
        "effect1-does": "regains",
        "effect1-amount": "2",
        "effect1-threshold": "hp",
    },
    EntryKind.HERBS: {
        "name": "Saltwort",
        "terrain": "plains",
        "faces": ["2", "6"],
        "count": "3",
        "lasts": "hours",
        "prices": "4 or 2",
    },
    EntryKind.PROFILES: {"name": "The Wall", "entries": "1/2 " * 14 + "F"},
    EntryKind.CATEGORIES: {"name": "Law", "skill": "education"},
    EntryKind.CONDITIONS: {
        "name": "Cursed",
        "dice": "ban",
        "rolls": ["intuition", "swim"],
        "holds": "sullen",
        "lasts": "this scene",
    },
}

_ids = (f"new{number}" for number in count())


def taken(rules=RULES, into=BOOK):
    return file.taken_into(into, rules, lambda: next(_ids))
