"""The page of one roll: declaring it, shaping it, and what it came to."""

from typing import Any

from django.http import Http404, HttpRequest, QueryDict

from campaigns import access
from campaigns.access import PEOPLE
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from characters.access import played_by, within_reach
from characters.models import Character
from characters.sixten import dice_display
from characters.sixten.cards import Card
from play.sixten import skill_rolls
from play.sixten.forms import DeclarationForm
from play.sixten.models import PendingEffect, SkillRoll
from rules.errors import RuleError
from rules.sixten import condition_stages, slots
from rules.sixten.effects import in_words
from rules.sixten.herbs import Herb
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import TargetKind, Task
from rules.sixten.tasks.results import RollOutcome, RollResolver
from rules.wording import listed

HELPFUL_HERBS = {"first_aid": Herb.BLOOD_CLEANSER, "treat_illness": Herb.FEVER_REDUCER}
TARGET_LABELS = {TargetKind.HELP: "For", TargetKind.HURT: "At", TargetKind.SWAY: "With"}


def task_or_404(key: str) -> Task:
    try:
        return catalog.find(key)
    except RuleError:
        raise Http404 from None


def own_roll(seat: Seat, check_id: int) -> SkillRoll:
    check = access.get(seat, SkillRoll, check_id)
    check.character = played_by(seat, check.character_id)
    if check.character.is_gmc:
        raise Http404
    return check


@live(PEOPLE)
def declare(request: HttpRequest, seat: Seat, character_id: int, task: str) -> Page:
    character, found = played_by(seat, character_id), task_or_404(task)
    if character.is_gmc:
        raise Http404
    return _page(seat, character, found, "declare", _declaring(seat, character, found, request.GET))


@live(PEOPLE)
def roll_page(request: HttpRequest, seat: Seat, check_id: int) -> Page:
    undone = SkillRoll.everything.exclude(deleted_at=None).filter(pk=check_id).first()
    if undone and not played_by(seat, undone.character_id).is_gmc:
        return _page(seat, undone.character, catalog.find(undone.task), "undone", {})
    check = own_roll(seat, check_id)
    character, task = check.character, catalog.find(check.task)
    reader = Viewpoint(seat.campaign, seat.is_gm)
    context: dict[str, Any] = {
        "check_id": check.pk,
        "secret": check.secret,
        "called": check.called,
        "opposed": check.opposed,
        "rival": reader.character(check.rival.character_id) if check.rival else "",
    }
    if check.reading:
        context |= _read(check.reading, reader) | _used(check, reader)
        return _page(seat, character, task, "used", context)
    if check.cast:
        return _page(seat, character, task, "shape", context | _shaping(seat, check, reader))
    context |= _declaring(seat, character, task, request.GET, check)
    return _page(seat, character, task, "declare", context)


def _page(seat: Seat, character: Character, task: Task, step: str, context: dict[str, Any]) -> Page:
    context |= {
        "card": Card.of(character, Viewpoint(seat.campaign, seat.is_gm)),
        "task": task,
        "real_dice": seat.real_dice,
    }
    return Page(
        task.name, "roll", f"play/sixten/rolls/{step}.html", context, scripts=["js/sixten/dice.js"]
    )


def _targets(
    seat: Seat, character: Character, task: Task, reach: dict[int, Character]
) -> list[Card]:
    if task.aim is TargetKind.NONE:
        return []
    others = [each for each in reach.values() if each != character or task.aim is TargetKind.HELP]
    cards = [Card.of(each, Viewpoint(seat.campaign, seat.is_gm)) for each in others]
    return sorted(cards, key=lambda card: card.is_gmc == (task.aim is TargetKind.HELP))


