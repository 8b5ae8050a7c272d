"""A roll's row as the rules see it."""

from functools import cache

from django.db.models import Q, QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from characters.access import within_reach
from characters.models import Character
from characters.sixten.rulebook import options_of
from encounters.models import Encounter
from play.sixten.events import Opposed
from play.sixten.models import SkillRoll
from play.sixten.world import world_of
from rules.errors import RuleError
from rules.sixten import gift_use
from rules.sixten.house.options import Options
from rules.sixten.skills import Skill
from rules.sixten.tasks import opposed
from rules.sixten.tasks.base import Participant, Task
from rules.sixten.tasks.declaring import RollDeclaration, RollSetup
from rules.sixten.tasks.foraging import HUNT_TASK
from rules.sixten.tasks.results import RollChoices, RollResolver
from scenes.models import Appearance


def person(character: Character) -> Participant:
    """Under the name that the table knows."""
    table = Viewpoint(character.campaign, is_gm=False)
    mask = table.mask(character.pk) if character.is_gmc else None
    name = mask.name if mask else character.name
    return Participant(character.pk, name, character.sixten, masked=bool(mask))


def usual_skill(task: Task) -> Skill:
    """The first of those that it can be rolled with."""
    return task.ways[0][0]


def in_battle(character: Character) -> bool:
    return bool(_encounters_of(character.campaign_id, character.pk))


@prepared
def _encounters_of(campaign_id: int, character_id: int) -> QuerySet[Encounter, int]:
    scenes = Appearance.objects.filter(character=character_id, present=True).values("scene")
    running = Encounter.running(campaign_id).filter(scene__in=scenes, paused=False)
    return running.values_list("pk", flat=True)


def attempt(
    character: Character, asked: RollDeclaration, check: SkillRoll | None = None
) -> RollSetup:
    if character.is_gmc:
        raise RuleError(f"{character} is a GMC, and pulls from a profile.")
    if check and check.opposed:
        target = check.rival.character if check.rival else None
    else:
        target = within_reach(character).get(asked.target or 0)
    other = person(target) if target else None
    world = world_of(character.campaign, {})
    return RollSetup(
        person(character),
        asked,
        other,
        in_battle(character),
        world,
        options_of(character.campaign),
        house=check.house if check else None,
        opposed=bool(check and check.opposed),
        unasked=not (check and check.called),
        extra_dice=check.extra_dice if check else None,
    )


def result(check: SkillRoll, reach: dict[int, Character]) -> RollResolver:
    assert check.cast
    choices = check.draft.shape if check.draft.roll == check.cast.roll else RollChoices()
    audience = tuple(pk for pk in reach if pk != check.character_id)
    world = world_of(check.character.campaign, {pk: it.sixten for pk, it in reach.items()})
    options = options_of(check.character.campaign)

    @cache
    def person_of(pk: int) -> Participant | None:
        found = reach.get(pk) or Character.objects.filter(pk=pk).first()
        return person(found) if found else None

    me = person(check.character)
    return RollResolver(me, check.cast, choices, audience, world, options, person_of)


def following(check: SkillRoll) -> SkillRoll | None:
    """The Hunt that a result has called for, while it waits."""
    if not (check.repeats or (check.reading and check.reading.game)):
        return None
    waiting = SkillRoll.objects.filter(character=check.character_id, reading__isnull=True)
    return waiting.filter(task=HUNT_TASK.key, pk__gt=check.pk).order_by("pk").first()


def unused(character: Character) -> list[SkillRoll]:
    return _unused(character.pk)


@prepared
def _unused(character_id: int) -> QuerySet[SkillRoll]:
    rolls = SkillRoll.objects.filter(character=character_id, cast__isnull=False)
    return rolls.filter(reading__isnull=True).select_related("character")


def matters(check: SkillRoll) -> bool:
    """Whether anything hangs on its being used. If not, the PC's next roll simply closes it."""
    resolver = result(check, within_reach(check.character))
    outcome = resolver.read()
    rolls_more = resolver.task.against or resolver.task.key == "browse"
    changes = outcome.offers or outcome.repairables or outcome.game or check.repeats
    has_gift = resolver.gift or gift_use.needs_target(outcome.gift)
    return bool(check.opposed or has_gift or changes or outcome.collisions or rolls_more)


def unfinished(character: Character) -> SkillRoll | None:
    """A result that the PC has to use before rolling again."""
    return next(filter(matters, unused(character)), None)


def contest(check: SkillRoll) -> Opposed | None:
    """How it stands against its rival, once both results have been used."""
    rival = check.rival
    if not (rival and rival.reading and check.reading):
        return None
    options = Options(higher_d10_wins=check.reading.higher_d10_wins)
    best = check.reading.best
    theirs = rival.reading.best_under(options)
    verdict = opposed.verdict(check.task, best, rival.task, theirs, options)
    return Opposed(check.character_id, best, rival.character_id, theirs, verdict)


def contests(check: SkillRoll) -> list[Opposed]:
    """Those that are settled, whether it has a rival or is one."""
    sides = SkillRoll.objects.filter(Q(pk=check.pk) | Q(rival=check)).select_related("rival")
    return [found for each in sides.order_by("pk") if (found := contest(each))]
