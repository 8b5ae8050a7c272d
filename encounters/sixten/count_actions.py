"""The count-up, and on to the next round."""

from collections.abc import Mapping

from campaigns.door import write
from campaigns.errors import Stale
from campaigns.models import Seat
from encounters import records
from encounters.models import Round
from encounters.sixten.battle import Battle, count_of
from rules.sixten.dice import Set
from rules.sixten.fight import aiming, counting, declaring
from rules.sixten.fight.state import Mishap, Use


def count_on(
    seat: Seat, named: Round, beat: Set, to_the_end: bool, mishaps: Mapping[int, Mishap]
) -> None:
    """`beat` is the one that the GM saw coming, so that a second tap moves nothing."""
    with write(seat) as door:
        battle = Battle.open(door, named)
        before = battle.fight
        if not before.next_beat or before.next_beat[0].set != beat:
            raise Stale("The count has moved on.")
        after = counting.count_on(before, mishaps, to_the_end)
        battle.save(door, after)
        pcs = tuple(fighter.id for fighter in after.cast if not fighter.is_gmc)
        turned = tuple(act for act in after.acts or () if act not in (before.acts or ()))
        beats = after.beats[len(before.beats) :]
        door.log(records.Counted(battle.round.number, beats, pcs, turned))


def change_use(
    seat: Seat, named: Round, character: int, act_id: int, use: Use, target: int | None
) -> None:
    with write(seat) as door:
        battle = Battle.open(door, named)
        fight = battle.fight
        act = next((a for a in fight.acts or () if (a.id, a.owner) == (act_id, character)), None)
        if act is None:
            raise Stale("That set is not on the count.")
        changed = aiming.change_use(fight, act, use, target)
        if changed != fight:
            battle.save(door, changed)
            now = next(each for each in changed.pending if each.id == act_id)
            door.log(records.UseChanged(now), secret=fight[character].is_gmc)


def next_round(seat: Seat, named: Round) -> Round:
    with write(seat) as door:
        battle = Battle.open(door, named)
        last, fight = battle.round, declaring.next_round(battle.fight)
        door.update(last, closed=True)
        door.rely_on(last, "count")
        following = Round(
            encounter=last.encounter,
            number=last.number + 1,
            begun=door.campaign.revision,
            count=count_of(fight),
        )
        door.log(records.RoundStarted(following.number))
        return door.create(following)
