"""The short transactions of an import."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from archives.models import VaultImport
from archives.vaults.entries import Entry
from campaigns.database import steps
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat

NOTES = 50  # in one step
BYTES = 150_000  # of their texts, each of which is stored three times and may be all links


def in_steps(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    step: list[Entry] = []
    size = 0
    for entry in entries:
        step.append(entry)
        size += entry.page.blob.size if entry.page.blob else 0
        if len(step) == NOTES or size > BYTES:
            yield step
            step = []
            size = 0
    if step:
        yield step


@contextmanager
def step_of(seat: Seat, record: VaultImport) -> Iterator[None]:
    """A process with another data folder, and so another lock, may share a PostgreSQL database."""
    with write(seat):
        imports = VaultImport.objects.filter(vault__campaign=seat.campaign_id)
        if imports.filter(started_at__gt=record.started_at, finished_at=None).exists():
            raise Stale("Another import has started in this campaign, so this one has stopped.")
        yield
    steps.pause()
