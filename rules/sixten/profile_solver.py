"""Give each item one of a few colours, so that no two in a group share one.

An item's options are a bit mask. The search prunes each group with a matching, and restarts with
the items that failed most in front, so that a knot late in a long plan is found at once.
"""

from collections.abc import Iterable, Sequence
from random import Random

from rules.errors import RuleError

MAX_FAILURES = 20_000

Group = tuple[int, ...]


def bits(mask: int) -> list[int]:
    return [1 << place for place in range(mask.bit_length()) if mask >> place & 1]


def solve(
    options: Sequence[int], groups: Sequence[Group], liked: Sequence[int], dice: Random
) -> list[int] | None:
    """One bit for each item, its `liked` bit tried first; None if there is no way."""
    search = _Search(len(options), groups, liked, dice)
    start = list(options)
    if not search.narrow(start, range(len(groups))):
        return None
    patience = 8
    while patience < MAX_FAILURES:
        try:
            return search.run(start, patience)
        except _Restart:
            patience *= 2
    raise RuleError("The pins are too tangled to deal around. Unpin a few profiles.")


class _Restart(Exception):
    pass


class _Search:
    def __init__(
        self, size: int, groups: Sequence[Group], liked: Sequence[int], dice: Random
    ) -> None:
        self.groups = groups
        self.liked = liked
        self.dice = dice
        self.failures = [0] * size
        self.groups_of: list[list[int]] = [[] for _ in range(size)]
        for index, group in enumerate(groups):
            for item in group:
                self.groups_of[item].append(index)

    def run(self, start: list[int], patience: int) -> list[int] | None:
        order = sorted(
            range(len(start)),
            key=lambda item: (-self.failures[item], not self.liked[item], start[item].bit_count()),
        )
        options = list(start)
        depth = 0
        choices: list[tuple[list[int], int, int]] = []
        while depth < len(order):
            item = order[depth]
            if options[item].bit_count() == 1:
                depth += 1
                continue
            colour = options[item] & self.liked[item]
            if not colour:
                colour = self.dice.choice(bits(options[item]))
            choices.append((list(options), depth, colour))
            options[item] = colour
            while not self.narrow(options, self.groups_of[item]):
                self.failures[item] += 1
                patience -= 1
                if not choices:
                    return None
                if patience < 0:
                    raise _Restart
                options, depth, colour = choices.pop()
                item = order[depth]
                options[item] &= ~colour
        return options

    def narrow(self, options: list[int], changed: Iterable[int]) -> bool:
        """Strike out every option that some group rules out. False if a group has no way."""
        waiting = set(changed)
        while waiting:
            index = waiting.pop()
            group = self.groups[index]
            usable = _usable([options[item] for item in group])
            if usable is None:
                return False
            for item, mask in zip(group, usable, strict=True):
                if mask != options[item]:
                    options[item] = mask
                    waiting.update(self.groups_of[item])
            waiting.discard(index)
        return True


def _usable(masks: list[int]) -> list[int] | None:
    """The options that take part in some way of giving everyone a different colour."""
    taken = 0
    for mask in masks:
        if mask.bit_count() == 1:
            if mask & taken:
                return None
            taken |= mask
    free = [mask & ~taken for mask in masks if mask.bit_count() != 1]
    sizes = sorted(mask.bit_count() for mask in free)
    everything = 0
    for mask in free:
        everything |= mask
    if everything.bit_count() < len(free):
        return None
    # More can be ruled out only if some n items, but not all, are down to n colours.
    if any(size <= count for count, size in enumerate(sizes[:-1], 1)):
        matched = _matchable(free)
        if matched is None:
            return None
        free = matched
    narrowed = iter(free)
    return [mask if mask.bit_count() == 1 else next(narrowed) for mask in masks]


def _matchable(masks: list[int]) -> list[int] | None:
    """Each item's colours that belong to some complete matching; None if there is none."""
    owner: dict[int, int] = {}

    def place(item: int, tried: set[int]) -> bool:
        for colour in bits(masks[item]):
            if colour not in tried:
                tried.add(colour)
                if colour not in owner or place(owner[colour], tried):
                    owner[colour] = item
                    return True
        return False

    if not all(place(item, set()) for item in range(len(masks))):
        return None
    # An item can take a colour if its owner can be moved on, and on, to an unowned colour or to
    # the one that the item gives up.
    owned = sum(owner)
    leads = {colour: masks[item] for colour, item in owner.items()}
    for middle in leads:
        for colour, reach in leads.items():
            if reach & middle:
                leads[colour] = reach | leads[middle]
    usable = list(masks)
    for own, item in owner.items():
        available = own | ~owned
        dead_ends = sum(colour for colour, reach in leads.items() if not reach & available)
        usable[item] &= ~dead_ends
    return usable
