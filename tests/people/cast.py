"""Ways to fill a campaign with people."""

from characters.models import Character
from notes.models import Note
from people import actions
from people.ends import End


def page(table, title, kind, audience=None, **columns):
    note = table.note(title, audience=audience)
    Note.objects.filter(pk=note.pk).update(page_kind=kind, **columns)
    return Note.objects.get(pk=note.pk)


def met(table, name, role="", **spec):
    gmc = table.gmc(name, **spec)
    Character.objects.filter(pk=gmc.pk).update(met=True, role=role)
    return Character.objects.get(pk=gmc.pk)


def relate(table, source, label, target, secret=False, **more):
    return actions.relate(table.gm.seat, source, label, target, secret, **more)


def key(row):
    return str(End.of(row))