def _declaring(
    seat: Seat, character: Character, task: Task, query: QueryDict, check: SkillRoll | None = None
) -> dict[str, Any]:
    form, reach = DeclarationForm(task, query), within_reach(character)
    asked = form.declaration()
    if "target" not in query and task.key == "first_aid":
        party = [each for each in reach.values() if not (each.is_gmc or each.sheet.fate)]
        asked = asked.but(
            target=min(
                party, key=lambda pc: pc.sixten.hp.now - pc.sixten.hp.most, default=character
            ).pk
        )
    attempt = skill_rolls.attempt(character, asked, check)
    sheet, herb = attempt.sheet, HELPFUL_HERBS.get(task.key)
    latest = SkillRoll.everything.filter(character=character).order_by("pk").last()
    skill = attempt.trial.skill if attempt.trial else task.ways[0][0]
    context = {
        "declared": attempt.tidy,
        "skill": skill,
        "siblings": [] if check else catalog.by_skill(sheet)[skill],
        "targets": [] if check and check.opposed else _targets(seat, character, task, reach),
        "target_label": TARGET_LABELS.get(task.aim),
        "choices": [(choice, attempt.choices[choice.name]) for choice in task.choices],
        "angles": [
            (angle, text, angle in attempt.angles)
            for angle, text in attempt.angles_on_offer.items()
            if angle.stands_in or attempt.pool
        ],
        "sources": listed(
            dict.fromkeys(slots.noun(a.skill) for a in attempt.angles_on_offer), "or"
        ),
        "gifts": attempt.gifts_on_offer.items(),
        "pool": attempt.pool,
        "why_not": attempt.why_not,
        "untrained": attempt.pool is None,
        "unfinished": next(filter(skill_rolls.matters, skill_rolls.unused(character)), None),
        "wants_secret": form.cleaned_data.get("secret"),
        "key": f"r{character.pk}-{latest.pk if latest else 0}",
    }
    if herb and herb in sheet.herbs and not condition_stages.why_not_take(herb, sheet):
        context |= {"herb": herb, "doses": sheet.herbs[herb]}
    return context | (dice_display.chances(attempt.pool.total) if attempt.pool else {})


def _read(reading: RollOutcome, reader: Viewpoint) -> dict[str, Any]:
    offers = [(reader.character(offer.who), in_words(offer.effects)) for offer in reading.offers]
    return {"reading": reading, "offers": [(who, what) for who, what in offers if what]}


def _shaping(seat: Seat, check: SkillRoll, reader: Viewpoint) -> dict[str, Any]:
    reach = within_reach(check.character)
    result = skill_rolls.result(check, reach)
    reading, sets = result.read(), result.built.sets
    return (
        dice_display.tray(result.cast.roll, result.built)
        | _read(reading, reader)
        | {
            "cast": result.cast,
            "suggestions": _suggestions(result),
            "lines": [(pick, dice_display.without(sets, n)) for n, pick in enumerate(result.picks)],
            "one_set": result.one_set,
            "uses": result.uses if len(result.uses) > 1 else [],
            "targets": []
            if check.opposed or result.cast.trial.stand_in
            else _targets(seat, check.character, result.task, reach),
            "gifts": result.gifts_on_offer.items(),
            "gift": result.gift,
        }
    )


def _suggestions(result: RollResolver) -> list[dice_display.Suggestion]:
    reward = f", then {result.teaches.label} +1" if result.teaches else ""
    return [
        dice_display.Suggestion(
            name, built, "", built.sets == result.built.sets, f"a disaster{reward}"
        )
        for built, name in result.suggestions.items()
        if built.sets
    ]


def _used(check: SkillRoll, reader: Viewpoint) -> dict[str, Any]:
    waiting = PendingEffect.objects.filter(roll=check, answered=False)
    return {
        "contests": [contest.words(reader) for contest in skill_rolls.contests(check)],
        "awaits_disaster": check.awaits_disaster,
        "disaster": check.disaster,
        "waiting": sorted(
            {reader.character(pk) for pk in waiting.values_list("target", flat=True)}
        ),
    }
