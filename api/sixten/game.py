from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from api.game import GameApi, RollRequest, Task, no_such_task
from api.shapes import CountedSet, Encounter, NextStep, figure_of
from campaigns.models import Campaign, Seat
from campaigns.web.responses import valid
from characters.access import within_reach
from characters.models import Character
from characters.public_ids import with_true_ids
from characters.sixten import actions as sheet_actions
from characters.sixten.sheet_parts import track_of
from encounters.sixten.actions import count_up, submissions
from encounters.sixten.models import RoundSubmission
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus
from play.screen_scene import RollToasts
from play.sixten import screen_scene
from play.sixten.actions import rolls
from play.sixten.forms import DeclarationForm
from play.sixten.open_scenes import SixTenOpenScenes
from rules.errors import RuleError
from rules.sixten.fight import movement
from rules.sixten.fight.state import Fight
from rules.sixten.fight.uses import CLOSE
from rules.sixten.tasks import catalog
from rules.sixten.thresholds import Threshold
from rules.wording import listed
from scenes.models import Scene


def _next_step(store: RoundStore) -> NextStep:
    named = store.round.pk
    if not store.counting:
        label = "Roll for those waiting" if store.outstanding else "Start the count"
        return NextStep(label, f"{named}:start")
    if coming := store.fight.next_beat:
        dice = coming[0].set
        return NextStep("Close the round" if dice == CLOSE else f"Count {dice}", f"{named}:{dice}")
    return NextStep("Next round", f"{named}:next")


def _is_decided(fight: Fight) -> bool:
    return fight.decided or movement.is_caught(fight) or movement.has_escaped(fight)


def _threshold(key: str) -> Threshold:
    if key not in list(Threshold):
        raise RuleError("System 6-10 has the thresholds hp, skep and eq.", "threshold")
    return Threshold(key)


class SixTenApi(GameApi):
    def open_scenes(self, campaign: Campaign) -> SixTenOpenScenes:
        return SixTenOpenScenes.of(campaign)

    def encounter(self, campaign: Campaign, scene: Scene, for_gm: bool) -> Encounter | None:
        stage = self.open_scenes(campaign)
        board = stage.board(scene, for_gm)
        if board is None:
            return None
        return Encounter(
            scene=scene.pk,
            kind=board.conflict.value,
            round=board.number,
            waiting_for=board.waiting_for,
            fighters=[
                figure_of(
                    campaign,
                    each.card,
                    each.side.value,
                    tracks=None
                    if each.card.tracks
                    else list(map(track_of, each.vitals[-1].gauges)),
                    tags=tuple(each.tags),
                    is_out=each.out,
                )
                for each in board.members
            ],
            beats=[banner.says for banner in board.banners],
            count=[
                CountedSet(it.set.d6, it.set.d10, it.owner, it.who, it.state, it.plan, it.result)
                for it in sorted(board.tiles, key=lambda tile: (tile.set.timing, tile.who))
                if it.set != CLOSE
            ],
            is_decided=for_gm and _is_decided(stage.battles[scene.pk].fight),
            next=_next_step(stage.battles[scene.pk]) if for_gm else None,
        )

    def roll_toasts(self, campaign: Campaign) -> RollToasts:
        return screen_scene.roll_toasts(self.open_scenes(campaign))

    def advance(self, seat: Seat, scene: Scene, key: str, play_out: bool) -> None:
        current = self.open_scenes(seat.campaign).battles[scene.pk].round
        _, _, step = key.partition(":")
        if step == "start":
            submissions.play_defaults(seat, current)
        elif step == "next":
            count_up.next_round(seat, current)
        else:
            count_up.count_on(seat, current, step, play_out, play_out, mishaps={}, memories={})

    def roll_in_encounter(
        self, seat: Seat, scene: Scene, character: Character, faces: str | None, ready: bool
    ) -> None:
        current = self.open_scenes(seat.campaign).battles[scene.pk].round
        submissions.roll(seat, current, character.pk, faces)
        hand = RoundSubmission.objects.get(round=current, character=character)
        if ready and hand.stage == SubmissionStatus.ASSEMBLING:
            with suppress(RuleError):  # the roll stands, and the answer says who is waited for
                submissions.lock(seat, current, character.pk)

    def tasks(self, campaign: Campaign, character: Character) -> list[Task]:
        every = [] if character.is_gmc else catalog.with_house(catalog.house_of(character.sixten))
        return [Task(task.key, task.name) for task in every]

    def roll(self, seat: Seat, character: Character, asked: RollRequest) -> None:
        if character.is_gmc:
            raise RuleError(f"{character} is a GMC, and pulls from a profile.")
        if asked.difficulty:
            raise RuleError("System 6-10 has no difficulty.", "difficulty")
        if asked.task not in (task.key for task in self.tasks(seat.campaign, character)):
            raise no_such_task(character)
        task = catalog.find(asked.task, catalog.house_of(character.sixten))
        known = [choice.name for choice in task.choices]
        if unknown := asked.choices.keys() - set(known):
            has = f"only {listed(known)}" if known else "none"
            raise RuleError(
                f"“{min(unknown)}” is no choice of {task.name}: it has {has}.", "choices"
            )
        posted = QueryDict(mutable=True)
        posted.update({**asked.choices, "target": str(asked.target or "")})
        form = valid(DeclarationForm(task, with_true_ids(seat, posted), character.sixten))
        declared = form.declaration()
        if asked.target and declared.target not in within_reach(character):
            raise RuleError(f"That target is not here with {character}.", "target")
        made = rolls.roll(seat, character, declared, asked.faces, asked.is_secret, "")
        if asked.use:
            with suppress(RuleError):  # the roll stands, and waits on its page for a choice
                rolls.use(seat, made)

    def change_threshold(self, seat: Seat, character: Character, key: str, by: int) -> None:
        sheet_actions.adjust(seat, character, _threshold(key), by)

    def set_threshold(self, seat: Seat, character: Character, key: str, to: int) -> None:
        if not seat.is_gm:
            raise PermissionDenied("Only the GM can set a threshold. Send a change.")
        sheet_actions.set_points(seat, character, _threshold(key), to)
