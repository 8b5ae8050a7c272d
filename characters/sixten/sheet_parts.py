"""All that a System 6-10 sheet's page says, as plain data."""

from collections.abc import Iterator

from characters.sheet_parts import SheetEntry, SheetPart, TrackLine
from characters.sixten.cards import Card, Gauge
from characters.sixten.sheets import ConditionLine, GmcLayout, PcLayout, SlotLine
from rules.sixten import gift_use
from rules.sixten.sheet import Gmc, Pc, Sheet
from rules.wording import counted


def track_of(gauge: Gauge) -> TrackLine:
    left, most = (gauge.bar.now, gauge.bar.most) if gauge.bar else (None, None)
    threshold = gauge.threshold
    return TrackLine(threshold.value, threshold.label, gauge.word, left, most, gauge.exact)


def tracks(card: Card) -> list[TrackLine]:
    gauges = [Gauge(threshold, track.health, track, exact=True) for threshold, track in card.tracks]
    return list(map(track_of, gauges or [card.gauge]))


def parts(layout: PcLayout | GmcLayout) -> Iterator[SheetPart]:
    sheet = layout.sheet
    if isinstance(layout, PcLayout):
        yield from _of_pc(layout)
    else:
        assert isinstance(sheet, Gmc)
        yield SheetPart("Traits", [SheetEntry(*trait) for trait in layout.traits])
        flaws = filter(None, [*map(str, sheet.flaws), sheet.situational_flaw])
        yield SheetPart("Flaws", list(map(SheetEntry, flaws)))
    yield from map(_slots, layout.slots)
    yield SheetPart("Gear", list(_gear(sheet)))
    yield SheetPart("Conditions", list(map(_condition, layout.conditions)))


def _of_pc(layout: PcLayout) -> Iterator[SheetPart]:
    for stat, rating, skills in layout.stats:
        lines = [
            SheetEntry(
                line.skill.label,
                line.rating,
                " · ".join(filter(None, (str(line.pool.base.dice), line.notes))),
            )
            for line in skills
        ]
        yield SheetPart(stat.label, [SheetEntry(stat.label, rating), *lines])
    gifts = [each.gift for each in layout.gifts]
    yield SheetPart("Gifts", [SheetEntry(it.label, text=gift_use.in_words(it)) for it in gifts])
    herbs = [SheetEntry(each.herb.label, each.doses) for each in layout.herbs]
    meals = [SheetEntry("Thin meals", layout.meals)] if layout.meals else []
    yield SheetPart("Herbs and food", herbs + meals)
    able = layout.able
    yield SheetPart(
        "Without a roll",
        [
            SheetEntry("Carry", text=f"{able.carry} lb"),
            SheetEntry("Lift", text=f"{able.lift} lb"),
            SheetEntry("Move", text=f"{able.move} yd"),
            SheetEntry("Sprint", text=f"{able.sprint} yd"),
        ],
    )


def _slots(line: SlotLine) -> SheetPart:
    filled = [SheetEntry(name, text=slot.reason) for name, slot in line.entries]
    still_open = [SheetEntry(counted(line.open, "open slot"))] if line.open else []
    return SheetPart(line.title, filled + still_open)


def _gear(sheet: Sheet) -> Iterator[SheetEntry]:
    yield SheetEntry("Weapon", text=sheet.gear.weapon_label)
    if sheet.gear.missiles:
        yield SheetEntry("Throwing weapons", sheet.gear.missiles)
    yield SheetEntry("Armor", sheet.gear.armor)
    if isinstance(sheet, Pc):
        yield SheetEntry("Shells", sheet.shells)
        yield from (SheetEntry(str(item)) for item in sheet.items)


def _condition(line: ConditionLine) -> SheetEntry:
    condition = line.condition
    said = (condition.term, condition.effect, condition.terms.text)
    return SheetEntry(condition.terms.name, text=". ".join(filter(None, said)))
