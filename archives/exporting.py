"""Writing a campaign's archive. docs/formats.md describes it."""

from datetime import UTC, datetime
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec

from archives import pictures, renumbering
from archives.tables import TABLES, in_batches
from campaigns import images
from campaigns.database.snapshots import snapshot
from campaigns.models import Backdrop, Campaign, Picture, Role, Seat

FORMAT = 1
MINOR = 2  # 1 added mask periods and the spellings of links; 2, the steps and #tags of notes
MANIFEST = "campaign.json"
# An archive may unpack to this much or, if that is more, to so many times its own size.
MAX_MEGABYTES = 200
MAX_RATIO = 50
# A TV is paired with one install, so an archive has its seat as removed, and always at this time.
UNPAIRED_AT = datetime(2000, 1, 1, tzinfo=UTC)


class Manifest(msgspec.Struct):
    format: int
    name: str
    game: str
    revision: int
    foe_health: str
    rows: dict[str, int]  # how many each table has
    inviting: bool = True
    founder: int = 1  # a line of `seat`
    minor: int = 0
    backdrop: str = Backdrop.ROAD


def _member(name: str, compression: int = ZIP_DEFLATED) -> ZipInfo:
    """Undated, so that the same campaign gives the same file."""
    info = ZipInfo(name)
    info.compress_type = compression
    info.external_attr = 0o644 << 16
    return info


def unpacks_too_far(members: list[ZipInfo], size: int) -> bool:
    """As a zip does that was made to fill a disk."""
    return sum(each.file_size for each in members) > max(MAX_MEGABYTES * 2**20, MAX_RATIO * size)


def export(campaign_id: int, target: IO[bytes]) -> None:
    """Whatever its size, it is one that an import accepts."""
    members = _write(campaign_id, target, ZIP_DEFLATED)
    if unpacks_too_far(members, sum(each.compress_size for each in members)):
        target.seek(0)
        target.truncate()
        _write(campaign_id, target, ZIP_STORED)


def _write(campaign_id: int, target: IO[bytes], compression: int) -> list[ZipInfo]:
    with snapshot(), ZipFile(target, "w") as archive:
        campaign = Campaign.objects.get(pk=campaign_id)
        wanted = {name: table.rows_of(campaign_id) for name, table in TABLES.items()}
        wanted["picture"] = pictures.in_use(campaign_id)  # the others are kept only for an undo
        numbers = {
            name: {
                pk: n for n, pk in enumerate(found.order_by("pk").values_list("pk", flat=True), 1)
            }
            for name, found in wanted.items()
        }
        rows = {name: len(found) for name, found in numbers.items() if found}
        founder = Seat.objects.filter(campaign=campaign, is_founder=True).first()
        manifest = Manifest(
            format=FORMAT,
            name=campaign.name,
            game=campaign.game,
            revision=campaign.revision,
            foe_health=campaign.foe_health,
            rows=rows,
            inviting=campaign.inviting,
            founder=numbers["seat"][founder.pk] if founder else 1,
            minor=MINOR,
            backdrop=campaign.backdrop,
        )
        archive.writestr(_member(MANIFEST), msgspec.json.format(msgspec.json.encode(manifest)))
        for name in rows:
            table = TABLES[name]
            with archive.open(_member(f"tables/{name}.jsonl", compression), "w") as lines:
                for row in in_batches(wanted[name].defer(*table.omitted)):
                    if isinstance(row, Seat) and row.role == Role.SCREEN:
                        row.deleted_at = UNPAIRED_AT
                    lines.write(
                        renumbering.dumped(table, row, lambda of, pk: numbers[of].get(pk, 0))
                    )
        for pk, number in numbers["picture"].items():
            large, full = Picture.objects.values_list("jpeg", "full").get(pk=pk)
            _write_picture(archive, str(number), bytes(large))
            if full:
                _write_picture(archive, f"{number}-full", bytes(full))
        return archive.infolist()


def _write_picture(archive: ZipFile, stem: str, data: bytes) -> None:
    archive.writestr(_member(f"pictures/{stem}{images.suffix(data)}", ZIP_STORED), data)
