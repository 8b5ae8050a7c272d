"""The Skill point that a collision earns, however late its disaster is named."""

from campaigns.history.transaction import CampaignTransaction
from characters.models import Character
from characters.sixten.rulebook import options_of
from rules.sixten import growth
from rules.sixten.sheet import Pc
from rules.sixten.skills import Skill
from scenes.models import Appearance


def next_appearance(character: Character, since: int) -> Appearance | None:
    """The first scene that the PC has entered after that revision."""
    later = Appearance.objects.filter(character=character, entered__gt=since)
    return later.order_by("entered").first()


def learn_next_scene(transaction: CampaignTransaction, character: Character, skill: Skill) -> bool:
    sheet = _sheet(character)
    learning = sheet.learning(skill, options_of(transaction.campaign))
    transaction.update(character, sheet=learning)
    return learning != sheet


def learn_now(
    transaction: CampaignTransaction, character: Character, skill: Skill, due_at: Appearance
) -> bool:
    """The point was due as that scene started, so it comes unless another came then."""
    sheet = _sheet(character)
    visit = due_at.sixten_visit
    if skill in visit.gained:
        return False
    raised, gained = growth.learned(sheet.but(lessons=(skill,)), options_of(transaction.campaign))
    transaction.update(character, sheet=raised.but(lessons=sheet.lessons))
    transaction.update(due_at, visit=visit.but(gained=visit.gained + gained))
    return bool(gained)


def _sheet(character: Character) -> Pc:
    sheet = character.sixten
    assert isinstance(sheet, Pc)
    return sheet
