"""Starting and ending scenes."""

from collections import Counter
from collections.abc import Collection

from campaigns.clock import load_clock
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from rules.errors import RuleError
from rules.wording import listed
from scenes.actions import attendance, masks, planning
from scenes.actions.casting import step_out, unplayed, whereabouts
from scenes.game import check_plan, scenes_of
from scenes.models import MAX_CAST, Absence, Appearance, GameSession, Scene, Status
from scenes.sides import side_in


class BusyElsewhere(RuleError):
    """Some of a scene's cast are in other open scenes, and the GM has not said who goes."""

    def __init__(self, busy: list[Appearance]) -> None:
        where = listed(dict.fromkeys(f"“{each.scene}”" for each in busy))
        who = listed(each.character.name for each in busy)
        super().__init__(f"{who} {'is' if len(busy) == 1 else 'are'} still in {where}.")
        self.busy = busy


def start_scene(seat: Seat, scene: Scene, going: Collection[int] | None = None) -> None:
    with write(seat) as transaction:
        open_scene(transaction, scene, going)
        check_plan(transaction)


def expected(transaction: CampaignTransaction, scene: Scene) -> list[int]:
    """Its cast, less the absent, the dead and the retired."""
    absent = set(
        Absence.current(transaction.campaign, scene.session).values_list("character", flat=True)
    )
    cast = Appearance.of(transaction.campaign).filter(scene=scene)
    return [each.character_id for each in cast if not (each.is_void or each.character_id in absent)]


def open_scene(
    transaction: CampaignTransaction, scene: Scene, going: Collection[int] | None = None
) -> None:
    """Of those in another open scene, only `going` come over. The rest lose their place in this."""
    scene = unplayed(transaction, planning.unstarted(transaction, scene))
    now = transaction.campaign.revision
    session = GameSession.running(transaction.campaign) or scene.session
    attendance.begin_play(transaction, session)
    coming = set(expected(transaction, scene))
    busy = whereabouts(transaction, coming)
    if busy and going is None:
        raise BusyElsewhere(busy)
    pcs = set(Character.objects.filter(pk__in=coming, is_gmc=False).values_list("pk", flat=True))
    if pcs and not going and pcs <= {each.character_id for each in busy}:
        raise RuleError("Tick who goes: that would leave this scene without a PC.")
    for appearance in busy:
        if going and appearance.character_id in going:
            step_out(transaction, appearance)
        else:
            coming.remove(appearance.character_id)
    transaction.update(session, started=session.started or now)
    transaction.update(scene, status=Status.OPEN, started=now, watched=now, session_id=session.pk)
    if scene.dated is None:
        transaction.update(scene, dated=load_clock(transaction.campaign.pk).now)
    cast = []
    for appearance in Appearance.of(transaction.campaign).filter(scene=scene):
        if appearance.character_id in coming:
            masks.before_entering(transaction, appearance)
            cast.append(appearance)
        else:
            transaction.delete(appearance)
    transaction.log(scenes_of(transaction.campaign).start(transaction, scene, cast), headline=True)


def improvise(seat: Seat, going: Collection[int] | None, key: str = "") -> None:
    """Start a new scene with `going`, or else with every PC who is in no scene."""
    with write(seat, key) as transaction:
        open_improvised(transaction, going)
        check_plan(transaction)


def open_improvised(transaction: CampaignTransaction, going: Collection[int] | None) -> None:
    stem = "Improvised scene"
    made = Scene.everything.filter(campaign=transaction.campaign, title__startswith=stem)
    title = f"{stem} {made.count() + 1}"
    scene = planning.new_scene(transaction, title, planning.current_session(transaction))
    cast = Character.party(transaction.campaign)
    if going is not None:
        cast = [each.character for each in whereabouts(transaction, going)]
        if not cast or any(character.is_extra for character in cast):
            raise RuleError("Tick who goes. Extras stay in their scene.")
    for character in cast[:MAX_CAST]:
        appearance = planning.cast(transaction, scene, character)
        for before in whereabouts(transaction, [character.pk]):
            # Whoever walks over in full view looks the same on arriving.
            transaction.update(appearance, hidden=before.hidden, alias=before.alias)
            transaction.update(appearance, alias_is_own=before.alias != character.alias)
            if character.is_gmc:  # who would otherwise arrive as a foe
                plan = appearance.plan.but(side=before.plan.side)
                is_neutral = side_in(before.scene, before) is None
                transaction.update(appearance, plan=plan, onlooker=is_neutral)
    open_scene(transaction, scene, going or ())


def close_scene(transaction: CampaignTransaction, scene: Scene) -> None:
    """The scene's own part of ending it; encounters end theirs in the same action."""
    scene = transaction.fresh(scene)
    if not scene.is_open:
        raise Stale(f"“{scene}” is not being played.")
    transaction.update(scene, status=Status.PLAYED, ended=transaction.campaign.revision)
    present = Appearance.of(transaction.campaign).filter(scene=scene, present=True)
    ended = scenes_of(transaction.campaign).end(transaction, scene, list(present))
    transaction.log(ended, headline=True)


def watch_scene(seat: Seat, scene: Scene) -> None:
    """Turn the GM's Play page, and the TV with it, to another open scene."""
    with write(seat) as transaction:
        transaction.update(transaction.fresh(scene), watched=transaction.campaign.revision)


def check_open_casts(transaction: CampaignTransaction) -> None:
    present = Appearance.objects.filter(scene__campaign=transaction.campaign, present=True)
    appearances = list(present.select_related("scene", "character"))
    places = Counter(each.character_id for each in appearances)
    for each in appearances:
        if each.character.deleted_at or not each.scene.is_open:
            raise RuleError(f"{each.character} is in “{each.scene}”. Take them out of it first.")
        if places[each.character_id] > 1:
            raise RuleError(f"{each.character} cannot be in two open scenes. End one first.")
