"""What the database holds has names of its own, which no rename of a class or a file changes."""

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

from campaigns import extensions
from campaigns.history.changes import RowRef
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import SoftDeleteModel
from encounters.sixten.models import RoundSubmission
from encounters.step.models import StepCombat
from play.sixten.models import PendingEffect, SkillRoll
from play.step.models import StepRoll

RELEASED_KINDS = {
    "archives": """TurnedAway""",
    "campaigns": """CoGmChanged Corrected SeatHandedOver SeatRemoved SeatTaken""",
    "characters": """Added Advanced Affected CharacterDeleted CharacterEdited CharacterHanded
        CharacterLent CharacterMade CharacterRestored Removed Rested RosterStocked
        SlotFilled TableChanged ThresholdSet TimePassed WoundsSet XpAwarded XpSpent
        XpTakenBack""",
    "encounters": """Adjusted BattleRolled CombatTurned ConsequenceSettled CountStarted Counted
        DefaultsPlayed EncounterEnded EncounterStarted ExitTaken FacesCorrected
        GapSet GroundChosen Happened Joined Overridden Paused Pulled Readied Recast
        RoundStarted SetsTurned UseChanged""",
    "play": """AllApplied AttemptCalled AttemptDropped Attempted Contested DisasterNamed
        Opposed Proposed RivalPulled RollCalled TaskRead TaskRolled""",
    "scenes": """Attendance CastChanged Dealt Entered ExtrasAdded FateMet Left Masked
        MoodTaken PictureShown Planned Revealed RhapsodyAsked SceneEnded
        ScenePrepared SceneStarted SessionEnded SessionPrepared SideTaken
        SituationSwitched TraitPulled""",
}
RELEASED_TABLES = """accounts_accountlink accounts_strike accounts_user archives_application
    campaigns_campaign campaigns_entry campaigns_pairing campaigns_picture
    campaigns_seat campaigns_seatclaim characters_character characters_draw
    characters_halfmade characters_housetables characters_jotting
    characters_ledgerline encounters_clash encounters_consequence
    encounters_encounter encounters_hand encounters_round notes_link notes_note
    play_attempt play_check play_proposal scenes_absence scenes_appearance
    scenes_gamesession scenes_illustration scenes_scene"""


def own_models():
    djangos = ("auth", "contenttypes", "sessions")
    return [model for model in apps.get_models() if model._meta.app_label not in djangos]


def test_every_released_kind_of_log_event_is_still_read_and_keeps_its_topic():
    for topic, kinds in RELEASED_KINDS.items():
        for kind in kinds.split():
            assert extensions.event_types[kind].topic == topic, kind


def test_every_log_event_has_a_topic():
    assert [kind for kind, event in extensions.event_types.items() if not event.topic] == []


def test_every_model_names_its_table_and_no_released_table_is_lost():
    assert [each for each in own_models() if "db_table" not in each._meta.original_attrs] == []
    assert {each._meta.db_table for each in own_models()} >= set(RELEASED_TABLES.split())


def test_undo_data_calls_a_renamed_model_what_it_always_did():
    labels = {
        RoundSubmission: "encounters.hand",
        StepCombat: "encounters.clash",
        SkillRoll: "play.check",
        PendingEffect: "play.proposal",
        StepRoll: "play.attempt",
    }
    assert {model: RowRef.to(model(pk=1)).model for model in labels} == labels
    undoable = [each for each in own_models() if issubclass(each, SoftDeleteModel)]
    assert len({each.stored_label() for each in undoable}) == len(undoable)


def test_with_no_source_of_disguises_nobody_is_named(table, monkeypatch):
    varr = table.gmc("Varr")
    monkeypatch.setattr(extensions, "masks", extensions.Hooks())
    with pytest.raises(ImproperlyConfigured):
        Viewpoint(table.campaign, is_gm=False).character(varr.pk)
