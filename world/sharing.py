"""Who reads a page, in words and as the choices of whoever may change that."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.models import Role, Seat
from campaigns.search_text import name_order
from notes import access, memory, passages
from notes.models import Audience, Note
from rules.wording import counted, listed
from world.cards import audience_of
from world.facts import secrets_in

OF_A_GMS_PAGE = ((Audience.GM, "GM only"), (Audience.EVERYONE, "Everyone"))
OF_A_PLAYERS_NOTE = (
    (Audience.PRIVATE, "Only me"),
    (Audience.GM, "Me and the GM"),
    (Audience.EVERYONE, "Everyone"),
)


@dataclass(frozen=True)
class Sharing:
    now: str
    options: tuple[tuple[Audience, str], ...]
    players: list[tuple[Seat, bool]]  # and whether each is chosen


def players_of(seat: Seat) -> list[Seat]:
    players = Seat.objects.filter(campaign=seat.campaign_id, role=Role.PLAYER).exclude(pk=seat.pk)
    return sorted(players, key=lambda each: name_order(each.name))


def sharing_of(seat: Seat, note: Note) -> Sharing | None:
    if not access.may_share(seat, note):
        return None
    chosen = set(note.readers.all())
    return Sharing(
        now=note.audience,
        options=OF_A_GMS_PAGE if note.is_gms else OF_A_PLAYERS_NOTE,
        players=[(each, each in chosen) for each in players_of(seat)],
    )


def doubts_about(text: str) -> tuple[str, ...]:
    """Where a secret seems to have lost a mark, which the editor says only of a shared text."""
    return memory.recall(memory.key("doubts", text), lambda: tuple(passages.suspicious(text)))


def doubtful_pages(seat: Seat, ids: Collection[int]) -> dict[int, str]:
    """The first doubt about each of these pages that has one."""
    texts = access.titled(seat).filter(pk__in=ids).values_list("pk", "text")
    return {pk: doubts[0] for pk, text in texts.iterator() if (doubts := doubts_about(text))}


def readers_in_words(seat: Seat, note: Note, sharing: Sharing | None) -> str:
    if not (sharing and note.is_gms and note.is_shared):
        return audience_of(seat, note)
    chosen = listed(player.name for player, is_chosen in sharing.players if is_chosen)
    who = "Players" if note.audience == Audience.EVERYONE else chosen
    if not who:
        return "Chosen players, who have all left"
    secrets = secrets_in(note)
    words = f"{who} can read this"
    return f"{words}, except {counted(secrets, 'secret')}" if secrets else words
