from collections.abc import Iterator, Mapping
from importlib.resources import files

from msgspec import UNSET

from campaigns.history.transaction import CampaignTransaction
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.game import GameSheets, RangedNumber
from characters.models import Character
from characters.sheet_parts import SheetPart, TrackLine
from characters.sixten import arrivals, csv_format, sheet_parts, sheets
from characters.sixten.cards import Card
from characters.sixten.renaming import follow_rename
from characters.sixten.rulebook import options_of, rulebook_of
from rules.sixten import advancement, arriving, consequences, gmcs, pouch
from rules.sixten.conditions import ConditionKind
from rules.sixten.house import checking
from rules.sixten.moods import Mood
from rules.sixten.sheet import MAX_ARMOR, MAX_MISSILES, Gmc, Pc, Sheet, Slot
from rules.sixten.skills import MAX_SKILL, MAX_SLOTS, MAX_STAT, Skill, Stat
from rules.sixten.slots import relinked
from rules.sixten.thresholds import Threshold

MAX_THRESHOLD_IN_A_FILE = 999
MAX_COUNT_IN_A_FILE = 10**9


class SixTenSheets(GameSheets[Sheet]):
    sheet_type = Sheet
    columns = csv_format.COLUMNS
    required = csv_format.REQUIRED

    @property
    def session_xp(self) -> int:
        return options_of(self.campaign).session_xp

    def card(self, character: Character, reader: Viewpoint) -> Card:
        return Card.of(character, reader)

    def summary(self, sheet: Sheet) -> str:
        return sheets.summary(sheet)

    def kit(self, sheet: Sheet) -> str:
        return sheets.kit(sheet)

    def stat_line(self, sheet: Sheet) -> str:
        return sheets.stat_line(sheet)

    def in_full(self, sheet: Sheet) -> list[str]:
        assert isinstance(sheet, Pc)
        thresholds = [f"{sheet.thresholds[each].most} {each.short}" for each in Threshold]
        gifts = [gift.label for gift in sheet.gifts]
        conditions = [condition.terms.name for condition in sheet.conditions]
        items = [str(item) for item in sheet.items]
        herbs = [f"{herb.label} × {doses}" for herb, doses in pouch.held(sheet).items()]
        return [
            " · ".join(f"{each.label} {sheet.stats[each]}" for each in Stat),
            " · ".join(f"{each.label} {sheet.skills[each]}" for each in Skill),
            " · ".join([*thresholds, self.kit(sheet)]),
            ", ".join(map(str, sheet.categories)),
            ", ".join(gifts + conditions),
            ", ".join(items + herbs),
            f"{sheet.xp} XP · {sheet.shells} shells",
            *arrivals.remarks(sheet, rulebook_of(self.campaign)),
        ]

    def tracks(self, card: Card) -> list[TrackLine]:
        return sheet_parts.tracks(card)

    def marks(self, card: Card) -> list[str]:
        return [*([] if card.mood is Mood.BOLD else [card.mood.label]), *card.conditions]

    def mark_classes(self, card: Card) -> dict[str, str]:
        return {card.mood.label: f"mood {card.mood}"}

    def parts(self, seat: Seat, sheet: Sheet) -> list[SheetPart]:
        layout = sheets.layout(sheet, Viewpoint(self.campaign, seat.is_gm), seat)
        return [part for part in sheet_parts.parts(layout) if part.entries]

    def xp_buys(self, sheet: Sheet) -> str:
        assert isinstance(sheet, Pc)
        options = options_of(self.campaign)
        for what, purchases in (
            ("a Stat", map(advancement.RaiseStat, Stat)),
            ("a Skill", map(advancement.RaiseSkill, Skill)),
            ("a threshold", map(advancement.RaiseThreshold, Threshold)),
        ):
            if not all(advancement.why_not_buy(sheet, each, options) for each in purchases):
                return f"Enough to raise {what}"
        return ""

    def read_row(
        self, seat: Seat, row: Mapping[str, str], had: Mapping[str, str]
    ) -> tuple[str, Sheet]:
        form = csv_format.form_for(seat, csv_format.merged(row, had))
        return form.cleaned_data["name"], form.sheet()

    def cells(self, sheet: Sheet) -> dict[str, str]:
        return csv_format.cells(sheet)

    def portable(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, Gmc)
        viewpoint = Viewpoint(self.campaign, is_gm=True)
        slots = {
            skill: tuple(map(Slot, sheets.slot_names(sheet, skill, viewpoint)))
            for skill in MAX_SLOTS
        }
        return gmcs.fresh_copy(sheet).but(slots=slots, ratings=sheet.ratings)

    def restatted(self, sheet: Sheet, figures: Sheet) -> Sheet:
        return gmcs.restatted(sheet, figures)

    def with_fate(self, sheet: Sheet, fate: str) -> Sheet:
        return consequences.with_fate(sheet, ConditionKind(fate))

    def extra_like(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, Gmc)
        return gmcs.fresh_copy(sheet)

    def stock(self) -> dict[str, tuple[str, Sheet]]:
        def described(sheet: Gmc) -> str:
            gear = sheet.gear
            kit = f"armor {gear.armor}" if gear.armor else gear.weapon_label.lower()
            return f"Traits {sheet.stats[Stat.ACTION]}, {sheet.hp.most} HP, {kit}"

        return {key: (described(each), each) for key, each in gmcs.STOCK.items()}

    def library_csv(self) -> str:
        return files(__package__).joinpath("library.csv").read_text("utf-8")

    @staticmethod
    def is_tally(path: tuple[str, ...]) -> bool:
        return path[:1] == ("thresholds",) and path[-1] == "now"

    def with_alias_revealed(self, sheet: Sheet, alias: str, character_id: int) -> Sheet:
        return relinked(sheet, alias, character_id) if isinstance(sheet, Pc) else sheet

    def before_rename(
        self, transaction: CampaignTransaction, character: Character, name: str
    ) -> None:
        follow_rename(transaction, character, name)

    def unlinked(self, sheet: Sheet) -> Sheet:
        """Slots keep their text, but lose their links to characters and notes."""
        slots = {
            skill: tuple(slot.but(character=None, note=UNSET) for slot in own)
            for skill, own in sheet.slots.items()
        }
        if isinstance(sheet, Pc):  # a file must not tell which doses are False
            sheet = sheet.but(mistaken=0)
        return sheet.but(slots=slots)

    def check_brought(self, state: object) -> None:
        arriving.check_entries(state)

    def check_house_rules(self) -> None:
        checking.check_house(rulebook_of(self.campaign).house)

    def adopted(self, sheet: Sheet) -> Sheet:
        return arriving.adopted(sheet, rulebook_of(self.campaign))

    def ranged_numbers(self, sheet: Sheet) -> Iterator[RangedNumber]:
        if not isinstance(sheet, Pc):
            return
        for stat, rating in sheet.stats.items():
            yield RangedNumber(stat, rating, 1, MAX_STAT)
        for skill, rating in sheet.skills.items():
            yield RangedNumber(skill, rating, 1, MAX_SKILL)
        for herb, doses in pouch.held(sheet).items():
            yield RangedNumber(herb.label, doses, 0, MAX_COUNT_IN_A_FILE)
        for threshold, track in sheet.thresholds.items():
            yield RangedNumber(threshold, track.most, 1, MAX_THRESHOLD_IN_A_FILE)
            yield RangedNumber(threshold, track.now, 0, track.most)
        yield RangedNumber("armor", sheet.gear.armor, 0, MAX_ARMOR)
        yield RangedNumber("missiles", sheet.gear.missiles, 0, MAX_MISSILES)
        for name in ("load", "meals", "mistaken"):
            yield RangedNumber(name, getattr(sheet, name), 0, MAX_COUNT_IN_A_FILE)

    def lay_out(self, sheet: Sheet) -> object:
        return sheets.layout(sheet, Viewpoint(self.campaign, is_gm=True))
