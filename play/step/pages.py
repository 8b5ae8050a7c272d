"""The Play page of the GM and of a player, and the shared screen."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, QueryDict

from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Notice
from campaigns.models import Campaign, Seat
from campaigns.web.context import variables
from campaigns.web.responses import number_in
from characters.step import sheets
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from encounters.step.actions import moment, state_of
from encounters.step.board import awaited
from encounters.step.combat_store import CombatStore
from encounters.step.forms import TYPED, ModifiersForm
from encounters.step.panels import panel
from encounters.step.views import usual_settings
from play import gm_page, player_page
from play.step.models import StepRoll
from play.step.open_scenes import StepOpenScenes
from rules.step.combat import flow, order, rounds
from rules.step.combat.state import CombatSnapshot, Grouping, Guard
from rules.step.tables import find
from rules.wording import listed
from scenes.models import Appearance

Shown = tuple[str, dict[str, Any]]


def _called(attempt: StepRoll, reader: Viewpoint) -> dict[str, Any]:
    task = attempt.task
    step, known = (
        task.step(attempt.character.step, tables_of(reader.campaign)),
        reader.is_gm or not task.hidden,
    )
    return {
        "id": attempt.pk,
        "who": attempt.character.name,
        "name": task.name,
        "note": task.hazard.name if task.hazard else task.note,
        "rival": reader.character(attempt.rival.character_id) if attempt.rival else "",
        "step": step,
        "against": task.against if known else None,
        "exceed": task.needed != task.against,
        "chance": task.chance(step) if known else None,
    }


def _row(appearance: Appearance, reader: Viewpoint) -> dict[str, Any]:
    character = appearance.character
    row = {"card": Card.of(character, reader), "appearance": appearance, "side": appearance.side}
    return row | sheets.layout(character.step, tables_of(reader.campaign))


def for_gm(request: HttpRequest, seat: Seat) -> Shown:
    stage, reader = StepOpenScenes.of(seat.campaign), Viewpoint(seat.campaign, is_gm=True)
    scene = stage.watched
    melee = stage.melees.get(scene.pk) if scene else None
    context = variables(gm_page.frame(request, seat, stage, fighting=bool(melee))) | {
        "told": stage.rolls(scene, for_gm=True),
        "calls": [_called(each, reader) for each in stage.calls],
        "tables": tables_of(seat.campaign),
        "groupings": list(Grouping),
        "guards": list(Guard),
    }
    if scene is None:
        return "step/gm_between", context
    if melee:
        context["board"] = stage.board(scene, for_gm=True)
        return "step/gm_combat", context | _combat(request, melee, reader)
    return "step/gm_scene", context | {
        "rows": [_row(each, reader) for each in gm_page.cast_of(stage, scene)],
        "paused": stage.paused.get(scene.pk),
        "settings": usual_settings(seat.campaign),
        "surprises": rounds.SURPRISES.items(),
    }


def _hand(
    request: HttpRequest, fight: CombatSnapshot, who: int, reader: Viewpoint
) -> dict[str, Any] | None:
    """With the weapon that was picked for her, and the modifiers for this one action."""
    picked = request.GET if number_in(request, "for") == who else QueryDict()
    form = ModifiersForm(fight.tables, picked)
    modifiers = form.modifiers if picked.get("at") == moment(fight, who) and form.is_valid() else ()
    return panel(fight, who, reader, picked.get("weapon", ""), modifiers)


def _combat(request: HttpRequest, melee: CombatStore, reader: Viewpoint) -> dict[str, Any]:
    fight = melee.fight
    waiting, declaring = awaited(fight), order.to_declare(fight)
    context: dict[str, Any] = {
        "encounter": melee.clash.encounter_id,
        "settings": fight.combat.settings,
        "seen": state_of(fight),
        "hand": waiting and _hand(request, fight, waiting[0], reader),
        "player": waiting and melee.appearances[waiting[0]].character.player,
        "rolling": bool(flow.needs(fight)),
        "declaring": bool(declaring) and not fight.combat.pending,
        "gmc_declares": bool(declaring) and declaring[0].sheet.is_gmc,
        "gmc_acts": not fight.combat.pending
        and any(e.sheet.is_gmc for e in order.to_act(fight)[:1]),
        "over": flow.is_over(fight),
        "busy": bool(fight.combat.pending),
        "decided": fight.decided,
        "latecomers": listed(reader.character(each.id) for each in rounds.latecomers(fight)),
    }
    if appearance := melee.appearances.get(number_in(request, "as") or 0):
        stance = fight.stance(appearance.character_id)
        extra = {
            "stance": stance,
            "cover": [each.name for each in stance.cover],
            "typed": find(stance.cover, TYPED),
        }
        context["selected"] = _row(appearance, reader) | extra
    return context


def for_player(request: HttpRequest, seat: Seat) -> Shown:
    stage, reader = StepOpenScenes.of(seat.campaign), Viewpoint(seat.campaign, is_gm=False)
    pc, context = follow(seat, stage, number_in(request, "as"))
    if pc is None:
        return "newcomer", context
    tables, appearance = tables_of(seat.campaign), stage.present.get(pc.pk)
    scene = stage.scenes[appearance.scene_id] if appearance else None
    context |= sheets.layout(pc.step, tables) | {
        "tables": tables,
        "calls": [_called(each, reader) for each in stage.calls if each.character_id == pc.pk],
        "told": stage.rolls(scene, for_gm=False),
        "paused": scene and scene.pk in stage.paused,
    }
    if scene and (melee := stage.melees.get(scene.pk)):
        hand = _hand(request, melee.fight, pc.pk, reader)
        return "step/player_combat", context | {
            "board": stage.board(scene, for_gm=False),
            "hand": hand,
        }
    return "step/player_scene", context | {
        "lines": player_page.lately(seat),
        "own_roll": stage.secret_roll(pc),
    }


def for_screen(campaign: Campaign) -> Shown:
    stage = StepOpenScenes.of(campaign)
    context: dict[str, Any] = {"told": stage.rolls(stage.watched, for_gm=False)}
    if scene := stage.watched:
        context |= variables(stage.interlude(scene))
        context |= {"board": stage.board(scene, for_gm=False), "paused": scene.pk in stage.paused}
    return "step/screen", context


def notices(seat: Seat, section: str) -> Iterator[Notice]:
    stage = StepOpenScenes.of(seat.campaign)
    everyone = {a.character for a in stage.present.values()} | {a.character for a in stage.calls}
    for character in sorted(everyone, key=lambda each: each.pk) if section != "play" else ():
        if character.is_held_by(seat) and stage.is_waiting_for(character.pk):
            url = f"{seat.campaign.get_absolute_url()}?as={character.pk}"
            yield Notice(f"call-{character.pk}", f"The table is waiting for {character}", url)


def follow(seat: Seat, stage: Any, chosen: int | None) -> tuple[Any, dict[str, Any]]:
    """STOPGAP: remove."""
    pc = player_page.followed_pc(seat, stage, chosen)
    if pc is None:
        return None, variables(player_page.newcomer_page(seat, stage))
    return pc, variables(player_page.player_context(seat, stage, pc))
