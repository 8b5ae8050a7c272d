"""Whether a text holds what someone typed, in any form of each word and from any keyboard."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

MAX_WORDS = 12

_APOSTROPHES = re.compile("['’‘‛ʼʻ`´′＇]")
_WORD = re.compile(r"\d+/\d*|[^\W_]+")  # a set, such as 3/8 or 6/-, is one word
_SHORT_PLURAL = re.compile(r"[^aeiouy]{2,}s")  # NPCs or d6s, which the stemmer leaves alone
_SPELLINGS = {"armour": "armor", "manoeuvre": "maneuver", "scep": "skep", "defence": "defense"}
# The forms that no rule of English leads back from.
_IRREGULAR = {
    "bought": "buy",
    "caught": "catch",
    "fell": "fall",
    "fallen": "fall",
    "fled": "flee",
    "fought": "fight",
    "hid": "hide",
    "manoeuvring": "maneuver",
    "ran": "run",
    "rode": "ride",
    "shot": "shoot",
    "slept": "sleep",
    "spent": "spend",
    "swam": "swim",
    "threw": "throw",
    "thrown": "throw",
}
# What a question has besides its subject.
_FILLER = """a an and are can do does for get how i in is it me my of on or rule rules the to what
    when with work works you"""
_FILLERS = frozenset(_FILLER.split())


def _words(text: str) -> list[str]:
    """Without case, accents or punctuation, and in one spelling."""
    # One at a time, since a long run of accents would be slow to sort.
    apart = (unicodedata.normalize("NFKD", each) for each in _APOSTROPHES.sub("", text))
    letters = "".join(apart).casefold()
    letters = "".join(each for each in letters if not unicodedata.combining(each))
    letters = letters.replace("×", " x ").replace("\N{FRACTION SLASH}", "/")
    for british, american in _SPELLINGS.items():
        letters = letters.replace(british, american)
    return _WORD.findall(letters)


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    """A stemmer has state, so threads cannot share one."""
    if _SHORT_PLURAL.fullmatch(word):
        return word[:-1]
    import snowballstemmer  # 3 MB, for every language

    stem: str = snowballstemmer.stemmer("english").stemWord(_IRREGULAR.get(word, word))
    return stem


@lru_cache(maxsize=64)
def _asked(query: str) -> tuple[str, ...]:
    words = [word[:60] for word in _words(query)]
    return tuple([word for word in words if word not in _FILLERS] or words)[:MAX_WORDS]


@lru_cache(maxsize=2_000)
def _index(text: str) -> tuple[str, frozenset[str]]:
    """Its words in a line, and their stems. Two neighbours may be typed as one: "hitpoints"."""
    words = _words(text)
    joined = (first + second for first, second in pairwise(words))
    return " ".join(words), frozenset([*map(_stem, words), *joined])


def holds(text: str, query: str, in_part: bool = True) -> bool:
    """`in_part` lets a piece of a word do, as while the word is still being typed."""
    line, forms = _index(text)
    return all(
        word in forms or _stem(word) in forms or (in_part and word in line)
        for word in _asked(query)
    )


def is_just(text: str, query: str) -> bool:
    """Whether the text has the query's words, and no others."""
    return [*map(_stem, _asked(text))] == [*map(_stem, _asked(query))]
