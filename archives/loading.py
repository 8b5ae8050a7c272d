"""Putting an archive's rows in the database, in transactions too short to hold up a table."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from django.db import connection, models
from django.db.transaction import atomic
from django.utils import timezone

from archives import renumbering, validation
from archives.exporting import MANIFEST, Manifest
from archives.tables import TABLES
from archives.unpacking import MAX_LINE, NUL, Archive, reading
from campaigns import images
from campaigns.database import steps
from campaigns.database.fields import StateField
from campaigns.models import Campaign
from rules.errors import RuleError

BATCH_BYTES = 2**17

Progress = Callable[[float], object]


def _reserve(model: type[models.Model], number: int) -> Sequence[int]:
    """Ids for so many new rows, in rising order, so that stored state can name later ones."""
    table = model._meta.db_table
    with atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, number],
            )
            return sorted(pk for (pk,) in cursor.fetchall())
        cursor.execute("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0]
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + number])
        return range(last + 1, last + 1 + number)


class Loader:
    def __init__(
        self, archive: Archive, campaign: Campaign, manifest: Manifest, progress: Progress
    ) -> None:
        self.archive = archive
        self.campaign = campaign
        self.progress = progress
        self.ids = {  # in the order of TABLES, where each comes after those that it refers to
            name: _reserve(table.model, manifest.rows[name])
            for name, table in TABLES.items()
            if name in manifest.rows
        }
        self.done = 0
        self.total = sum(manifest.rows.values())

    def renumber(self, table: str, number: int) -> int:
        """Inside stored state, 0 stands for nobody."""
        if not 0 <= number <= len(self.ids.get(table, ())):
            raise ValueError(f"there is no {table[:40]} {number}")
        return number and self.ids[table][number - 1]

    def load(self) -> None:
        for name in self.ids:
            model = TABLES[name].model
            own_kind = [each.attname for each in TABLES[name].fields if each.related_model is model]
            later: list[tuple[int, str, int]] = []  # references to a row that is still to come
            for batch in self._batches(name):
                for row in batch:
                    for column in own_kind:
                        if (getattr(row, column) or 0) > batch[-1].pk:
                            later.append((row.pk, column, getattr(row, column)))
                            setattr(row, column, None)
                self._save(model, batch)
            for pk, column, other in later:
                model._base_manager.filter(pk=pk).update(**{column: other})

    def _batches(self, name: str) -> Iterator[list[Any]]:
        batch = []
        size = 0
        for row, length in self._rows(name):
            batch.append(row)
            size += length
            if size > BATCH_BYTES:
                yield batch
                steps.pause()
                batch = []
                size = 0
        if batch:
            yield batch

    def _save(self, model: type[models.Model], batch: list[Any]) -> None:
        with atomic():
            model._base_manager.bulk_create(batch)
            # So that no other process takes it for abandoned.
            Campaign.objects.filter(pk=self.campaign.pk).update(unfinished_at=timezone.now())
        self.done += len(batch)
        self.progress(self.done / self.total)

    def _rows(self, name: str) -> Iterator[tuple[Any, int]]:
        path = f"tables/{name}.jsonl"
        table = TABLES[name]
        own = {"campaign": self.campaign} if table.to_campaign == "campaign" else {}
        states = [each.name for each in table.fields if isinstance(each, StateField)]
        with reading("archive", path), self.archive.member(path) as member:
            lines = iter(partial(member.readline, MAX_LINE), b"")
            for number, pk in enumerate(self.ids[name], 1):
                with reading("archive", f"line {number} of {path}"):
                    line = next(lines, b"").removeprefix(BOM_UTF8)
                    if not line or NUL.search(line):
                        raise ValueError(
                            "it has a NUL character" if line else "the line is missing"
                        )
                    values = renumbering.loaded(table, line, self.renumber)
                    if name == "picture":
                        values |= self._sizes(number, is_measured=bool(values.get("width")))
                    row = table.model(pk=pk, **own, **values)
                    row.clean()
                    for column in states:
                        validation.check_house_copies(self.campaign, values.get(column))
                yield row, len(line) + sum(len(values.get(it) or b"") for it in ("jpeg", "full"))
            if any(map(bytes.strip, lines)):
                raise ValueError(f"it has more lines than {MANIFEST} says")

    def _sizes(self, number: int, is_measured: bool) -> dict[str, Any]:
        """Its measures are taken from the files, whatever its line says."""
        large = self._picture(self._path(str(number)), images.ILLUSTRATION_SIZE)
        path = self._path(f"{number}-full")
        full = self._picture(path, images.MAP_SIZE) if self.archive.has(path) else None
        width, height = images.measures(full or large) if is_measured or full else (0, 0)
        return {"jpeg": large, "full": full, "width": width, "height": height}

    def _path(self, stem: str) -> str:
        is_webp = self.archive.has(f"pictures/{stem}.webp")
        return f"pictures/{stem}.{'webp' if is_webp else 'jpg'}"

    def _picture(self, path: str, side: int) -> bytes:
        with self.archive.member(path) as member:
            data = member.read(images.MAX_MEGABYTES * 2**20 + 1)
        try:
            return images.vetted(data, side)
        except RuleError as error:
            raise ValueError(f"{path}: {error}") from None
