from showing import access, contents


def show(table, kind, row, *phones, by=None, **more):
    """On the TV, or else on these people's phones. Gives the GM's message."""
    if phones:
        more |= {"to_phones": "on", "phones": [each.seat.pk for each in phones]}
    return (by or table.gm).does("show", kind=kind, which=row, **more).json()["message"]


def on_tv(table):
    table.campaign.memo.clear()
    return contents.on_screen(table.campaign)


def popup(person):
    return next((it for it in person.get("shown").context["popups"] if hasattr(it, "card")), None)


def has_dot(person, route="shown"):
    return 'id="world-dot" hidden' not in " ".join(person.get(route).content.decode().split())


def kept(person):
    """The titles in the player's list, with a star on those that are unread."""
    lines = person.get("shown").context["lines"]
    return [line.card.title + ("*" if line.is_unread else "") for line in lines]


def keys_of(person):
    receipts = access.receipts(person.campaign.pk).filter(seat=person.seat)
    return [each.subject.key for each in receipts]
