"""What a dose does, in words. The book's herbs say it in their text."""

from rules.clock import duration
from rules.sixten.herbs import AnyHerb, HouseHerb
from rules.sixten.house.applying import in_words


def herb_in_words(herb: AnyHerb) -> str:
    sentences = [herb.lore.text]
    if isinstance(herb, HouseHerb) and herb.effects:
        sentences.append(f"A dose: {'; '.join(map(in_words, herb.effects))}.")
    if isinstance(herb, HouseHerb) and herb.minutes:
        sentences.append(f"It works for {duration(herb.minutes)}.")
    return " ".join(filter(None, sentences))
