"""The ten lists that GMCs pull their sets from."""

from rules.sixten.dice import Set
from rules.sixten.house.entry import HouseEntry
from rules.state import LabelledEnum

LENGTH = 15


class Profile(LabelledEnum):
    THE_AVERAGE = "the_average"
    THE_HULK = "the_hulk"
    THE_SCREWUP = "the_screwup"
    LUCKY_PIERRE = "lucky_pierre"
    THE_CHAOS = "the_chaos"
    THE_BURNOUT = "the_burnout"
    THE_SMOOTH = "the_smooth"
    THE_ROUGH_PATCH = "the_rough_patch"
    THE_UNRELIABLE = "the_unreliable"
    THE_CRESCENDO = "the_crescendo"

    @property
    def entries(self) -> tuple[Set | None, ...]:
        """None is a failure."""
        return _ENTRIES[self]

    def pull(self, place: int, number: int) -> tuple[Set | None, ...]:
        return _pull(self.entries, place, number)


class HouseProfile(HouseEntry, frozen=True, kw_only=True):
    entries: tuple[Set | None, ...]

    def pull(self, place: int, number: int) -> tuple[Set | None, ...]:
        return _pull(self.entries, place, number)


AnyProfile = Profile | HouseProfile


def _pull(entries: tuple[Set | None, ...], place: int, number: int) -> tuple[Set | None, ...]:
    """The entries after the first `place`, wrapping at the end."""
    return tuple(entries[(place + step) % LENGTH] for step in range(number))


def _parse(line: str) -> tuple[Set | None, ...]:
    return tuple(None if entry == "F" else Set.parse(entry) for entry in line.split())


_AS_PRINTED = {
    # The book's eleventh entry here is 4/3, which is no success.
    Profile.THE_AVERAGE: "1/4 2/3 4/9 4/6 5/10 4/7 F 4/8 F 4/9 F 3/10 F 1/2 6/8",
    Profile.THE_HULK: "1/2 F F 2/5 F 2/7 1/8 5/6 5/6 3/4 4/6 6/7 4/10 6/10 5/6",
    Profile.THE_SCREWUP: "F F F 4/10 F F F 1/5 3/10 F F F F 2/10 1/10",
    Profile.LUCKY_PIERRE: "3/4 4/5 2/7 3/4 4/10 5/6 2/5 3/4 4/5 2/5 4/5 5/7 2/3 5/7 4/5",
    Profile.THE_CHAOS: "2/5 F 2/4 5/6 2/7 F 1/6 1/7 F F 3/10 6/7 5/9 F F",
    Profile.THE_BURNOUT: "6/7 5/8 3/4 5/7 F 3/4 F 5/10 1/7 2/8 1/5 F 1/6 F F",
    Profile.THE_SMOOTH: "3/4 4/5 5/7 3/4 5/10 4/8 3/9 4/5 2/3 4/7 3/4 4/5 3/4 4/5 1/2",
    Profile.THE_ROUGH_PATCH: "6/10 2/3 6/10 4/5 3/10 F F F F F 2/8 3/6 6/9 1/4 2/5",
    Profile.THE_UNRELIABLE: "6/7 1/4 F 3/5 5/10 F 5/10 2/3 6/7 2/3 F 1/2 4/10 1/7 2/4",
    Profile.THE_CRESCENDO: "F 2/3 3/7 1/4 4/7 2/4 F 4/7 5/10 3/4 5/6 2/3 F 6/10 4/8",
}
_ENTRIES = {profile: _parse(line) for profile, line in _AS_PRINTED.items()}
