"""Fills a campaign with what years of play leave behind, far faster than playing them would."""

from itertools import cycle, islice

from archives.pg_analyze import refresh_statistics
from campaigns.database.fields import to_json
from campaigns.models import Campaign, Game, LogEntry
from campaigns.search_text import fold
from characters.events import CharacterEdited
from characters.models import Character, LedgerLine
from encounters.models import Encounter
from encounters.sixten.models import Round
from encounters.sixten.stored import RoundState
from notes.models import Audience, Link, Note, Part
from play.sixten.models import SkillRoll
from play.step.models import StepRoll
from rules.sixten.profiles import Profile
from scenes.game import scenes_of
from scenes.models import Appearance, GameSession, MaskPeriod, Scene, Status
from scenes.sixten.events import SixTenSceneEnded, SixTenSceneStarted

SCENES, CHARACTERS, NOTES, ENTRIES = 100, 100, 200, 5000  # of a usual campaign
PLAYED = 0.8  # of the scenes. The rest are planned, with their profiles dealt
IN_A_SESSION = 5
LINES = ENTRIES // round(SCENES * PLAYED)  # of the log, in each played scene
PROSE = "The salt road runs from the pans to the city, and every toll on it is disputed. " * 12


def fill(table, size, party, villain):
    """`size` is how many times the usual campaign. The villain is in every tenth scene.

    The game session that comes next is left empty.
    """
    campaign = table.campaign
    first = Campaign.objects.get(pk=campaign.pk).revision + 1
    gmcs = Character.objects.bulk_create(
        Character(campaign=campaign, name=f"Local {n}", is_gmc=True, met=True, sheet=villain.sheet)
        for n in range(round(CHARACTERS * size) - len(party) - 1)
    )
    played, planned = _scenes(campaign, size, first)
    _casts(played + planned, party, villain, gmcs)
    _log(campaign, played, party)
    _play(played, party)
    _notes(campaign, size, played + planned, gmcs)
    Character.objects.filter(campaign=campaign).update(met=True)
    Campaign.objects.filter(pk=campaign.pk).update(revision=played[-1].ended + 1)
    refresh_statistics()


def _scenes(campaign, size, first):
    over = round(SCENES * size * PLAYED)
    scenes = []
    for place in range(round(SCENES * size) + IN_A_SESSION):
        started = first + place * LINES if place < over else None
        if place % IN_A_SESSION == 0:
            session = GameSession.objects.create(
                campaign=campaign,
                number=place // IN_A_SESSION + 1,
                started=started,
                ended=started and started + IN_A_SESSION * LINES - 1,
            )
        if not over <= place < over + IN_A_SESSION:
            scenes.append(
                Scene(
                    campaign=campaign,
                    session=session,
                    title=f"Stage {place}",
                    position=place,
                    status=Status.PLAYED if started else Status.PLANNED,
                    started=started,
                    ended=started and started + LINES - 1,
                )
            )
    Scene.objects.bulk_create(scenes)
    return scenes[:over], scenes[over:]


def _casts(scenes, party, villain, gmcs):
    rows, others, profiles, last = [], cycle(gmcs), cycle(Profile), {}
    game = scenes_of(scenes[0].campaign)
    for place, scene in enumerate(scenes):
        cast, taken = [*party, *islice(others, 4), *[villain] * (place % 10 == 0)], []
        for character in cast:
            plan = game.plan_type()
            if character.is_gmc and scene.campaign.game == Game.SIXTEN:
                profile = next(it for it in profiles if it not in (*taken, last.get(character)))
                last[character] = profile
                taken.append(profile)
                plan = plan.but(profile=profile)
            rows.append(
                Appearance(
                    scene=scene,
                    character=character,
                    entered=scene.started,
                    alias="A stranger" if place % 20 == 7 and character == cast[-1] else "",
                    plan=plan,
                    visit=game.visit_type(),
                )
            )
    Appearance.objects.bulk_create(rows)
    MaskPeriod.objects.bulk_create(
        MaskPeriod(
            campaign=each.scene.campaign,
            character=each.character,
            scene=each.scene,
            start=each.entered,
            end=each.scene.ended,
            alias=each.alias,
        )
        for each in rows
        if each.alias and each.entered
    )


def _log(campaign, played, party):
    def entries(scene):
        edits = (CharacterEdited(pc.pk, ("armor",)) for pc in islice(cycle(party), LINES - 2))
        records = [SixTenSceneStarted(scene.pk, ()), *edits, SixTenSceneEnded(scene.pk, ())]
        for revision, record in enumerate(records, scene.started):
            yield LogEntry(
                campaign=campaign, revision=revision, kind=record.kind, data=to_json(record)
            )

    LogEntry.objects.bulk_create(entry for scene in played for entry in entries(scene))


def _play(played, party):
    """Each scene has had a fight, each PC a roll like her latest, and each game session its XP."""
    fights = Encounter.objects.bulk_create(Encounter(scene=scene, ended=True) for scene in played)
    if played[0].campaign.game == Game.SIXTEN:
        Round.objects.bulk_create(
            Round(
                encounter=fight,
                number=n,
                begun=fight.scene.started,
                closed=n < 3,
                count=RoundState(),
            )
            for fight in fights
            for n in (1, 2, 3)
        )
    for model in (SkillRoll, StepRoll):
        for values in model.objects.values()[:1]:
            model.objects.bulk_create(
                model(**values | {"id": None, "character_id": pc.pk})
                for _ in played
                for pc in party
            )
    LedgerLine.objects.bulk_create(
        LedgerLine(character=pc, xp=1, reason="A game session")
        for _ in played[::IN_A_SESSION]
        for pc in party
    )


def _notes(campaign, size, scenes, gmcs):
    about = [{"kind": "scene", "subject": each.pk, "part": Part.NOTES} for each in scenes]
    titled = [
        {
            "title": f"Place {n}",
            "tags": [("place", "lore", "faction")[n % 3]],
            "audience": (Audience.GM, Audience.EVERYONE)[n % 2],
        }
        for n in range(round(NOTES * size))
    ]
    pairs, folded = list(zip(about + titled, cycle(gmcs))), fold(PROSE)
    notes = Note.objects.bulk_create(
        Note(campaign=campaign, text=f"[[{gmc}]] {PROSE}", gist=PROSE[:160], folded=folded, **more)
        for more, gmc in pairs
    )
    Link.objects.bulk_create(
        Link(note=note, name=fold(gmc.name), spelling=gmc.name, kind="character", target=gmc.pk)
        for note, (_, gmc) in zip(notes, pairs, strict=True)
    )
