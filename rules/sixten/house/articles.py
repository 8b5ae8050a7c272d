"""The reference as it stands in one campaign. Profiles are secret, and are never in it."""

from collections.abc import Iterator, Sequence

from rules.articles import CAMPAIGNS_MARK, Article, Paragraph
from rules.sixten.herbs import AnyHerb, Herb, HouseHerb, Terrain, found_in
from rules.sixten.house import describing
from rules.sixten.house.kinds import AnyEntry
from rules.sixten.house.option_words import OPTIONS
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import HouseEntries, Rulebook

MARK = CAMPAIGNS_MARK
FACES = range(1, 7)


def with_house_rules(book: Sequence[Article], rulebook: Rulebook) -> list[Article]:
    """New articles come last. Sort by section to put them beside the book's."""
    house = rulebook.house
    chart = herb_chart(house)
    notes = {f"herb-{herb}": _herb_note(herb, chart) for herb in Herb}
    articles = []
    for article in book:
        paragraphs = (*article.paragraphs, *_settings(article.slug, rulebook.options))
        note = notes.get(article.slug, article.note)
        articles.append(article.but(paragraphs=paragraphs, note=note))
    return [*articles, *_own(house), *([_charts(chart)] if house.herbs else [])]


def _settings(slug: str, options: Options) -> Iterator[Paragraph]:
    for option in OPTIONS:
        if option.article == slug:
            lead = (
                "Option, as usual" if option.is_usual(options) else "Option, in place of the above"
            )
            yield Paragraph(f"{lead}: {option.chosen(options).rule}", MARK)


def _own(house: HouseEntries) -> Iterator[Article]:
    for gift in house.gifts:
        yield _article("Gifts", "gift", gift, describing.note(gift))
    for herb in house.herbs:
        yield _article("Herbs", "herb", herb, describing.note(herb))
    for category in house.categories:
        yield _article("Skills", "category", category, f"A category of {category.skill.label}")
    for condition in house.conditions:
        note = f"A condition · {describing.note(condition)}"
        yield _article("Characters", "condition", condition, note)


def _article(section: str, noun: str, entry: AnyEntry, note: str) -> Article:
    texts = [*entry.text.splitlines(), " ".join(describing.rules(entry))]
    first, *rest = list(filter(None, texts)) or [""]
    paragraphs = (Paragraph(first, MARK), *map(Paragraph, rest))
    slug = f"{noun}-{entry.id}"
    return Article(section, slug, entry.name, paragraphs, note, keywords=("house",))


Chart = dict[tuple[Terrain, int], AnyHerb]


def herb_chart(house: HouseEntries) -> Chart:
    return {
        (terrain, face): found_in(terrain, face, house.herbs)
        for terrain in Terrain
        for face in FACES
    }


def _herb_note(herb: Herb, chart: Chart) -> str:
    terrain = herb.lore.terrain
    return describing.on_chart(terrain.label, (f for f in FACES if chart[terrain, f] == herb))


def _charts(chart: Chart) -> Article:
    def name(herb: AnyHerb) -> str:
        return f"{herb.label} ★" if isinstance(herb, HouseHerb) else herb.label

    rows = [(str(face), *(name(chart[terrain, face]) for terrain in Terrain)) for face in FACES]
    table = (("d6", *(terrain.label for terrain in Terrain)), *rows)
    key = Paragraph("A star marks one of this campaign’s own.", MARK)
    return Article("Herbs", "charts-of-herbs", "Herb charts", (key,), table=table)
