"""What `countup import-notes` does."""

import argparse
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from archives.loading import Progress
from archives.models import Vault
from archives.vaults import files, preview, recognising, report_lists, staging, tree
from archives.vaults.actions import importing
from archives.vaults.entries import Choices, Outcome, Side
from archives.vaults.files import File, Listing
from archives.vaults.kinds import kind_called
from archives.vaults.planning import Plan
from archives.vaults.report import Remark, Report
from archives.vaults.report_lists import Listed
from archives.vaults.staging import Upload
from campaigns.models import Role, Seat
from notes.models import PageKind
from rules.errors import RuleError
from rules.wording import counted, listed

SIDES = {"here": Side.HERE, "vault": Side.VAULT}


def import_notes(options: argparse.Namespace) -> None:
    seat = _gm_of(options.campaign)
    with _opened(options.path) as listing:
        token = staging.stage(seat.campaign_id, listing, _progress("Reading"))
    try:
        upload = Upload(seat.campaign_id, token)
        choices = _choices(seat, upload, options)
        if options.preview:
            _say(_previewed(Plan(seat, upload, choices)))
        else:
            record = importing.import_upload(seat, token, choices, _progress("Importing"))
            _say(_reported(record.report, f"“{record.vault}” into “{seat.campaign}”"))
            _say([f"\nThe report, and a way to take it back, are at {record.get_absolute_url()}"])
            if staging.next_token(token) in staging.waiting(seat.campaign_id):
                _say(
                    ["Settle what is left there, or run this again with --conflicts or --secrets."]
                )
    finally:
        staging.discard(seat.campaign_id, token)


def _gm_of(campaign: str) -> Seat:
    """The founder, in whose name it is done."""
    seats = Seat.reachable().filter(role=Role.GM, campaign__deleted_at=None)
    in_order = seats.select_related("campaign").order_by("campaign", "is_founder", "-pk")
    by_id = {str(seat.campaign_id): seat for seat in in_order}
    if campaign in by_id:
        return by_id[campaign]
    fault = f"There is no campaign {campaign}." if campaign else "Give --campaign ID."
    if not by_id:
        raise RuleError(f"{fault} This data folder has none yet: is --data-dir right?")
    lines = (f"  {pk:>4}  {seat.campaign}" for pk, seat in by_id.items())
    raise RuleError("\n".join([f"{fault} The campaigns are:", *lines]))


@contextmanager
def _opened(path: Path) -> Iterator[Listing]:
    if path.is_dir():
        yield files.listing(files.in_folder(path), path.resolve().name)
        return
    if not path.is_file():
        raise RuleError(f"There is no file or folder {path}.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise RuleError(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        if path.name.lower().endswith(files.NOTE_SUFFIXES):
            yield files.listing([File(path.name, path.stat().st_size, file.read)], files.LOOSE)
        else:
            yield files.listing(files.in_zip(file, path.name), path.stem)


def _choices(seat: Seat, upload: Upload, options: argparse.Namespace) -> Choices:
    vault: Vault | None = recognising.likeliest_vault(seat.campaign, upload.index)
    choices = Choices(
        vault=None if options.separate else vault,
        others=SIDES.get(options.conflicts),
        secrets=SIDES.get(options.secrets),
        erased_too=options.erased_too,
    )
    wanted = [(folder, tree.LEAVE_OUT) for folder in options.leave_out]
    for each in options.map:
        folder, _, word = each.rpartition("=")
        kind = kind_called(word)
        if not (folder and kind):
            kinds = listed(PageKind.values, "or")
            raise RuleError(f"--map takes FOLDER=KIND, where KIND is {kinds}, and not “{each}”.")
        wanted.append((folder, kind.value))
    if not wanted:
        return choices
    known = Plan(seat, upload, choices).folders.sizes
    return replace(choices, folders={_folder(typed, known): choice for typed, choice in wanted})


def _folder(typed: str, known: Iterable[str]) -> str:
    """By its path, or by its name alone if no other has that."""
    name = unicodedata.normalize("NFC", typed).replace("\\", "/").removeprefix("./").strip("/")
    alike = sorted(each for each in known if f"/{each}".casefold().endswith(f"/{name}".casefold()))
    if name in alike or len(alike) == 1:
        return name if name in alike else alike[0]
    if alike:
        raise RuleError(f"“{typed}” could be {listed(alike[:10], 'or')}. Give its whole path.")
    tops = listed(sorted(each for each in known if "/" not in each)[:30]) or "none"
    raise RuleError(f"The vault has no folder “{typed}”. Its top folders are: {tops}.")


def _progress(doing: str) -> Progress:
    def show(done: float) -> None:
        if sys.stderr.isatty():
            print(f"{doing}… {done:.0%}".ljust(16), end="\r", file=sys.stderr, flush=True)

    return show


def _say(lines: Iterable[str]) -> None:
    """A console may lack some of the letters in a file's name."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(line.encode(encoding, "replace").decode(encoding))


def _lists(lists: Iterable[Listed]) -> Iterator[str]:
    for each in lists:
        yield f"\n{each.heading} ({each.total:,}):"
        yield from (
            f"  {it.path}: {it.words}" if it.words else f"  {it.path}" for it in each.remarks
        )
        if each.more:
            yield f"  and {each.more:,} more"


def _reported(report: Report, what: str) -> Iterator[str]:
    yield (
        f"Imported {what}: {counted(report.made, 'new note')}, {report.updated} updated, "
        f"{report.same} unchanged, {counted(report.pictures, 'new picture')}."
    )
    if report.left_out:
        yield f"Left out, with their folders: {counted(report.left_out, 'file')}."
    yield from _lists(report_lists.lists(report))


def _previewed(plan: Plan) -> Iterator[str]:
    new, changed, same, asked = (
        plan.having(each) for each in (Outcome.NEW, Outcome.CHANGED, Outcome.SAME, Outcome.ASKED)
    )
    yield (
        f"Nothing was imported. “{plan.index.name}” would bring {counted(len(new), 'new note')}, "
        f"{len(changed)} updated, {len(same)} unchanged, {len(asked)} to settle, "
        f"{counted(len(plan.new_pictures), 'new picture')}."
    )
    if refusal := plan.too_many:
        yield refusal
    folders = [
        Remark(it.path, "left out" if it.is_out else plan.folders.kind_in(it.path) or "note")
        for it in preview.folder_rows(plan, list(plan.folders.sizes))
    ]
    questions = [Remark(str(each.page), each.question_in_words) for each in asked]
    first = [report_lists.whole("Folders", folders), report_lists.whole("To settle", questions)]
    yield from _lists([*(each for each in first if each.total), *preview.lists(plan)])
