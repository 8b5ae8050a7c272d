from play.sixten.models import SkillRoll
from play.step.models import StepRoll
from tests.step.table import StepTable

NAMES = ("Ash", "Bree", "Cole", "Dara", "Eben", "Fen")


def test_the_gm_sees_every_answer_to_a_call_on_the_whole_party(either):
    party = [either.pc(name, either.ana).pk for name in NAMES]
    either.scene("Market", start=True)
    if isinstance(either, StepTable):
        either.gm.does("call_task", who=party, kind="task", trait="Notice")
        for roll in StepRoll.objects.all():
            either.gm.does("roll_attempt", roll)
    else:
        either.gm.does("call", who=party, task="notice")
        either.gm.does("roll_for_all", seen=[each.pk for each in SkillRoll.objects.all()])

    page = either.gm.get("play").content.decode()

    rolls, _, _ = page.partition('id="rolls"')[2].partition("</ol>")
    assert [name for name in NAMES if name in rolls] == list(NAMES)
