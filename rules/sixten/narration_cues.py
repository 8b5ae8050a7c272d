"""What a GMC's profile holds in store, in words that a GM can build on."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.sixten.dice import Set
from rules.sixten.fight import declaring
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.forecast import Setup
from rules.sixten.profiles import LENGTH
from rules.wording import listed

ROUNDS = 4  # how far ahead to look, if the fight's length is not known
MOST_CUES = 2
HARD = 5  # a d6
QUICK = 4  # a d10
SLUMP = 3  # failures in a row
NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905

Pulls = Sequence[Set | None]


def cues(setup: Setup, rounds: int = ROUNDS) -> dict[int, str]:
    """For each GMC who has a profile. Each follows the GMC's name, as in "fails the first pull".

    Rounds are counted at the pulls that the GMC has in the first.
    """
    fight = declaring.with_defaults(setup.fight)
    gmcs = (each for each in fight.standing if each.profile)
    return {gmc.id: _cue(fight, gmc, rounds, gmc.id in setup.unplaced) for gmc in gmcs}


def _cue(fight: Fight, gmc: Fighter, rounds: int, is_unplaced: bool) -> str:
    assert gmc.profile
    each_round = declaring.pulls(fight, gmc).total
    if not each_round:
        return "has no pulls in this fight"
    if is_unplaced:
        return _from_any_place(gmc.profile.entries)
    pulls = gmc.profile.pull(gmc.visit.place, each_round * rounds)
    hits_hard = fight.conflict.is_argument or gmc.armed
    opening = [(1, words) for words in _opening(pulls, each_round, hits_hard)]
    told = [*opening, *_later(pulls, each_round, hits_hard)][:MOST_CUES]
    in_order = (words for _, words in sorted(told, key=lambda pair: pair[0]))
    return ", and ".join(in_order) or f"opens with a {pulls[0]}"


def _from_any_place(entries: Pulls) -> str:
    failures = entries.count(None)
    if not failures:
        return "never fails, wherever the profile starts"
    return f"fails {failures} of every {LENGTH} pulls, wherever the profile starts"


def _opening(pulls: Pulls, each_round: int, hits_hard: bool) -> Iterator[str]:
    """Only a weapon in hand, or an argument, `hits_hard`: bare hands make little of a high d6."""
    failures = next((place for place, each in enumerate(pulls) if each), len(pulls))
    sets = sorted((each for each in pulls[:each_round] if each), key=lambda each: each.timing)
    if failures == 1:
        yield "fails the first pull"
    elif failures:
        yield f"fails the first {_in_words(failures)} pulls"
    elif hits_hard and (hard := _hard(sets)):
        yield f"opens hard with {hard}"
    elif sets[0].d10 <= QUICK:
        yield f"gets in early, on count {sets[0].d10}"


def _later(pulls: Pulls, each_round: int, hits_hard: bool) -> Iterator[tuple[int, str]]:
    """The most striking first, each with its round."""
    place = 0
    for fails, run in groupby(pulls, key=lambda each: each is None):
        length = len(list(run))
        if fails and place and length >= SLUMP:
            start = place // each_round + 1
            yield start, f"fails {_in_words(length)} in a row from round {start}"
        place += length
    by_round = [pulls[at : at + each_round] for at in range(0, len(pulls), each_round)]
    totals = [sum(each.d6 for each in own if each) for own in by_round]
    peak = totals.index(max(totals))
    if hits_hard and peak and totals.count(totals[peak]) == 1 and _hard(by_round[peak]):
        yield peak + 1, f"saves the best for round {peak + 1}"
    if len(by_round) > 1 and all(pulls):
        yield len(by_round), f"never fails in {_in_words(len(by_round))} rounds"
    for number, own in enumerate(by_round[1:], 2):
        if all(map(any, by_round[: number - 1])) and not any(own):
            yield number, f"falters in round {number}"


def _hard(pulls: Pulls) -> str:
    return listed(str(each) for each in pulls if each and each.d6 >= HARD)


def _in_words(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)
