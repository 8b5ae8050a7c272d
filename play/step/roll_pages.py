"""The pages on which a player sets up a roll, and on which the GM calls for one."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.http import QueryDict

from campaigns.models import Campaign, Seat
from campaigns.search_text import SearchQuery
from campaigns.web.context import Context
from campaigns.web.responses import valid
from characters.models import Character
from characters.shortlist import by_name, shortlist
from characters.step.house_tables import tables_of
from encounters.step.combat_store import usual_settings
from encounters.step.forms import TaskForm
from encounters.step.models import StepCombat
from play.step.actions import IN_COMBAT
from play.step.open_scenes import StepOpenScenes
from rules.errors import RuleError
from rules.step import odds
from rules.step.hazards import Source
from rules.step.steps import Step
from rules.step.tables import AVERAGE, Attribute, DamageType, Difficulty, Tables
from rules.step.tasks import CONTESTS, WILL_TESTS, StepTask, StepTaskKind


@dataclass(frozen=True)
class TaskPage(Context):
    id: int  # of the character
    name: str
    task: StepTask
    step: Step
    fault: str  # why it cannot be rolled
    chance: Fraction | None
    ladder: list[tuple[Difficulty, Fraction | None]]  # the chance against each difficulty
    extreme: Fraction  # the chance of a critical, and of a botch
    tables: Tables
    attributes: list[Attribute]
    chosen: QueryDict
    ticked: list[str]  # the names of the chosen modifiers
    real_dice: bool
    sent: list[tuple[str, str]]  # the hidden fields that go with the roll


@dataclass(frozen=True)
class CallPage(Context):
    # Both list all who can be called on, each with whether it starts ticked.
    everyone: list[tuple[Character, bool]]  # the chosen one is, or else the PCs in the scene
    nobody: list[tuple[Character, bool]]  # only the chosen one is
    offstage: list[Character]  # the newest GMCs outside the scene, or those searched for
    many_gmcs: bool
    searched_for: str
    real: bool  # whether real dice start ticked, as in the last combat
    average: str  # the difficulty that starts selected
    tables: Tables
    traits: list[str]
    attributes: list[Attribute]
    tests: Sequence[StepTaskKind]
    contests: Sequence[StepTaskKind]
    sources: list[Source]
    harms: list[DamageType]


def task_page(seat: Seat, character: Character, chosen: QueryDict) -> TaskPage:
    tables = tables_of(seat.campaign)
    sheet = character.step
    form = TaskForm(tables, chosen)
    fault = ""
    try:
        task = valid(form).task
        step = task.step(sheet, tables)
    except RuleError as error:
        fault = str(error)
        task = StepTask()
        step = task.step(sheet, tables)
    if StepCombat.around(character) and not seat.is_gm:
        fault = IN_COMBAT
    sent = [
        (name, value)
        for name, values in chosen.lists()
        for value in values
        if name in form.fields or name == "secret"
    ]
    return TaskPage(
        id=character.pk,
        name=character.name,
        task=task,
        step=step,
        fault=fault or task.why_not(sheet, step),
        chance=task.chance(step),
        ladder=[
            (each, task.but(difficulty=each.number).chance(step)) for each in tables.difficulties
        ],
        extreme=odds.extreme(step.dice),
        tables=tables,
        attributes=list(Attribute),
        chosen=chosen,
        ticked=chosen.getlist("modifiers"),
        real_dice=seat.real_dice and not seat.is_gm,
        sent=sent,
    )


def call_page(campaign: Campaign, chosen: int | None, search: str = "") -> CallPage:
    open_scenes = StepOpenScenes.of(campaign)
    party = Character.party(campaign)
    tables = tables_of(campaign)
    scene = open_scenes.watched
    here = [each.character for each in open_scenes.casts[scene.pk]] if scene else party
    gmcs = {each for each in here if each.is_gmc}
    if chosen:
        gmcs.update(Character.objects.filter(campaign=campaign, is_gmc=True, pk=chosen))
    candidates = party + by_name(each for each in gmcs if not each.sheet.fate)
    query = SearchQuery(search)
    listed = shortlist(campaign.pk, query)
    in_play = (each.character for each in open_scenes.present.values())
    others = {each for each in (*listed.gmcs, *in_play) if each.is_gmc and not each.sheet.fate}
    settings = usual_settings(campaign)
    ticked = {chosen} if chosen else {each.pk for each in here if not each.is_gmc}
    return CallPage(
        everyone=[(each, each.pk in ticked) for each in candidates],
        nobody=[(each, each.pk == chosen) for each in candidates],
        offstage=by_name(others - gmcs),
        many_gmcs=listed.is_partial,
        searched_for=query.text,
        real=bool(settings.real_for_pcs or settings.real_for_gmcs),
        average=str(tables.difficulty(AVERAGE)),
        tables=tables,
        traits=[*(each.name for each in tables.skills), *(each.label for each in Attribute)],
        attributes=list(Attribute),
        tests=(StepTaskKind.TASK, *WILL_TESTS),
        contests=CONTESTS,
        sources=list(Source),
        harms=list(DamageType),
    )
