"""What a call would come to, as the GM puts it together. Its choices are in the query string."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.http import QueryDict

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from campaigns.web.context import Context
from characters.models import Character
from characters.summary import CharacterSummary
from play.call_menus import LONGEST_SEARCH, Choice, Group, TaskMenu, task_menu
from play.step.forms import CallForm, ContestForm
from play.step.models import StepRoll
from play.step.open_scenes import StepOpenScenes
from play.step.roll_pages import CallPage
from rules.errors import RuleError
from rules.state import LabelledEnum
from rules.step import tasks
from rules.step.steps import Step
from rules.step.tables import DODGE, RUNNING, Attribute, Tables
from rules.step.tasks import WILL_TESTS, StepTask, StepTaskKind
from rules.word_search import holds
from scenes.models import Scene, SceneKind

LOOKED_BACK = 40  # rolls, for the recent traits

_USUAL = ("Notice", "Persuade", "Lore", "Stealth", "Climbing", "Will")
_LIKELY: dict[str, tuple[str, ...]] = {
    SceneKind.TALK: ("Notice", "Persuade", "Leadership", "Beg", "Lore", "Will"),
    SceneKind.EXPLORE: ("Notice", "Climbing", "Stealth", "Swimming", "Lore", "Craft"),
    SceneKind.FIGHT: ("Notice", DODGE, "Stealth", "Acrobatics", RUNNING, "Healing"),
}


class CallKind(LabelledEnum):
    TASK = "task"
    WILL = "will"
    CONTEST = "contest"
    DAMAGE = "damage"


@dataclass(frozen=True)
class Roller:
    card: CharacterSummary
    is_ticked: bool
    step: Step | None
    chance: Fraction | None
    why_not: str


@dataclass(frozen=True)
class CallPreview(Context):
    page: CallPage
    what: CallKind
    kinds: list[CallKind]
    chosen: QueryDict  # with a default for whatever is not chosen yet
    ticked: list[str]  # the names of the chosen modifiers
    picked: list[int]  # the ids of those who are ticked
    menu: TaskMenu | None  # of a task
    will_tests: Group
    rollers: list[Roller]  # in a contest, its two sides
    name: str
    fault: str


def call_preview(campaign: Campaign, page: CallPage, query: QueryDict) -> CallPreview:
    what = next((each for each in CallKind if each == query.get("what")), CallKind.TASK)
    scene = StepOpenScenes.of(campaign).watched
    menu = _menu(campaign, page.tables, scene, query) if what is CallKind.TASK else None
    chosen = _with_defaults(query, page, what, menu)
    picked = [int(each) for each in chosen.getlist("who") if each.isdecimal() and len(each) < 18]
    listed = [each for each, _ in page.everyone]
    viewpoint = Viewpoint(campaign, is_gm=True)
    name = ""
    fault = ""
    called: list[tuple[Character, StepTask | None]] = [(each, None) for each in listed]
    if what is CallKind.CONTEST:
        called = _sides(ContestForm(page.tables, chosen), [*listed, *page.offstage])
    elif what is not CallKind.DAMAGE:
        form = CallForm(page.tables, chosen)
        errors = [each[0] for field, each in form.errors.items() if field != "who"]
        fault = str(errors[0]) if errors else ""
        task = None if fault else form.called
        name = task.name if task else ""
        called = [(each, task) for each in listed]
    return CallPreview(
        page=page,
        what=what,
        kinds=list(CallKind),
        chosen=chosen,
        ticked=chosen.getlist("modifiers"),
        picked=picked,
        menu=menu,
        will_tests=Group("The test", [Choice(each.value, each.title()) for each in WILL_TESTS]),
        rollers=[_roller(viewpoint, page.tables, *each, picked) for each in called],
        name=name,
        fault=fault,
    )


def _with_defaults(
    query: QueryDict, page: CallPage, what: CallKind, menu: TaskMenu | None
) -> QueryDict:
    chosen = query.copy()
    if menu:
        chosen["trait"] = menu.chosen.value
        chosen["kind"] = StepTaskKind.TASK
    elif what is CallKind.WILL:
        chosen.setdefault("kind", StepTaskKind.HORROR)
    elif what is CallKind.CONTEST and page.everyone:
        chosen.setdefault("kind", StepTaskKind.CONTEST)
        chosen.setdefault("trait", "Persuade" if "Persuade" in page.traits else page.traits[0])
        chosen.setdefault("who", str(page.everyone[0][0].pk))
        chosen.setdefault("rival", str(page.everyone[-1][0].pk))
    chosen.setdefault("difficulty", page.average)
    if "picked" not in query and "who" not in chosen and what is not CallKind.DAMAGE:
        chosen.setlist("who", [str(each.pk) for each, is_here in page.everyone if is_here])
    return chosen


def _sides(
    form: ContestForm, among: Sequence[Character]
) -> list[tuple[Character, StepTask | None]]:
    if not form.is_valid():
        return []
    values = form.cleaned_data
    by_id = {each.pk: each for each in among}
    rolls = tasks.sides(form.task.but(kind=values["kind"]), values["rival_trait"])
    sides = zip((values["who"][0], values["rival"]), rolls, strict=True)
    return [(by_id[pk], task) for pk, task in sides if pk in by_id]


def _roller(
    viewpoint: Viewpoint, tables: Tables, who: Character, task: StepTask | None, picked: list[int]
) -> Roller:
    emblem = CharacterSummary.emblem_seen(who, viewpoint)
    card = CharacterSummary(*CharacterSummary.seen(who, viewpoint), emblem=emblem)
    is_ticked = who.pk in picked
    if task is None:
        return Roller(card, is_ticked, None, None, "")
    try:
        step = task.step(who.step, tables)
    except RuleError as error:
        return Roller(card, is_ticked, None, None, str(error))
    return Roller(card, is_ticked, step, task.chance(step), task.why_not(who.step, step))


def _menu(campaign: Campaign, tables: Tables, scene: Scene | None, query: QueryDict) -> TaskMenu:
    groups = [
        Group(attribute.label, _choices([attribute.label, *_skills_of(tables, attribute)]))
        for attribute in Attribute
    ]
    traits = [choice.value for group in groups for choice in group.choices]
    rolls = StepRoll.objects.filter(character__campaign=campaign).order_by("-pk")
    latest = rolls.values_list("task", flat=True)[:LOOKED_BACK]
    recent = dict.fromkeys(each.trait for each in latest if each.kind is StepTaskKind.TASK)
    likely = _LIKELY.get(scene.kind if scene else "", _USUAL)
    sought = query.get("find", "").strip()[:LONGEST_SEARCH]
    return task_menu(
        every=groups,
        recent=_choices([each for each in recent if each in traits]),
        likely=_choices([each for each in likely if each in traits]),
        found=_choices([each for each in traits if sought and holds(each, sought)]),
        sought=sought,
        asked=query.get("trait") or query.get("task", ""),
        scene=scene,
    )


def _skills_of(tables: Tables, attribute: Attribute) -> list[str]:
    return [each.name for each in tables.skills if each.attribute is attribute]


def _choices(traits: Sequence[str]) -> list[Choice]:
    return [Choice(each, each) for each in traits]
