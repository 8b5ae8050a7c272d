"""A map's pins, and where the party is, cut to one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaigns.models import Seat
from campaigns.search_text import name_order
from maps import targets
from maps.disguises import Disguises
from maps.models import PARTY, Pin
from maps.targets import Look, Target, Unknown
from notes.access import titled


@dataclass(frozen=True)
class ShownPin:
    key: str
    x: int
    y: int
    name: str
    look: Look
    what: str = ""
    url: str = ""
    to_map: bool = False
    is_party: bool = False
    has_party: bool = False  # it leads to the map that the party is on
    # The rest is for the GM.
    id: int | None = None
    secret: bool = False
    warning: str = ""  # why the players see less of it than the GM may think
    is_unseen: bool = False  # by any player, though it is not secret

    @property
    def classes(self) -> str:
        """Of its row, from which its marker is drawn."""
        marks = {
            "party": self.is_party,
            "with-party": self.has_party,
            "to-map": self.to_map,
            "is-secret": self.secret,
            "is-unseen": self.is_unseen,
        }
        return " ".join(name for name, applies in marks.items() if applies)


@dataclass(frozen=True)
class Whereabouts:
    """A pin on some map, as a link that opens that map there."""

    map_id: int
    map_title: str
    url: str
    label: str
    secret: bool


@lru_cache(maxsize=20_000)
def key_of(pin_id: int) -> str:
    """What pages know a pin by. Gaps between ids would count the secret ones."""
    return salted_hmac("pin", str(pin_id), algorithm="sha256").hexdigest()[:12]


def _visible(seat: Seat, pins: QuerySet[Pin]) -> QuerySet[Pin]:
    return pins if seat.is_gm else pins.filter(secret=False)


def whereabouts(seat: Seat, pins: QuerySet[Pin]) -> list[Whereabouts]:
    """Of these pins, those on a map that the seat may open."""
    maps = titled(seat).filter(map__isnull=False, map__deleted_at=None).values("pk")
    rows = _visible(seat, pins).filter(map__in=maps)
    found = [
        Whereabouts(
            map_id=pin.map_id,
            map_title=pin.map.title,
            url=f"{reverse('map', args=[seat.campaign_id, pin.map_id])}#at-{key_of(pin.pk)}",
            label=pin.label,
            secret=pin.secret,
        )
        for pin in rows.select_related("map").only("label", "secret", "map__title")
    ]
    return sorted(found, key=lambda each: (name_order(each.map_title), each.secret, each.url))


def pins_on(seat: Seat, note_id: int, party: Sequence[Whereabouts] = ()) -> list[ShownPin]:
    """The party first, and then by name, since the order of adding may tell something."""
    shown = as_shown(seat, Pin.objects.filter(map=note_id), party)
    return sorted(shown, key=lambda pin: (not pin.is_party, name_order(pin.name), pin.key))


def as_shown(seat: Seat, pins: QuerySet[Pin], party: Sequence[Whereabouts] = ()) -> list[ShownPin]:
    rows = list(_visible(seat, pins))
    notes = targets.notes_among(seat, {pin.note_id for pin in rows if pin.note_id})
    characters = {pin.character_id for pin in rows if pin.character_id}
    people = targets.people_among(seat, characters)
    disguises = Disguises(characters)
    party_maps = {each.map_id for each in party}
    shown = []
    for pin in rows:
        target = notes.get(pin.note_id or 0) or people.get(pin.character_id or 0)
        if target and disguises.given_away_by(pin.label, pin.character_id):
            target = replace(target, unknown=Unknown.DISGUISED) if seat.is_gm else None
        seen = _seen(pin, target, has_party=pin.note_id in party_maps)
        if seat.is_gm:
            warning, is_unseen = _warning(pin, target)
            shown.append(
                replace(seen, id=pin.pk, secret=pin.secret, warning=warning, is_unseen=is_unseen)
            )
        elif target or pin.label or pin.is_party:
            shown.append(seen)
    return shown


def _seen(pin: Pin, target: Target | None, has_party: bool) -> ShownPin:
    """A label on a target that is not known looks just like a label on nothing."""
    key = key_of(pin.pk)
    if pin.is_party:
        return ShownPin(key, pin.x, pin.y, pin.label or PARTY, Look("flag"), is_party=True)
    if target is None:
        return ShownPin(key, pin.x, pin.y, pin.label or "A pin to nowhere", Look("tag"))
    return ShownPin(
        key=key,
        x=pin.x,
        y=pin.y,
        name=pin.label or target.name,
        look=target.look,
        what=target.name if pin.label and pin.label != target.name else target.what,
        url=target.url,
        to_map=target.has_map,
        has_party=has_party,
    )


def _warning(pin: Pin, target: Target | None) -> tuple[str, bool]:
    """With whether no player sees the pin at all, though it is not secret."""
    has_lost_target = target is None and (pin.note_id or pin.character_id or not pin.label)
    unknown = target.unknown if target else None
    if has_lost_target and not pin.is_party:
        unknown = Unknown.GONE
    if unknown is None or (pin.secret and unknown is not Unknown.GONE):
        return "", False
    if pin.secret:
        return f"{unknown.capitalize()}.", False
    if unknown is Unknown.CHOSEN:
        rest = "see only the label" if pin.label else "do not see it"
        return f"Players who cannot read its page {rest}.", False
    if pin.label:
        return f"Players see only the label: {unknown}.", False
    return f"Players do not see it: {unknown}.", True
