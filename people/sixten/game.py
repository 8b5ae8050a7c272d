"""Love, Hate and memories, read from the slots."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from django.db.models import Q
from django.urls import reverse

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.access import held_by
from characters.models import Character
from characters.sixten import memories
from characters.sixten.rulebook import options_of
from characters.sixten.sheets import slot_names
from people.ends import End
from people.game import Bond, Effect, Feeling, GameFeelings, InnerLife, Memory, MemoryOffer
from people.network import Network
from rules.sixten import feelings, slots
from rules.sixten.sheet import STRONG_FEELING, Pc, Sheet, Slot, as_typed
from rules.sixten.skills import Skill
from rules.wording import counted

BONDS = {Skill.LOVE: Bond.LOVE, Skill.HATE: Bond.HATE}


def _holders(campaign_id: int) -> list[tuple[int, Sheet]]:
    """The sheets that may have a slot. "known" is a field of one, and most GMCs have none."""
    rows = Character.objects.filter(campaign=campaign_id, is_extra=False)
    rows = rows.filter(Q(is_gmc=False) | Q(sheet__icontains='"known"'))
    return [
        (pk, sheet) for pk, sheet in rows.values_list("pk", "sheet") if isinstance(sheet, Sheet)
    ]


def _gmc_names(campaign_id: int) -> set[str]:
    gmcs = Character.everything.filter(campaign=campaign_id, is_gmc=True)
    return set(map(as_typed, gmcs.values_list("name", flat=True)))


class SlotReader:
    """Says whom a slot names, among those that a seat knows of."""

    def __init__(self, network: Network) -> None:
        self.network = network

    @cached_property
    def _by_name(self) -> dict[str, End]:
        """Of namesakes, a PC comes before a GMC, and a GMC before a note."""
        return {as_typed(self.network[end].name): end for end in reversed(self.network.people)}

    def target(self, slot: Slot) -> End | None:
        if slot.character:
            end = End.character(slot.character)
        elif slot.note:
            end = End.note(slot.note)
        else:
            return self._by_name.get(as_typed(slot.text))
        return end if end in self.network else None


class SixTenFeelings(GameFeelings):
    title = "Loves and hates"
    legend = {Bond.LOVE: "Love: dice to protect them", Bond.HATE: "Hate: dice to harm them"}
    footnote = f"A Skill of 1–{STRONG_FEELING - 1} gives a d6; {STRONG_FEELING} or more, a d10."

    def feelings(self, network: Network) -> list[Feeling]:
        return list(self._feelings(network))

    def _feelings(self, network: Network) -> Iterator[Feeling]:
        seat = network.seat
        campaign = seat.campaign
        reader = SlotReader(network)
        options = options_of(campaign)
        own = set() if seat.is_gm else {each.pk for each in held_by(seat)}
        gmcs = set() if seat.is_gm else campaign.once("GMCs’ names", _gmc_names, campaign.pk)
        for pk, sheet in campaign.once("slot holders", _holders, campaign.pk):
            owner = End.character(pk)
            if owner not in network:
                continue
            is_played = seat.is_gm or pk in own
            # A love is worth more beside a hate for the same person, which may be a secret.
            as_seen = sheet if is_played else slots.as_the_table_knows(sheet)
            for skill, bond in BONDS.items():
                for slot in slots.filled(sheet, skill):
                    target = reader.target(slot)
                    # The GM types true names into a GMC's slots, also of those not yet met.
                    is_named = slot.character or (sheet.is_gmc and as_typed(slot.text) in gmcs)
                    is_for_table = slot.known and (target or not is_named)
                    if not (is_played or is_for_table):
                        continue
                    worth = feelings.worth(as_seen, skill, slot, options)
                    yield Feeling(
                        bond=bond,
                        owner=owner,
                        target=None if target == owner else target,
                        name=network[target].name if target else slot.text,
                        secret=not slot.known,
                        effects=tuple(map(_effect, worth)),
                        reason=slot.reason if is_played else "",
                        key=slot.text if is_played else "",
                        tell_url=f"{_tell_url(campaign.pk, pk)}?skill={skill}" if is_played else "",
                    )

    def inner_life(self, network: Network, character: Character) -> InnerLife:
        sheet = character.sixten
        seat = network.seat
        room = {
            bond: _rating(sheet, skill) for skill, bond in BONDS.items() if sheet.slots.get(skill)
        }
        if not sheet.slots.get(Skill.OBSERVATION):
            return InnerLife(room)
        names = slot_names(sheet, Skill.OBSERVATION, Viewpoint(seat.campaign, seat.is_gm), seat)
        targets = map(SlotReader(network).target, slots.filled(sheet, Skill.OBSERVATION))
        return InnerLife(
            room=room,
            memories=list(map(Memory, names, targets)),
            memory_room=_in_use(sheet, Skill.OBSERVATION),
            memory_use=slots.why_not_recall(sheet) or "Words that deny one do 1 less damage.",
        )

    def prompts(self, party: Sequence[Character]) -> list[str]:
        return [
            f"{pc} {bond}s nobody yet, and has an empty {skill.label} slot."
            for skill, bond in BONDS.items()
            for pc in party
            if pc.sixten.slots.get(skill) and not slots.filled(pc.sixten, skill)
        ]

    def memory_offers(self, seat: Seat, end: End) -> list[MemoryOffer]:
        pcs = [] if seat.is_gm else held_by(seat)
        return [
            MemoryOffer(
                name=pc.name,
                url=memories.address(pc, character=end.character_id, note=end.note_id),
                is_held=memories.holds(pc.sixten, character=end.character_id, note=end.note_id),
                why_not=slots.why_not_fill(pc.sixten, Skill.OBSERVATION),
            )
            for pc in pcs
            if isinstance(pc.sixten, Pc)
            and pc.sixten.slots.get(Skill.OBSERVATION)
            and not pc.sheet.fate
            and End.of(pc) != end
        ]


def _tell_url(campaign_id: int, character_id: int) -> str:
    return reverse("reveal_hate", args=[campaign_id, character_id])


def _effect(worth: feelings.Worth) -> Effect:
    if worth.dice is None:
        return Effect(worth.figure, worth.when)
    return Effect(worth.figure, worth.when, "d10" if worth.dice.d10 else "d6")


def _in_use(sheet: Sheet, skill: Skill) -> str:
    return f"{len(slots.filled(sheet, skill))} of {counted(len(sheet.slots[skill]), 'slot')}"


def _rating(sheet: Sheet, skill: Skill) -> str:
    rating = f"{skill.label} {sheet.rating(skill)}"
    return rating if sheet.is_gmc else f"{rating} · {_in_use(sheet, skill)}"


FEELINGS = SixTenFeelings()
