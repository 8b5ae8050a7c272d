"""A state machine disguises, hides, recasts and undoes, and reads all that the table can fetch."""

import re
from itertools import count, product
from random import Random
from string import ascii_lowercase

import pytest

from campaigns.history import log
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters import actions as characters
from characters.models import Character
from encounters.models import Encounter
from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore
from encounters.step.actions import state_of
from encounters.step.models import StepCombat
from notes.models import Note
from people.models import Relation
from scenes.models import MASKED, Appearance, GameSession, Scene
from tests.encounters.test_any_evening import EVENINGS
from tests.notes.test_secret_word import unpacked
from tests.page_ids import character_ids_in
from tests.step.table import StepTable
from tests.tally import Tally
from tests.test_site import routes

STEPS = 80
TRUE_NAME = re.compile(r"zorblat[a-z]{2}", re.IGNORECASE)
SOUGHT = "zorb"


class Masquerade:
    """Every GMC comes in under an alias or hidden. Only the GM's own choice makes a name public."""

    def __init__(self, table, luck):
        self.table = table
        self.gm = table.gm
        self.luck = luck
        self.tally = Tally()
        self.names = (f"Zorblat{a}{b}" for a, b in product(ascii_lowercase, repeat=2))
        self.numbers = count(1)
        self.disguised = {}  # each GMC, with the log entry that gave the first alias
        self.lurkers = []  # those who have no alias, and are hidden wherever they are cast
        self.public = set()
        self.told = {}
        self.closed = set()  # routes that a person cannot read
        self.read = set()
        self.ash = table.pc("Ash", table.ana)
        self.bree = table.pc("Bree", table.ben)
        self.rumours = table.note("Rumours", audience="everyone")
        for _ in range(3):
            self.add_scene()
        for _ in range(2):
            self.disguise_in_one_of_two()
        self.bring_in_a_lurker()

    def act(self, name, /, *rows, **data):
        if None in rows:
            return False
        before = Campaign.objects.get().revision
        assert self.gm.post(name, *rows, **data).status_code in (200, 204, 404, 409, 422)
        went_through = Campaign.objects.get().revision != before
        self.tally.count(name, went_through)
        if went_through:
            print(name, *rows, data)  # pytest shows it on a failure
        return went_through

    def any(self, rows):
        rows = list(rows)
        return self.luck.choice(rows) if rows else None

    def scene(self, *statuses):
        return self.any(Scene.objects.filter(status__in=statuses))

    def appearance(self, **where):
        return self.any(Appearance.counting().filter(character__is_gmc=True, **where))

    def alias(self):
        return f"Stranger {next(self.numbers)}"

    def new_gmc(self):
        gmc = self.table.gmc(next(self.names))
        text = f"{Note.objects.get(pk=self.rumours.pk).text} [[{gmc}|somebody]] %%[[{gmc}]]%%"
        self.gm.saves("edit_note", self.rumours, text=text)
        ends = {"from_character": self.ash, "to_character": gmc}
        Relation.objects.create(campaign=gmc.campaign, label="hunts", secret=False, **ends)
        return gmc

    # The moves. Each says whether it went through.

    def add_scene(self):
        return self.act("add_scene", title=f"Scene {next(self.numbers)}")

    def disguise_in_one_of_two(self):
        planned = list(Scene.objects.filter(status="planned"))
        if len(planned) < 2:
            return self.add_scene()
        gmc, scenes = self.new_gmc(), self.luck.sample(planned, 2)
        for scene in scenes:
            self.act("add_to_cast", scene, character=gmc)
        assert self.act("mask", self.table.appearance(scenes[0], gmc), alias=self.alias())
        self.disguised[gmc] = self.table.last_entry
        return True

    def bring_in_disguised(self):
        gmc, scene = self.new_gmc(), self.scene("open") or self.scene("planned")
        if self.act("add_to_cast", scene, character=gmc, alias=self.alias()):
            self.disguised[gmc] = self.table.last_entry
        return True

    def bring_in_a_lurker(self):
        self.lurkers.append(gmc := self.new_gmc())
        scene = self.scene("open") or self.scene("planned")
        return self.act("add_to_cast", scene, character=gmc, hidden="on")

    def recast(self):
        gmc = self.any([*self.disguised, *self.lurkers])
        hidden = "on" if gmc in self.lurkers or self.luck.random() < 0.2 else ""
        return self.act("add_to_cast", self.scene("open", "planned"), character=gmc, hidden=hidden)

    def take_out(self):
        where = self.appearance(scene__status__in=("open", "planned"))
        return self.act("remove_from_cast", where)

    def change_mask(self):
        where = self.appearance(character__in=self.disguised, alias__gt="")
        alias = where and self.luck.choice([where.alias, self.alias()])
        return self.act("mask", where, alias=alias, hidden=self.luck.choice(["", "on"]))

    def add_extras(self):
        scene = self.scene("open") or self.scene("planned")
        lurking = Appearance.everything.filter(character__in=self.lurkers, hidden=True)
        gmc = self.any([*self.disguised, *(each.character for each in lurking)])
        if gmc is None or self.luck.random() < 0.2:
            name = next(self.names)
            return self.act("add_extras", scene, number=1, like="rabble", name=name, hidden="on")
        return self.act("add_extras", scene, number=2, like=gmc)

    def give_a_lurker_an_alias(self):
        where = self.appearance(character__in=self.lurkers, present=True, hidden=True)
        return self.act("mask", where, alias=self.alias(), hidden="on")

    def rename(self):
        gmc = self.any(Character.objects.filter(is_gmc=True, is_extra=False, met=False))
        if gmc is None or gmc.name.split()[0] in self.public:
            return False
        return characters.edit(self.gm.seat, gmc, next(self.names), lambda it: it.sheet, ["name"])

    def duplicate(self):
        gmc = self.any(Character.objects.filter(is_extra=False, alias__gt=""))
        if not self.act("duplicate_character", gmc):
            return False
        self.disguised[Character.objects.latest("pk")] = None
        return True

    def reveal(self):
        """Half of the time it was a slip, and is undone at once."""
        where = self.appearance(present=True)
        by_name = {"name": "on"} if self.luck.random() < 0.5 else {}
        if not self.act("reveal", where, **by_name):
            return False
        self.told.clear()
        name = where.character.name.split()[0]
        if self.luck.random() < 0.5:
            assert self.act("undo", self.table.last_entry)
        elif by_name or not where.alias:
            self.public.add(name)
        return True

    def reorder(self):
        return self.act("move_scene", self.scene("planned"), before=self.scene("planned") or "")

    def copy_or_skip(self):
        if self.luck.random() < 0.6:
            return self.act("duplicate_scene", self.any(Scene.objects.all()))
        scene = self.scene("planned", "skipped")
        return self.act("skip_scene", scene, on="on" if scene and scene.is_planned else "")

    def start_any_scene(self):
        return self.act("move_on", self.scene("planned"))

    def split(self):
        going = [
            self.bree.pk,
            *(each.character_id for each in [self.appearance(present=True)] if each),
        ]
        return self.act("improvise", split="on", going=going)

    def end_scene(self):
        return self.act("end_scene", self.scene("open"))

    def fight(self):
        scene = self.scene("open")
        if not Encounter.running(self.table.campaign).filter(scene=scene).exists():
            self.act("start_encounter", scene, grouping="each", guard="ask")
        if scene is None:
            return False
        if isinstance(self.table, StepTable):
            for how in ("attack", "roll", "round"):
                clash = StepCombat.objects.last()
                self.act("push_combat", clash, seen=clash and state_of(self.table.fight), how=how)
            return True
        current = Round.current(self.table.campaign).first()
        self.act("play_defaults", current)
        if coming := current and RoundStore(Round.objects.get(pk=current.pk)).fight.next_beat:
            self.act("count_on", current, beat=coming[0].set, to_the_end="on")
        return True

    def end_session(self):
        if not self.act("end_session", GameSession.running(self.table.campaign), xp=0):
            return False
        return self.act("share_note", Note.objects.latest("pk"), audience="everyone")

    def undo(self):
        done = self.table.campaign.entries.filter(undoable=True, undone=None).order_by("-pk")
        return self.replay("undo", done[self.luck.choice([0, 0, 0, 1, 2, 5])])

    def redo(self):
        undone = self.table.campaign.entries.filter(undoable=True, undone__isnull=False)
        return self.replay("redo", undone.order_by("undone").last())

    def replay(self, step, entry):
        if not self.act(step, entry):
            return False
        if entry.kind == "Revealed":
            self.told.clear()
        self.check()
        if entry.kind == "Revealed" and step == "redo":
            self.public.add(Character.everything.get(pk=entry.data["character"]).name.split()[0])
        # Undoing an alias that the table never saw takes the disguise back.
        for gmc in [gmc for gmc, first in self.disguised.items() if first == entry]:
            if entry.kind in ("Masked", "CastChanged"):
                del self.disguised[gmc]
            if entry.kind == "Masked":
                self.public.add(Character.everything.get(pk=gmc.pk).name)
        return True

    MOVES = {
        add_scene: 2, disguise_in_one_of_two: 1, bring_in_disguised: 1, bring_in_a_lurker: 1,
        recast: 5, take_out: 3, change_mask: 3, add_extras: 3, reveal: 3, reorder: 2,
        copy_or_skip: 2, start_any_scene: 4, split: 1, end_scene: 1, fight: 4, end_session: 1,
        give_a_lurker_an_alias: 2, rename: 2, duplicate: 1, undo: 7, redo: 3,
    }  # fmt: skip

    def play(self, steps):
        for move in self.luck.choices(list(self.MOVES), list(self.MOVES.values()), k=steps):
            if move(self) and move.__name__ not in ("undo", "redo"):
                self.check()

    def check(self):
        for where, text in self.fetched():
            leaked = {name.title() for name in TRUE_NAME.findall(text)} - self.public
            assert not leaked, where
        masked = {each.character_id for each in Appearance.objects.filter(MASKED, present=True)}
        for page in (self.table.ana.get("play"), self.table.screen.get("screen")):
            assert not masked & character_ids_in(page)
        viewpoint = Viewpoint(Campaign.objects.get(), is_gm=False)
        for line in log.filtered_lines(viewpoint, log.LogFilter(), 1000)[0]:
            assert line.words == self.told.setdefault(line.id, line.words)

    def fetched(self):
        gmcs = Character.everything.filter(is_gmc=True, is_extra=False)
        rows = {
            "character": [self.ash],
            "kind": ["character"],
            "target": gmcs,
            "note": Note.objects.all(),
            "scene": Scene.objects.all()[:1],
            "session": GameSession.objects.all()[:1],
            "task": ["persuade"],
        }
        people = (self.table.ana, self.table.screen)
        for person, (name, kinds) in product(people, routes(game=self.table.campaign.game)):
            if (person, name) in self.closed or not set(kinds) <= set(rows):
                continue
            searches = [{"q": SOUGHT}] if name in ("search", "link_names", "notes") else []
            if name == "web":
                searches = [{"q": SOUGHT, "around": f"c{gmcs.latest('pk').pk}"}]
            values = [[self.ash, *gmcs]] if name == "person" else map(rows.get, kinds)
            for arguments, query in product(product(*values), [{}, *searches]):
                response = person.get(name, *arguments, **query)
                if response.status_code in (403, 405):
                    self.closed.add((person, name))
                    break
                if response.status_code == 200:
                    self.read.add(name)
                yield (name, arguments, query), unpacked(response).decode(errors="replace")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(max(1, EVENINGS // 6)))
def test_no_unrevealed_name_reaches_the_table(either, seed):
    masquerade = Masquerade(either, Random(seed))
    masquerade.play(STEPS)
    assert masquerade.read >= {
        "play", "screen", "log", "search", "link_names", "notes", "note", "character",
        "print_character", "export_notes", "download_character", "characters", "person", "web",
        "relations",
    }  # fmt: skip
    assert masquerade.tally.share_done >= 0.6, masquerade.tally
    assert len(masquerade.tally.done) >= 12, masquerade.tally
