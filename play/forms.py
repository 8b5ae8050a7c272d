from campaigns.forms import IdsField, NameField, NumberField, OnceForm


class PartyForm(OnceForm):
    who = IdsField(error_messages={"required": "Tick at least one PC."})


class AwardForm(PartyForm):
    xp = NumberField(1, 99)
    reason = NameField(required=False)
