"""What an Emetic takes away."""

from rules.sixten.sheet import Sheet


def purged(sheet: Sheet) -> Sheet:
    """Without any herb's conditions, and in the moods that it would be in but for the herbs."""
    for condition in reversed(sheet.conditions):
        if condition.mood and sheet.mood is condition.mood.to:
            sheet = sheet.but(mood=condition.mood.was or sheet.mood)
        if condition.next_mood and sheet.next_mood is condition.next_mood.to:
            sheet = sheet.but(next_mood=condition.next_mood.was)
    return sheet.without(lambda condition: condition.terms.herbal)
