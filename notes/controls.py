"""What can be tapped in a text: its dice, tables, tasks and secrets."""

import json

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.templatetags.icons import icon
from notes.models import Note
from notes.slots import DiceSlot, RevealSlot, TableSlot, TaskSlot

_IN_A_TOAST = SafeString(' hx-target="#toasts" hx-swap="innerHTML"')


def _posts_to(url: str, **values: object) -> SafeString:
    html = 'type="button" hx-post="{}" hx-vals="{}"'
    return format_html(html, url, json.dumps(values, separators=(",", ":")))


class Controls:
    """Those of one saved text, which had this `stamp` when it was shown."""

    def __init__(self, note: Note, stamp: str, prefix: str) -> None:
        self.stamp = stamp
        self.prefix = prefix
        self._note = note
        self._urls: dict[str, str] = {}

    def _url(self, route: str) -> str:
        if route not in self._urls:
            ids = [self._note.campaign_id, self._note.pk]
            self._urls[route] = reverse(route, args=ids[:1] if route == "roll_text" else ids)
        return self._urls[route]

    def _posts(self, route: str, **values: object) -> SafeString:
        return _posts_to(self._url(route), **values)

    def dice(self, slot: DiceSlot, is_secret: bool) -> str:
        posts = self._posts("roll_text", dice=str(slot.dice), secret=is_secret)
        html = '<button class="in-text" {} aria-label="Roll {}">{}</button>'
        return format_html(html, posts, slot.typed, slot.typed)

    def table(self, slot: TableSlot, is_secret: bool) -> str:
        posts = self._posts("roll_table", table=slot.stamp, secret=is_secret)
        html = '<button class="roll-table" {}{}>{}Roll {}</button>'
        return format_html(html, posts, _IN_A_TOAST, icon("dices"), slot.typed)

    def task(self, slot: TaskSlot) -> str:
        return format_html(
            '<button class="task-box" id="{}task_{}" role="checkbox" aria-checked="{}" '
            'aria-label="{}" {}></button>',
            self.prefix,
            slot.number,
            json.dumps(slot.is_done),
            slot.words or "Task",
            self._posts("tick_task", stamp=self.stamp, number=slot.number, done=not slot.is_done),
        )

    def reveal(self, slot: RevealSlot, url: str = "") -> str:
        """Its id changes with the text, so the focus never passes to the next secret's button.

        `url` is the action for a text that is not a note's.
        """
        return format_html(
            '<button class="reveal {}" id="{}reveal_{}_{}" {}{}>{}Reveal</button>',
            "primary" if slot.is_box else "small",
            self.prefix,
            self.stamp,
            slot.number,
            _posts_to(url or self._url("reveal_passage"), stamp=self.stamp, number=slot.number),
            "" if url else _IN_A_TOAST,
            icon("eye"),
        )


def still(slot: DiceSlot | TableSlot | TaskSlot | RevealSlot) -> str:
    """For a viewer who cannot use it."""
    if isinstance(slot, TaskSlot):
        html = '<span class="task-box" role="img" aria-label="{}"></span>'
        return format_html(html, "Done" if slot.is_done else "Not done")
    return "" if isinstance(slot, RevealSlot) else escape(slot.typed)
