"""A text as a seat's page shows it."""

import json
import re
from html import unescape

from campaigns.models import Seat
from notes.links import LinkIndex
from notes.models import Note


def shown(person, note):
    index = LinkIndex(Seat.objects.get(pk=person.seat.pk))
    html = index.html(Note.objects.get(pk=note.pk))
    return re.sub(r"<svg.*?</svg>|&#10;", "", html)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def links(person, note):
    found = re.findall(r'<a href="([^"]+)"[^>]*>([^<]*)', shown(person, note))
    return [(url, unescape(label)) for url, label in found]


def buttons(person, note, kind):
    """For each of that class, a function that taps it, however long after."""

    def tapper(url, values):
        sent = json.loads(unescape(values))
        sent = {name: it if isinstance(it, str) else json.dumps(it) for name, it in sent.items()}
        return lambda by=person: by.client.post(url, sent, headers={"HX-Request": "true"})

    return [
        tapper(*each)
        for each in re.findall(
            f'<button class="{kind}[^>]*hx-post="([^"]+)" hx-vals="([^"]+)"', shown(person, note)
        )
    ]


def text_now(note):
    return Note.objects.get(pk=note.pk).text


def change(note, **values):
    Note.objects.filter(pk=note.pk).update(**values)
    return note
