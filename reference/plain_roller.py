"""The part of each game's roller that takes any plain dice. Its roll goes into the address."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns import randomness
from rules import plain_dice
from rules.errors import RuleError
from rules.plain_dice import PlainDice, PlainRoll

FIELDS = ("dice", "rolled")


@dataclass(frozen=True)
class PlainRoller:
    typed: str = ""
    error: str = ""
    roll: PlainRoll | None = None


def is_asked(request: HttpRequest) -> bool:
    return "dice" in request.POST


def roll(request: HttpRequest) -> HttpResponse:
    typed = request.POST["dice"][: 2 * plain_dice.MAX_LENGTH]
    dice = plain_dice.read(typed)
    faces = " ".join(map(str, dice.roll(randomness.dice).faces)) if dice else ""
    return redirect(f"{request.path}?{urlencode({'dice': typed, 'rolled': faces})}#plain-dice")


def games_values(request: HttpRequest) -> QueryDict:
    """What is left for the game's own form."""
    values = (request.POST or request.GET).copy()
    for name in FIELDS:
        values.pop(name, None)
    return values


def shown(request: HttpRequest) -> PlainRoller:
    if "dice" not in request.GET:
        return PlainRoller()
    typed = request.GET["dice"]
    try:
        dice = plain_dice.parse(typed)
    except RuleError as error:
        return PlainRoller(typed, str(error))
    return PlainRoller(typed, roll=_read(dice, request.GET.get("rolled", "")))


def _read(dice: PlainDice, rolled: str) -> PlainRoll | None:
    faces = tuple(map(int, re.findall(r"[0-9]{1,4}", rolled)))
    fit = (1 <= face <= sides for face, sides in zip(faces, dice.sides, strict=False))
    return PlainRoll(dice, faces) if len(faces) == len(dice.sides) and all(fit) else None
