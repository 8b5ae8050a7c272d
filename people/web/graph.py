"""Who is in the web, in which group, and with which lines. It is bounded, whatever the cast."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from notes.models import PageKind
from people.ends import End
from people.game import Bond, Effect, Feeling
from people.network import GATHERINGS, Network, Tie

MAX_FACES = 20
MAX_FACTIONS = 4  # that stand among the faces, because a line leads to them
MAX_LINES = 36
MAX_BETWEEN_TWO = 3


@dataclass(frozen=True)
class Line:
    source: End
    target: End
    bond: Bond
    label: str
    secret: bool
    effect: Effect | None = None
    mutual: bool = False


@dataclass(frozen=True)
class Group:
    title: str
    members: list[End]
    note: End | None = None  # the faction or the place
    is_party: bool = False


@dataclass(frozen=True)
class Graph:
    groups: list[Group]
    lines: list[Line]
    memberships: dict[End, Tie]  # the relations that a group stands for, which get no line
    is_partial: bool  # it is drawn around someone, and is not the whole
    people_left_out: int  # of those who have any relation or feeling
    lines_left_out: int  # between those who are drawn

    @property
    def ends(self) -> list[End]:
        return [end for group in self.groups for end in group.members]


class Chooser:
    def __init__(self, network: Network, feelings: Sequence[Feeling]) -> None:
        self.network = network
        self.feelings = feelings
        self.felt: dict[End, list[End]] = defaultdict(list)
        for each in feelings:
            if each.target:
                self.felt[each.owner].append(each.target)
                self.felt[each.target].append(each.owner)

    def is_faction(self, end: End) -> bool:
        return self.network[end].kind == PageKind.FACTION

    def neighbours(self, end: End) -> Iterator[End]:
        yield from self.felt.get(end, ())
        yield from (tie.other(end) for tie in self.network.ties_of(end))

    def is_social(self, end: End) -> bool:
        """Places and things would crowd the web, so only those of its centre are drawn."""
        return self.network[end].kind in (PageKind.PERSON, PageKind.FACTION)

    def connected(self) -> list[End]:
        return [
            end
            for end in self.network.people
            if self.network[end].is_pc or any(map(self.is_social, self.neighbours(end)))
        ]

    def by_weight(self, ends: Iterable[End]) -> list[End]:
        def weight(end: End) -> int:
            return len(self.felt.get(end, ())) + len(self.network.ties_of(end))

        return sorted(dict.fromkeys(ends), key=lambda end: -weight(end))

    def seeds(self, around: End) -> list[End]:
        if self.network[around].kind not in GATHERINGS:
            return [around, *self.neighbours(around)]
        inside = self.network.belonging(self.network.with_those_inside(around))
        return [*self.by_weight(person for person, _ in inside), *self.neighbours(around)]

    def spread(self, seeds: Sequence[End]) -> list[End]:
        """The seeds, and then those nearest to them, until the web is full."""
        chosen = list(islice(dict.fromkeys(e for e in seeds if not self.is_faction(e)), MAX_FACES))
        queue = list(dict.fromkeys([*chosen, *filter(self.is_faction, seeds)]))
        seen = set(queue)
        for end in queue:
            if not self.is_social(end):
                continue
            for other in self.neighbours(end):
                if len(chosen) == MAX_FACES:
                    return chosen
                if other not in seen and self.is_social(other):
                    seen.add(other)
                    queue.append(other)
                    if not self.is_faction(other):
                        chosen.append(other)
        return chosen

    def memberships(self, people: Iterable[End], around: End | None) -> dict[End, tuple[End, Tie]]:
        """Each GMC's group, with the relation that puts them in it. The PCs are the party."""
        network = self.network
        is_gathering = around and network[around].kind in GATHERINGS
        centre = set(network.with_those_inside(around)) if around and is_gathering else set()
        found = {}
        for person in people:
            if network[person].is_pc or not network.is_person(person):
                continue
            ties = [tie for tie in network.ties_of(person) if not tie.outsider]
            ties.sort(key=lambda tie: tie.secret)
            factions = [tie for tie in ties if self.is_faction(tie.other(person))]
            if around and (here := [tie for tie in ties if tie.other(person) in centre]):
                found[person] = (around, here[0])
            elif factions:
                found[person] = (factions[0].other(person), factions[0])
        return found

    def factions_beside(self, ends: Sequence[End], drawn_as_groups: set[Tie]) -> list[End]:
        """Those that a line leads to, from one of these."""
        others = (
            tie.other(end)
            for end in ends
            for tie in self.network.ties_of(end)
            if tie not in drawn_as_groups
        )
        return list(dict.fromkeys(filter(self.is_faction, others)))

    def lines(self, ends: Sequence[End], drawn_as_groups: set[Tie]) -> list[Line]:
        drawn = set(ends)
        lines = [
            Line(
                each.owner,
                each.target,
                each.bond,
                f"{each.bond}s",
                each.secret,
                next(iter(each.effects), None),
            )
            for each in self.feelings
            if each.target and each.owner in drawn and each.target in drawn
        ]
        lines += [
            Line(tie.source, tie.target, Bond.RELATION, tie.label, tie.secret)
            for end in ends
            for tie in self.network.ties_of(end)
            if tie.source == end and tie.target in drawn and tie not in drawn_as_groups
        ]
        return _merged(lines)


