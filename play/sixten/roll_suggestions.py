"""A roll outside an encounter: what each set does, and what other pairings would come to."""

from dataclasses import replace

from characters.sixten import dice_display
from characters.sixten.dice_display import CaptionedSet, Suggestion, Throw
from play.sixten.set_lines import SetLine
from rules.sixten import assembly
from rules.sixten.assembly import Assembly
from rules.sixten.tasks.results import RollResolver


def suggestions(resolver: RollResolver) -> list[Suggestion]:
    """With only one, which is taken already, there is nothing to choose or to explain."""
    found = [
        _suggestion(resolver, built, name)
        for built, name in resolver.suggestions.items()
        if built.sets
    ]
    return found if any(each.why or not each.chosen for each in found) else []


def _suggestion(resolver: RollResolver, built: Assembly, name: str) -> Suggestion:
    reward = f", then {resolver.teaches.label} +1" if resolver.teaches else ""
    outcome = replace(resolver, shape=resolver.with_sets(built.sets)).read()
    is_the_best = built == next(iter(resolver.suggestions))
    saved = assembly.saved_faces(resolver.cast.roll, built, resolver.one_set) if is_the_best else ()
    return Suggestion(
        name=name,
        built=built,
        summary=" ".join(outcome.lines[1:] if built.collisions else outcome.lines[:1]),
        chosen=built.sets == resolver.built.sets,
        price=f"a disaster{reward}",
        why=dice_display.saving(saved),
    )


def throw(roll_id: int, resolver: RollResolver, lines: list[SetLine]) -> Throw:
    sets = [
        *(_captioned(line) for line in lines),
        *(CaptionedSet(each, "collides") for each in resolver.built.leftover),
    ]
    return dice_display.throw(f"roll-{roll_id}", resolver.cast.roll, sets, resolver.cast.pool)


def _captioned(line: SetLine) -> CaptionedSet:
    dice = line.pick.set
    if dice.collides:
        return CaptionedSet(dice, "collides")
    if not line.counts:
        return CaptionedSet(dice, "is not used" if line.may_count else "is lost", idle=True)
    target = next((each.name for each in line.targets if each.id == line.pick.target), "")
    return CaptionedSet(dice, line.task.name, target)
