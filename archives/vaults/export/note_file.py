"""One note as a Markdown file, with its front matter."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from archives.vaults import front_matter, meaning, own_block
from archives.vaults.content import Content, agreement, id_prefix, stamp_of, stand_in_prefix
from archives.vaults.export.attached import AttachedRows
from archives.vaults.export.layout import Layout
from archives.vaults.export.links import Respelling
from archives.vaults.own_block import OwnBlock
from archives.vaults.tree import stem_of
from notes import passages, source
from notes.access import may_edit
from notes.models import Note, PageKind
from notes.stored import Property
from rules.calendar import Calendar

_PLAIN_KEY = re.compile(r"[^\W\d][\w-]*( [\w-]+)*")
_PLAIN_VALUE = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?|true|false|\d{4}-\d\d-\d\d", re.ASCII)
_NOT_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def _yaml(value: Any) -> str:
    """JSON is YAML, but for a few characters."""
    written = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
    return _NOT_IN_YAML.sub(lambda it: f"\\u{ord(it[0]):04x}", written)


def _lines(entries: Iterable[Property]) -> str:
    """A number or a date has no quotation marks, so that Obsidian takes it for one."""
    lines = []
    for each in entries:
        is_plain_key = _PLAIN_KEY.fullmatch(each.name) and each.name != "null"
        is_plain = isinstance(each.value, str) and _PLAIN_VALUE.fullmatch(each.value)
        key = each.name if is_plain_key else _yaml(each.name)
        lines.append(f"{key}: {each.value if is_plain else _yaml(each.value)}\n")
    return "".join(lines)


def _block(own: OwnBlock) -> str:
    lines = [f"{own_block.KEY}:\n"]
    for name, value in msgspec.to_builtins(own).items():
        if isinstance(value, str):
            lines.append(f"  {name}: {_yaml(value)}\n")
        else:
            lines += [f"  {name}:\n", *(f"    - {_yaml(each)}\n" for each in value)]
    return "".join(lines)


def _without_gaps(text: str) -> str:
    """Blank lines in a row would show where a secret stood."""
    kept = []
    is_after_gap = True
    for line in source.lines(text):
        is_gap = not line.text.strip()
        if not (is_gap and is_after_gap):
            kept.append(text[line.start : line.end])
        is_after_gap = is_gap
    return "".join(kept[:-1] if is_after_gap else kept)


class NoteFiles:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.seat = layout.seat
        self._attached = AttachedRows(layout) if self.seat.is_gm else None
        self._ids = {path: pk for (_, pk), path in layout.targets.items()}

    def of(self, note: Note) -> str:
        respelling = Respelling(self.layout, note)
        text = respelling.of(self.layout.index.text(note))
        text = text if may_edit(self.seat, note) else _without_gaps(text)
        fields = self._fields(note)
        properties = self._properties(note, respelling)
        if self._attached:
            head = self._gms_head(note, text, fields, properties, self._attached)
        else:
            names = {each.name for each in fields}
            head = _lines(fields) + _lines(_under_free_names(properties, names))
        return f"---\n{head}---\n{text}"

    def stand_ins(self) -> Iterator[tuple[str, str]]:
        """Each with its path."""
        if self._attached is None:
            return
        for path, character in self.layout.stand_ins.items():
            own = OwnBlock(
                relations=self._attached.of(path).relations,
                id=f"{stand_in_prefix(self.seat.campaign)}{character.id}",
                character=character.name,
            )
            yield path, f"---\n{_lines([Property('title', character.name)])}{_block(own)}---\n"

    def _picture(self, pk: int | None) -> str:
        name = self.layout.link_to("picture", pk)
        return f"[[{name}]]" if name else ""

    def _fields(self, note: Note) -> list[Property]:
        is_editor = may_edit(self.seat, note)
        is_plain = note.page_kind == PageKind.NOTE and note.pk not in self.layout.parents
        values: dict[str, str | tuple[str, ...]] = {
            "title": self.layout.titles[note.pk],
            "kind": "" if is_plain and not (note.properties and is_editor) else note.page_kind,
            "subtitle": note.subtitle if is_editor else passages.public(note.subtitle),
            "tags": tuple(note.tags),
            "aliases": note.aliases if is_editor else (),
            "status": note.status if note.page_kind == PageKind.THREAD else "",
            "date": "" if note.dated is None else meaning.date_in_file(note.dated),
            "icon": note.icon,
            "backdrop": note.backdrop,
            "emblem": note.emblem,
            "cover": self._picture(note.cover_id),
            "map": self._picture(note.map_id),
        }
        return [Property(name, value) for name, value in values.items() if value]

    def _properties(self, note: Note, respelling: Respelling) -> list[Property]:
        is_editor = may_edit(self.seat, note)

        def shown(value: str) -> str:
            return respelling.of(value if is_editor else passages.public(value))

        found = []
        for each in note.properties:
            name = each.name if is_editor else passages.public(each.name)
            if is_editor or each.known:
                value = each.value
                value = shown(value) if isinstance(value, str) else tuple(map(shown, value))
                if not is_editor and not isinstance(value, str):
                    value = tuple(filter(str.strip, value))
                if is_editor or (name and value):
                    found.append(Property(name, value))
        return found

    def _gms_head(
        self,
        note: Note,
        text: str,
        fields: list[Property],
        properties: list[Property],
        attached: AttachedRows,
    ) -> str:
        """Its stamp is of the file as an import will read it, and of the note as it is."""
        ours = Content.of(note)
        home = self.layout.index.home_of(note)
        own = OwnBlock(
            **msgspec.structs.asdict(attached.of(self.layout.notes[note.pk])),
            id=f"{id_prefix(self.seat.campaign)}{note.pk}",
            character=home.name if home and home.kind == "character" else "",
            known=ours.known,
        )
        head = _lines([*fields, *properties])
        names = [each.name for each in (*fields, *properties)]
        theirs = self._read_back(note, head, own)
        is_ambiguous = own_block.KEY in names or len(set(names)) < len(names)
        if is_ambiguous or theirs.properties != tuple((it.name, it.value) for it in properties):
            head = _lines(fields)
            own = own.but(properties=tuple(properties))
            theirs = self._read_back(note, head, own)
        theirs = theirs.but(text=text, parent_id=self.layout.parents.get(note.pk))
        return head + _block(own.but(stamp=stamp_of(agreement(theirs.marks(), ours.marks()))))

    def _read_back(self, note: Note, head: str, own: OwnBlock) -> Content:
        path = self.layout.notes[note.pk]

        def picture(typed: str) -> int | None:
            name = meaning.picture_named(typed)
            return self._ids.get(self.layout.resolver.find(name, path) or "") if name else None

        entries = front_matter.entries(head)
        return meaning.content_of(
            stem_of(path), entries, own, kind=PageKind.NOTE, calendar=Calendar(), picture=picture
        )


def _under_free_names(properties: list[Property], taken: set[str]) -> Iterable[Property]:
    """YAML takes a name only once."""
    for each in properties:
        name = each.name
        while name in taken or name == own_block.KEY:
            name += "_"
        taken.add(name)
        yield each.but(name=name)
