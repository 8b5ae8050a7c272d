"""The page on which the GM calls for a roll. What is chosen is in its query string."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from django.http import QueryDict

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Region
from characters.models import Character
from characters.shortlist import by_name
from characters.sixten.cards import Card
from characters.sixten.rulebook import options_of
from play.call_menus import LONGEST_SEARCH, Choice, Group, TaskMenu, task_menu
from play.sixten import skill_rolls, task_menus
from play.sixten.forms import CallForm
from play.sixten.models import REASON_LENGTH
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.world import world_of
from rules.sixten import odds
from rules.sixten.dice import Pool
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.declaring import MOST_FROM_THE_GM, RollDeclaration, RollSetup
from rules.sixten.tasks.house import category_of


@dataclass(frozen=True)
class RollOdds:
    """What a PC would roll, with no Gift or other choice."""

    pool: Pool | None
    chance: Fraction | None  # of at least one set
    why_not: str

    @classmethod
    def of(cls, setup: RollSetup) -> "RollOdds":
        if setup.why_not or setup.pool is None:
            return cls(None, None, setup.why_not)
        return cls(setup.pool.total, odds.at_least(setup.pool.total)[0], "")


@dataclass(frozen=True)
class Roller:
    card: Card
    is_ticked: bool
    prospect: RollOdds


@dataclass(frozen=True)
class CallPage(Region):
    template = "play/sixten/call.html"

    menu: TaskMenu
    rollers: list[Roller]
    extra_dice: Pool
    rivals: list[Character]
    rival: Character | None
    tasks: list[Group]
    rival_task: str
    most_dice: int = MOST_FROM_THE_GM
    longest_reason: int = REASON_LENGTH


def _choices(tasks: Iterable[Task]) -> list[Choice]:
    return [Choice(task.key, task.name) for task in tasks]


def call_page_for(seat: Seat, query: QueryDict) -> CallPage:
    campaign = seat.campaign
    stage = SixTenOpenScenes.of(campaign)
    scene = stage.watched
    party = Character.party(campaign)
    house = task_menus.house_categories(campaign, party)
    by_skill = task_menus.by_skill(house)
    tasks = [task for _, among in by_skill for task in among]
    groups = [Group(skill.label, _choices(among)) for skill, among in by_skill]
    sought = query.get("find", "").strip()[:LONGEST_SEARCH]
    menu = task_menu(
        every=groups,
        recent=_choices(task_menus.recent(campaign, tasks)),
        likely=_choices(task_menus.likely(scene.kind if scene else "")),
        found=_choices(task_menus.matching(tasks, sought)) if sought else [],
        sought=sought,
        asked=query.get("task", ""),
        scene=scene,
    )
    task = next(each for each in tasks if each.key == menu.chosen.value)
    form = CallForm(query).offering(house)
    form.is_valid()  # a call that is half made is no fault
    gmcs = [each.character for each in stage.present.values() if each.sixten_plan.profile]
    rivals = by_name(gmcs) + party
    rival = next((each for each in rivals if each.pk == form.cleaned_data.get("rival")), None)
    here = [each.character for each in stage.casts[scene.pk]] if scene else party
    has_picked = "who" in query or "picked" in query
    ticked = form.cleaned_data.get("who", ()) if has_picked else [each.pk for each in here]
    viewpoint = Viewpoint(campaign, is_gm=True)

    def roller(pc: Character) -> Roller:
        pc.campaign = campaign
        appearance = stage.present.get(pc.pk)
        setup = RollSetup(
            skill_rolls.person(pc),
            RollDeclaration(task.key),
            target=skill_rolls.person(rival) if rival else None,
            in_battle=bool(appearance and appearance.scene_id in stage.battles),
            world=world_of(pc.campaign, {pc.pk: pc.sixten}),
            options=options_of(campaign),
            house=category_of(task),
            opposed=bool(rival),
            extra_dice=form.extra_dice,
        )
        return Roller(Card.of(pc, viewpoint), pc.pk in ticked, RollOdds.of(setup))

    if rival:
        rival.campaign = campaign
    return CallPage(
        menu=menu,
        rollers=[roller(pc) for pc in party if pc != rival],
        extra_dice=form.extra_dice or Pool(),
        rivals=rivals,
        rival=rival,
        tasks=groups,
        rival_task=query.get("rival_task", ""),
    )