def _merged(lines: Iterable[Line]) -> list[Line]:
    """Two that say the same in both directions are one, with two heads."""
    found: dict[Line, Line] = {}
    for line in lines:
        back = replace(line, source=line.target, target=line.source)
        if back in found:
            label = line.label if line.bond is Bond.RELATION else line.bond.value
            found[back] = replace(back, label=label, mutual=True)
        else:
            found[line] = line
    return list(found.values())


def _thinned(lines: Sequence[Line], around: End | None) -> list[Line]:
    between: Counter[frozenset[End]] = Counter()
    kept = []
    for line in sorted(lines, key=lambda line: around not in (line.source, line.target)):
        pair = frozenset((line.source, line.target))
        between[pair] += 1
        if between[pair] <= MAX_BETWEEN_TWO:
            kept.append(line)
    return kept[:MAX_LINES]


def _groups(network: Network, ends: Sequence[End], homes: dict[End, End]) -> list[Group]:
    members = defaultdict(list)
    party = []
    others = []
    for end in sorted(ends, key=network.in_order):
        if network[end].is_pc:
            party.append(end)
        elif end in homes or end in homes.values():
            members[homes.get(end, end)].append(end)
        else:
            others.append(end)
    notes = sorted(members, key=lambda note: (-len(members[note]), network.in_order(note)))
    groups = [
        Group("The party", party, is_party=True),
        *(Group(network[note].name, members[note], note) for note in notes),
        Group("Others", others),
    ]
    return [group for group in groups if group.members]


def graph(network: Network, feelings: Sequence[Feeling], around: End | None) -> Graph:
    """With nobody to draw it around: everyone or, if they are too many, those near the party."""
    chooser = Chooser(network, feelings)
    connected = chooser.connected()
    if around:
        ends = chooser.spread(chooser.seeds(around))
    elif len(connected) <= MAX_FACES:
        ends = connected
    else:
        ends = chooser.spread(network.party)
        ends = chooser.spread([*ends, *chooser.by_weight(connected)[:1]])
    memberships = chooser.memberships(ends, around)
    homes = {person: home for person, (home, _) in memberships.items()}
    as_groups = {tie for _, tie in memberships.values()}
    centre = [around] if around and around not in ends else []
    factions = chooser.factions_beside([*ends, *centre, *homes.values()], as_groups)
    notes = list(dict.fromkeys([*centre, *factions]))
    lines = chooser.lines([*ends, *notes[:MAX_FACTIONS]], as_groups)
    kept = _thinned(lines, around)
    touched = {end for line in kept for end in (line.source, line.target)}
    ends = [*ends, *(note for note in notes if note in touched)]
    left_out = len(set(connected) - set(ends))
    return Graph(
        groups=_groups(network, ends or centre, homes),
        lines=kept,
        memberships={person: tie for person, (_, tie) in memberships.items()},
        is_partial=bool(around or left_out),
        people_left_out=left_out,
        lines_left_out=len(lines) - len(kept),
    )
