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
    return of_pulls(gmc.profile.pull(gmc.visit.place, each_round * rounds), each_round)


def _from_any_place(entries: Pulls) -> str:
    failures = entries.count(None)
    if not failures:
        return "never fails, wherever the profile starts"
    return f"fails {failures} of every {LENGTH} pulls, wherever the profile starts"


def of_pulls(pulls: Pulls, each_round: int) -> str:
    told = [_opening(pulls, each_round), *_later(pulls, each_round)]
    return ", and ".join(told[:MOST_CUES])


def _opening(pulls: Pulls, each_round: int) -> str:
    failures = next((place for place, each in enumerate(pulls) if each), len(pulls))
    if failures == 1:
        return "fails the first pull"
    if failures:
        return f"fails the first {_in_words(failures)} pulls"
    sets = [each for each in pulls[:each_round] if each]
    if hard := [each for each in sets if each.d6 >= HARD]:
        return f"opens hard, with {listed(map(str, hard))}"
    first = min(sets, key=lambda each: each.timing)
    if first.d10 <= QUICK:
        return f"is in quickly, with a {first}"
    return f"opens with a {first}"


def _later(pulls: Pulls, each_round: int) -> Iterator[str]:
    """The most striking first."""
    place = 0
    for fails, run in groupby(pulls, key=lambda each: each is None):
        length = len(list(run))
        if fails and place and length >= SLUMP:
            yield f"fails {_in_words(length)} in a row from round {place // each_round + 1}"
        place += length
    by_round = [pulls[start : start + each_round] for start in range(0, len(pulls), each_round)]
    totals = [sum(each.d6 for each in own if each) for own in by_round]
    peak = totals.index(max(totals))
    if peak and totals.count(totals[peak]) == 1:
        sets = listed(str(each) for each in by_round[peak] if each)
        yield f"peaks in round {peak + 1}, with {sets}"
    if len(by_round) > 1 and all(pulls):
        yield f"does not fail in {_in_words(len(by_round))} rounds"
    for number, own in enumerate(by_round[1:], 2):
        if any(by_round[0]) and not any(own):
            yield f"does nothing in round {number}"


def _in_words(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)
