"""What a PC carries of herbs and food."""

from rules.errors import RuleError
from rules.sixten.herbs import FOOD, AnyHerb, Herb, HerbStock, HouseHerb
from rules.sixten.sheet import Pc, Sheet
from rules.wording import counted


def held(sheet: Pc) -> dict[AnyHerb, int]:
    """The doses of each herb as the player knows them: the book's in its order, then the rest."""
    doses: dict[AnyHerb, int] = {herb: sheet.herbs[herb] for herb in Herb if herb in sheet.herbs}
    return doses | {stock.herb: stock.doses for stock in sheet.house_herbs}


def house_herbs(sheet: Sheet) -> list[HouseHerb]:
    """Those in the pouch, which work even after they have left the house rules."""
    return [stock.herb for stock in sheet.house_herbs] if isinstance(sheet, Pc) else []


def doses_of(sheet: Pc, herb: AnyHerb) -> int:
    return sum(doses for each, doses in held(sheet).items() if each.value == herb.value)


def with_doses(sheet: Pc, herb: AnyHerb, number: int, mistaken: bool = False) -> Pc:
    """With `mistaken`, these doses of Strong Intoxicant are really False."""
    left = doses_of(sheet, herb) + number
    if left < 0:
        raise RuleError(f"There is no {herb.label} left.")
    if not isinstance(herb, Herb):
        stocks = {stock.herb.id: stock for stock in sheet.house_herbs}
        stocks[herb.id] = HerbStock(herb, left)
        return sheet.but(house_herbs=tuple(stock for stock in stocks.values() if stock.doses))
    herbs = {each: doses for each, doses in (sheet.herbs | {herb: left}).items() if doses}
    false_doses = sheet.mistaken + number if mistaken else sheet.mistaken
    return sheet.but(herbs=herbs, mistaken=min(false_doses, herbs.get(Herb.STRONG_INTOXICANT, 0)))


def next_is_mistaken(sheet: Pc, herb: AnyHerb) -> bool:
    """Of doses that look alike, the false ones come to hand first."""
    return herb is Herb.STRONG_INTOXICANT and sheet.mistaken > 0


def identified(sheet: Pc) -> Pc:
    sorted_out = with_doses(sheet, Herb.STRONG_INTOXICANT, -sheet.mistaken, mistaken=True)
    return with_doses(sorted_out, Herb.FALSE_INTOXICANT, sheet.mistaken)


def meals(sheet: Pc) -> int:
    return sheet.meals + sum(sheet.herbs.get(herb, 0) for herb in FOOD)


def with_meals(sheet: Pc, number: int) -> Pc:
    """Other food is eaten before the herbs."""
    if meals(sheet) + number < 0:
        raise RuleError(f"There is food for only {counted(meals(sheet), 'meal')}.", "number")
    short = max(0, -(sheet.meals + number))
    sheet = sheet.but(meals=max(0, sheet.meals + number))
    for herb in FOOD:
        eaten = min(short, doses_of(sheet, herb))
        sheet = with_doses(sheet, herb, -eaten)
        short -= eaten
    return sheet
