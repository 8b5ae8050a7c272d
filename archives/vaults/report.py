"""What an import has to say, as it is stored. It names files, and holds no ids."""

from rules.state import State

LONGEST_LIST = 5000


class Remark(State, frozen=True):
    path: str
    words: str


class DeadLink(State, frozen=True):
    target: str  # as it was typed
    notes: int  # how many have it
    paths: tuple[str, ...]  # of the first few


class Report(State, frozen=True, omit_defaults=True):
    made: int = 0
    updated: int = 0
    same: int = 0
    pictures: int = 0  # new ones
    left_out: int = 0  # files, with their folders
    unread: tuple[Remark, ...] = ()
    left_alone: tuple[Remark, ...] = ()
    remarks: tuple[Remark, ...] = ()
    dead_links: tuple[DeadLink, ...] = ()
    dead_total: int = 0
    others: tuple[str, ...] = ()  # neither notes nor pictures
    others_total: int = 0
    stayed: tuple[Remark, ...] = ()  # when it was taken back
