"""The released actions that took System 6-10's `remedies`. Only `old_names` leads here."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Any

from campaigns.history.transaction import CampaignTransaction
from encounters import actions as encounters
from scenes.actions import casting, extras, planning, playing
from scenes.sixten import dealer
from scenes.sixten.actions import profiles


def _taking_remedies(action: Callable[..., Any], place: int) -> Callable[..., Any]:
    parameters = list(signature(action).parameters.values())
    parameters.insert(place, Parameter("remedies", Parameter.POSITIONAL_OR_KEYWORD, default=()))
    released = signature(action).replace(parameters=parameters)

    @wraps(action)
    def as_released(*arguments: Any, **keywords: Any) -> Any:
        given = released.bind(*arguments, **keywords).arguments
        with dealer.trying(given.pop("remedies", ())):
            return action(**given)

    as_released.__signature__ = released  # type: ignore[attr-defined]
    return as_released


add_to_cast = _taking_remedies(casting.add_to_cast, 3)
remove_from_cast = _taking_remedies(casting.remove_from_cast, 2)
restore_character = _taking_remedies(casting.restore_character, 2)
start_scene = _taking_remedies(playing.start_scene, 2)
improvise = _taking_remedies(playing.improvise, 2)
add_extras = _taking_remedies(extras.add, 3)
move_scene = _taking_remedies(planning.move_scene, 3)
skip_scene = _taking_remedies(planning.skip_scene, 3)
duplicate_scene = _taking_remedies(planning.duplicate_scene, 2)
delete_scene = _taking_remedies(planning.delete_scene, 2)
restore_scene = _taking_remedies(planning.restore_scene, 2)
move_on = _taking_remedies(encounters.start_next_scene, 2)
improvise_next = _taking_remedies(encounters.improvise_next_scene, 2)
pin = _taking_remedies(profiles.pin, 3)
set_bystander = _taking_remedies(profiles.set_bystander, 3)
set_waiver = _taking_remedies(profiles.set_waiver, 4)
deal_profiles = _taking_remedies(profiles.deal_profiles, 1)


def recheck_profiles(
    door: CampaignTransaction, remedies: dealer.Remedies = (), deal_all: bool = False
) -> int:
    with dealer.trying(remedies):
        return dealer.reassign_profiles(door, deal_all)
