"""An import's report in words, for its page and for the command."""

from collections.abc import Sequence
from typing import NamedTuple

from archives.vaults.report import DeadLink, Remark, Report
from rules.wording import listed


class Listed(NamedTuple):
    heading: str
    total: int
    remarks: Sequence[Remark]  # the first, if there are many
    is_open: bool = False

    @property
    def more(self) -> int:
        return self.total - len(self.remarks)


def whole(heading: str, remarks: Sequence[Remark], is_open: bool = False) -> Listed:
    return Listed(heading, len(remarks), remarks, is_open)


def _where(link: DeadLink) -> Remark:
    more = link.notes - len(link.paths)
    return Remark(
        link.target, f"In {listed([*link.paths, f'{more:,} more'] if more else link.paths)}"
    )


def lists(report: Report) -> list[Listed]:
    dead_links = [_where(each) for each in report.dead_links]
    others = [Remark(path, "") for path in report.others]
    found = [
        whole("Stayed when it was taken back", report.stayed, is_open=True),
        whole("Could not be read", report.unread, is_open=True),
        whole("Came, with a remark", report.remarks, len(report.remarks) <= 10),
        whole("Left as they are", report.left_alone, len(report.left_alone) <= 10),
        Listed("Links that lead nowhere", report.dead_total, dead_links, len(dead_links) <= 10),
        Listed("Neither notes nor pictures", report.others_total, others),
    ]
    return [each for each in found if each.total]
