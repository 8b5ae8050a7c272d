"""Pinning an offer: its profiles and its extras, in one entry that one Undo takes back."""

from collections.abc import Iterator

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from encounters.forecast.cast import expected_in
from encounters.sixten.tuning import scope as scopes
from encounters.sixten.tuning.events import FightTuned, last_tuning
from encounters.sixten.tuning.extras import Kind, kinds_in
from encounters.sixten.tuning.tuner import Wish
from rules.sixten.fight.state import Fighter
from rules.sixten.tuning import lineups
from rules.sixten.tuning.lineups import Lineup, Scope
from rules.state import State
from scenes.actions import casting, extras, masks
from scenes.events import ExtrasAdded
from scenes.models import Appearance, Scene
from scenes.sixten import dealer


class Offer(State, frozen=True):
    """What a Pin button sends, signed."""

    wish: Wish
    stamp: dict[str, str]
    search: str
    place: int
    lineup: Lineup
    meets_aim: bool


def pin(seat: Seat, scene: Scene, offer: Offer) -> FightTuned:
    """The scene is read afresh, and the dealer has the last word on both no-repeat rules."""
    with write(seat) as transaction:
        scene = transaction.fresh(scene)
        _check_open_to(scene, offer)
        cast = expected_in(scene)
        scope = scopes.scope_as_searched(cast, offer.wish, offer.stamp)
        gmcs = {each.character_id: each for each in scopes.acting_gmcs(cast)}
        tuned = lineups.setup_of(scope, offer.lineup).fight
        chosen = {pk: tuned[pk] for pk in offer.lineup.profiles}

        removed = lineups.leavers(scope, offer.lineup.numbers)
        for pk in removed:
            _remove(transaction, scene, gmcs[pk])
        staying = [each for pk, each in gmcs.items() if pk in chosen]
        for each in staying:
            plan = each.sixten_plan.but(profile=chosen[each.character_id].profile, pinned=True)
            transaction.update(each, plan=plan)
        kinds = kinds_in(gmcs.values())
        added = list(_add(transaction, scene, scope, kinds, chosen))
        if not transaction.changes:
            raise Stale("The scene is like that already.")

        event = FightTuned(
            scene=scene.pk,
            aim=offer.wish.aim,
            meets_aim=offer.meets_aim,
            search=offer.search,
            offer=offer.place,
            pins=tuple(
                (each.character_id, profile)
                for each in (*staying, *added)
                if (profile := each.sixten_plan.profile)
            ),
            added=tuple(each.character_id for each in added),
            removed=tuple(removed),
            moves=dealer.redeal(transaction),
        )
        transaction.log(event, secret=True, headline=True)
        if scene.is_open and (seen := [each.character_id for each in added if not each.hidden]):
            transaction.log(ExtrasAdded(scene.pk, tuple(seen)))
        return event


def _check_open_to(scene: Scene, offer: Offer) -> None:
    if reason := scopes.why_too_late(scene):
        raise Stale(reason)
    earlier = last_tuning(scene)
    if earlier and earlier.search == offer.search:
        if earlier.offer == offer.place:
            raise Stale("That offer has been pinned already.")
        raise Stale("Another of these offers has been pinned. Undo that first.")


def _remove(transaction: CampaignTransaction, scene: Scene, appearance: Appearance) -> None:
    if scene.is_open:
        casting.step_out(transaction, appearance)
    else:
        casting.uncast(transaction, appearance)


def _add(
    transaction: CampaignTransaction,
    scene: Scene,
    scope: Scope,
    kinds: list[Kind],
    chosen: dict[int, Fighter],
) -> Iterator[Appearance]:
    for place, kind in enumerate(kinds):
        entrance = _entrance(kind)
        for pk in lineups.ids_of_kind(scope, place):
            if pk in chosen and lineups.is_newcomer(pk):
                plan = scopes.plan_for_one_more(kind).but(profile=chosen[pk].profile, pinned=True)
                like = kind.model.character.sheet
                yield extras.make_one(transaction, scene, chosen[pk].name, like, entrance, plan)


def _entrance(kind: Kind) -> casting.Entrance:
    """Hidden or disguised if any of them is, since the newcomer's number would give those away."""
    disguised = next((each for each in kind.members if each.alias), kind.model)
    is_hidden = any(each.hidden for each in kind.members)
    return casting.Entrance(is_hidden, masks.standing_alias(disguised))
