"""Which few rolls a phone offers first, in any game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from scenes.models import Scene, SceneKind

OFFERED = 4
REMEMBERED = 8  # of a PC's own latest rolls

# A roll's score is the sum of these. What suits the scene outweighs any one of the others.
SUITS = (5, 4.5, 4, 3.5, 3, 2.5, 2)  # by its place among those that suit the scene
WAS_ROLLED = (4, 2.5, 1.5)  # by how lately
IS_TRAINED = 1
IS_CERTAIN = 3  # and less with worse odds


@dataclass(frozen=True)
class LikelyRoll:
    name: str
    url: str
    icon: str
    dice: tuple[str, ...]  # the kind of each, such as "d6"
    notation: str
    percent: str


@dataclass(frozen=True)
class Candidate:
    key: str
    chance: Fraction
    is_trained: bool  # in something that not every PC can do


def suited(scene: Scene | None, by_kind: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """A planned fight is a secret, so such a scene looks like one of no kind."""
    kind = scene.kind if scene and scene.kind != SceneKind.FIGHT else ""
    return by_kind[kind]


def likeliest_first(
    candidates: Iterable[Candidate], suiting: Sequence[str], lately: Iterable[str]
) -> list[str]:
    """Their keys. `lately` has the newest first."""
    suits = dict(zip(suiting, SUITS, strict=False))
    was_rolled = dict(zip(dict.fromkeys(lately), WAS_ROLLED, strict=False))

    def score(each: Candidate) -> float:
        training = IS_TRAINED if each.is_trained else 0
        odds = IS_CERTAIN * float(each.chance)
        return suits.get(each.key, 0) + was_rolled.get(each.key, 0) + training + odds

    return [each.key for each in sorted(candidates, key=score, reverse=True)]


def in_steady_order(keys: Iterable[str], suiting: Sequence[str]) -> list[str]:
    """So that the buttons do not trade places after each roll."""
    places = {key: place for place, key in enumerate(suiting)}
    return sorted(keys, key=lambda key: (places.get(key, len(places)), key))
