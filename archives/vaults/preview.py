"""What the preview of an import shows."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from archives.models import Vault
from archives.vaults.content import Content, Field
from archives.vaults.entries import Entry, Outcome, Side, with_notes
from archives.vaults.planning import Plan
from archives.vaults.report import Remark
from archives.vaults.report_lists import Listed, whole
from archives.vaults.tree import LEAVE_OUT
from campaigns.clock import load_clock
from campaigns.search_text import name_order
from campaigns.web.context import Context
from notes import icons, pictures
from notes.comparison import marked_changes
from notes.models import Note, PageKind
from rules.wording import listed

MOST_FOLDERS = 300  # the topmost
MOST_QUESTIONS = 30
MOST_LISTED = 200
DEEPEST_INDENT = 4


class FolderRow(NamedTuple):
    path: str
    name: str
    depth: int
    files: int
    choice: str
    icon: str
    is_out: bool
    is_inside_out: bool  # a folder above it is left out


class Difference(NamedTuple):
    label: str
    here: str
    there: str
    marked: SafeString | None  # for a long one: from here to the vault's


class Question(NamedTuple):
    entry: Entry
    differences: list[Difference]
    answer: Side | None  # given for this note itself


@dataclass(frozen=True)
class Preview(Context):
    plan: Plan
    token: str
    name: str
    vaults: Sequence[Vault]
    new: int
    new_folders: int  # among those
    changed: int
    same: int
    asked: int
    new_pictures: int
    erased: int
    too_many: str
    folders: list[FolderRow]
    unlisted_folders: int
    kinds: list[tuple[str, str]]
    questions: list[Question]
    lists: list[Listed]


def preview(plan: Plan) -> Preview:
    new = plan.having(Outcome.NEW)
    asked = sorted(plan.having(Outcome.ASKED), key=lambda each: not each.reveals)
    folders = _folders(plan)
    return Preview(
        plan=plan,
        token=plan.upload.token,
        name=plan.index.name,
        vaults=list(Vault.objects.filter(campaign=plan.seat.campaign_id).order_by("name", "pk")),
        new=len(new),
        new_folders=len([each for each in new if not each.page.path]),
        changed=len(plan.having(Outcome.CHANGED)),
        same=len(plan.having(Outcome.SAME)),
        asked=len(asked),
        new_pictures=len(plan.new_pictures),
        erased=len(plan.having(Outcome.ERASED)),
        too_many=plan.too_many,
        folders=folders,
        unlisted_folders=len(plan.folders.sizes) - len(folders),
        kinds=[(kind.value, kind.label) for kind in PageKind],
        questions=[
            Question(
                entry, _differences(plan, entry, note), plan.choices.settled.get(entry.question)
            )
            for entry, note in with_notes(asked[:MOST_QUESTIONS])
            if note
        ],
        lists=[each._replace(remarks=each.remarks[:MOST_LISTED]) for each in lists(plan)],
    )


def folder_rows(plan: Plan, folders: Sequence[str]) -> list[FolderRow]:
    rows = []
    for folder in sorted(
        folders, key=lambda each: [(name_order(it), it) for it in each.split("/")]
    ):
        choice = plan.folders.choice(folder)
        is_inside_out = plan.folders.is_left_out(folder)
        kind = plan.folders.kind_in(folder)
        rows.append(
            FolderRow(
                path=folder,
                name=posixpath.basename(folder),
                depth=min(folder.count("/"), DEEPEST_INDENT),
                files=plan.folders.sizes[folder],
                choice=choice,
                icon=icons.OF_KIND[kind] if kind else "folder",
                is_out=choice == LEAVE_OUT or is_inside_out,
                is_inside_out=is_inside_out,
            )
        )
    return rows


def _folders(plan: Plan) -> list[FolderRow]:
    topmost = sorted(plan.folders.sizes, key=lambda each: (each.count("/"), each))
    return folder_rows(plan, topmost[:MOST_FOLDERS])


def lists(plan: Plan) -> list[Listed]:
    changed = [Remark(str(each.page), _change(each)) for each in plan.having(Outcome.CHANGED)]
    left_alone = [
        Remark(str(each.page), each.why_left_alone)
        for each in plan.entries.values()
        if each.outcome is not Outcome.ASKED and each.why_left_alone
    ]
    left_alone += plan.gone
    new = [Remark(str(each.page), "") for each in plan.having(Outcome.NEW)]
    others = [Remark(path, "") for path in plan.index.others]
    found = [
        whole("Cannot be read", plan.unread, is_open=True),
        whole("Will be updated", changed, is_open=len(changed) <= 10),
        whole("New", new),
        whole("Left as they are", left_alone),
        whole("Will come, with a remark", plan.remarks),
        whole("Neither notes nor pictures", others),
    ]
    return [each for each in found if each.total]


def _change(entry: Entry) -> str:
    words = f"Changed in the vault: {listed(each.label for each in entry.news)}."
    if entry.row and entry.row.path not in ("", entry.page.path):
        words += f" It was {entry.row.path}."
    return f"{words} Players read this note." if entry.is_shared else words


def _differences(plan: Plan, entry: Entry, note: Note) -> list[Difference]:
    ours = Content.of(note)
    theirs = plan.content(entry.page)
    found = []
    for field in [*entry.clashes, *entry.news] if entry.reveals else entry.clashes:
        if field is not Field.ATTACHED:
            here, there = (_in_words(plan, each, field) for each in (ours, theirs))
            is_long = field in (Field.TEXT, Field.PROPERTIES)
            marked = marked_changes(here, there) if is_long else None
            found.append(Difference(field.label.capitalize(), here, there, marked))
    return found


def _in_words(plan: Plan, content: Content, field: Field) -> str:
    value = getattr(content, field)
    if field is Field.PROPERTIES:
        return "\n".join(f"{name}: {_joined(each)}" for name, each in content.properties)
    if field is Field.PARENT and value:
        new = (each.page.name for each in plan.entries.values() if each.id == value)
        return str(Note.everything.filter(pk=value).first() or next(new, ""))
    if field in (Field.COVER, Field.MAP) and value:
        picture = pictures.visible(plan.seat).filter(pk=value).first()
        return (picture.name or "A picture") if picture else "A new picture"
    if field is Field.DATE and value is not None:
        return load_clock(plan.seat.campaign_id).calendar.in_words(value)
    return _joined(value or "")


def _joined(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else ", ".join(value)
