from api.game import GameApi, RollRequest, Task, no_such_task
from api.shapes import Encounter, NextStep, figure_of
from campaigns.errors import Stale
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.models import Character
from characters.step.house_tables import tables_of
from encounters.step import actions as combat_actions
from encounters.step.actions import Push, state_of
from encounters.step.board import awaited
from play.screen_scene import RollToasts
from play.step import actions, screen_scene
from play.step.open_scenes import StepOpenScenes
from rules.errors import RuleError
from rules.step.combat import flow, order
from rules.step.combat.state import CombatSnapshot
from rules.step.house_tables import MAX_DIFFICULTY
from rules.step.sheet import DEAD
from rules.step.tables import Attribute
from rules.step.tasks import StepTask
from rules.wording import listed
from scenes.models import Scene

LABELS = {
    Push.ROLL_FOR_ALL: "Roll for them",
    Push.DECLARE_FOR_GMCS: "Declare for the GMCs",
    Push.SKIP_DECLARING: "Skip declaring",
    Push.ATTACK_FOR_GMCS: "Play the GMCs’ turns",
    Push.NEXT_ROUND: "Next round",
}


def _push(fight: CombatSnapshot) -> Push | None:
    """None, while a player has to act or to defend."""
    if flow.needs(fight):
        return Push.ROLL_FOR_ALL
    if fight.combat.pending:
        return None
    if to_declare := order.to_declare(fight):
        return Push.DECLARE_FOR_GMCS if to_declare[0].sheet.is_gmc else Push.SKIP_DECLARING
    if to_act := order.to_act(fight):
        return Push.ATTACK_FOR_GMCS if to_act[0].sheet.is_gmc else None
    return Push.NEXT_ROUND if flow.is_over(fight) else None


def _check_threshold(key: str) -> None:
    if key != "wounds":
        raise RuleError("The Step rules have one threshold, wounds.", "threshold")


class StepApi(GameApi):
    def open_scenes(self, campaign: Campaign) -> StepOpenScenes:
        return StepOpenScenes.of(campaign)

    def encounter(self, campaign: Campaign, scene: Scene, for_gm: bool) -> Encounter | None:
        stage = self.open_scenes(campaign)
        board = stage.board(scene, for_gm)
        if board is None:
            return None
        fight = stage.combats[scene.pk].fight
        reader = Viewpoint(campaign, for_gm)
        push = _push(fight) if for_gm else None
        return Encounter(
            scene=scene.pk,
            kind="combat",
            round=board.round,
            waiting_for=listed(reader.character(it) for it in awaited(fight) if reader.sees(it)),
            fighters=[
                figure_of(campaign, row.card, row.side.value, tags=row.tags) for row in board.places
            ],
            beats=[beat.says for beat in board.beats],
            is_decided=for_gm and fight.decided,
            next=NextStep(LABELS[push], f"{push}:{state_of(fight)}") if push else None,
        )

    def roll_toasts(self, campaign: Campaign) -> RollToasts:
        return screen_scene.roll_toasts(self.open_scenes(campaign))

    def advance(self, seat: Seat, scene: Scene, key: str, play_out: bool) -> None:
        if play_out:
            raise RuleError("The Step rules have no count to play out.", "play_out")
        how, _, seen = key.partition(":")
        combat_actions.push(
            seat, self.open_scenes(seat.campaign).combats[scene.pk].clash, seen, how
        )

    def roll_in_encounter(
        self, seat: Seat, scene: Scene, character: Character, faces: str | None, ready: bool
    ) -> None:
        store = self.open_scenes(seat.campaign).combats[scene.pk]
        due = next((it for it in flow.needs(store.fight) if it.character == character.pk), None)
        if due is None:
            raise Stale(f"No roll of {character} is waited for.")
        combat_actions.roll(seat, store.clash, character, due.key, faces)

    def tasks(self, campaign: Campaign, character: Character) -> list[Task]:
        skills = character.step.every_skill(tables_of(campaign))
        names = [*(each.label for each in Attribute), *(skill.name for skill in skills)]
        return [Task(name, name) for name in names]

    def roll(self, seat: Seat, character: Character, asked: RollRequest) -> None:
        if asked.target or asked.choices:
            raise RuleError("A Step task has no target and no choices.")
        if (asked.difficulty or 0) > MAX_DIFFICULTY:
            raise RuleError(f"A difficulty is at most {MAX_DIFFICULTY}.", "difficulty")
        names = {it.key.casefold(): it.key for it in self.tasks(seat.campaign, character)}
        if asked.task.casefold() not in names:
            raise no_such_task(character)
        task = StepTask(trait=names[asked.task.casefold()], difficulty=asked.difficulty)
        actions.roll_own(seat, character, task, asked.is_secret, asked.faces, "")

    def change_threshold(self, seat: Seat, character: Character, key: str, by: int) -> None:
        _check_threshold(key)
        actions.add_wounds(seat, character, by)

    def set_threshold(self, seat: Seat, character: Character, key: str, to: int) -> None:
        _check_threshold(key)
        if to > DEAD:
            raise RuleError(f"Wounds go from 0 to {DEAD}, which is dead.", "to")
        actions.set_wounds(seat, character, to)
