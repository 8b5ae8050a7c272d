"""A world with a word of its own in each place that can hold a secret."""

import json
import re
from io import BytesIO

from PIL import Image

from campaigns.history.transaction import write
from campaigns.models import Picture
from maps import actions as maps
from maps.models import Spot
from notes.pictures import access
from notes.pictures.adding import digest_of
from scenes.models import Scene
from tests.loot.cast import give, is_step, prepare
from tests.people.cast import relate
from tests.vaults import area as vaults
from tests.vaults import vault
from tests.world.pages import fresh, page, shown

STEM = "xyzzy"
TABLE = "| d4 | Weather |\n| --- | --- |\n| 1 | Mist, [[Omens]] |\n{}"


def words_in(data):
    """The places whose words are in these bytes."""
    return {each.decode() for each in re.findall(STEM.encode() + rb"([a-z]*)", data.lower())}


class World:
    """What Ana, who plays Ash, may know. `plant` adds all that is kept from that player."""

    def __init__(self, table):
        self.table, self.gm = table, table.gm
        self.gms_words, self.bens_words, self.secret_pictures = set(), set(), []
        memories = {} if is_step(table) else {"memories": ["", ""]}
        self.ash, self.bree = table.pc("Ash", table.ana, **memories), table.pc("Bree", table.ben)
        self.varr = table.gmc("Varr")
        self.view = self.picture(f"{self.word('filename')}.png")
        self.coast = shown(table, "Coast", "place", text=f"Grey. ![[{self.view.name}]]", day=-3)
        self.town = shown(table, "Town", "place", self.coast, "Salt. [[Varr]] #trade", day=-2)
        self.well = shown(table, "Well", "place", self.coast, "Deep.")
        self.guild = shown(table, "Guild", "faction", text="They weigh.")
        self.lore = shown(table, "Lore", text="## Tides\nHigh at noon.")
        self.quest = shown(table, "Quest", "thread", text="- [x] Ask\n- [ ] Go down")
        self.weather = shown(table, "Weather", "table", text=TABLE.format(""))
        self.add_to(self.town, "![[Lore]]\n\n![[Lore#Tides]]")
        maps.set_map(self.gm.seat, self.coast, self.picture("coast.png"))
        self.pin(self.town)
        self.pin(label="A wreck")
        maps.place_party(self.gm.seat, self.coast, Spot(9, 9))
        relate(table, self.varr, "member of", self.guild)
        relate(table, self.ash, "owes", self.varr)
        self.now = table.scene("The ford", self.varr, start=True)
        self.gm.does("set_scene_place", self.now, place=self.town)
        self.gm.does("tie_scene", self.quest, scene=self.now)
        self.gm.does("describe_person", self.varr, role="Weigher")
        self.gm.saves("edit_description", self.varr, public="Tall.")
        self.rope = prepare(table, self.now, "Rope", text="Light.")
        give(table, self.rope, self.ash)
        self.guesses = table.note("Guesses", "[[The Butcher]] [[Omens]]", by=table.ana)

    def word(self, place):
        self.gms_words.add(place)
        return STEM + place

    def picture(self, name, inside="", by=None):
        """It is small enough to be served as it is stored, with the word in its bytes."""
        seat = (by or self.gm).seat
        Image.new("RGB", (64, 48), "teal").save(file := BytesIO(), "JPEG", comment=f"{inside} ")
        with write(seat):
            return Picture.objects.create(
                campaign=self.table.campaign,
                name=name,
                added_by_id=access.owner(seat),
                jpeg=file.getvalue(),
                digest=digest_of(file.getvalue() + name.encode()),
                width=64,
                height=48,
            )

    def secret_picture(self, place):
        picture = self.picture(f"{self.word(f'{place}name')}.png", self.word(f"{place}bytes"))
        self.secret_pictures.append(picture)
        return picture

    def embed(self, place):
        return f"![[{self.secret_picture(place).name}]]"

    def add_to(self, note, text):
        self.gm.saves("edit_note", note, text=f"{fresh(note).text}\n\n{text}")

    def pin(self, target=None, on=None, **more):
        return maps.add_pin(self.gm.seat, on or self.coast, Spot(500, 500), target, **more)

    def plant(self):
        self._in_pages()
        self._in_passages()
        self._in_people()
        self._in_pins_and_relations()
        self._in_scenes_and_loot()
        self._in_other_hands()
        return self

    def plant_what_shows(self):
        """Secrets behind something that a player does see, such as a link's words or an alias."""
        table, gm, word = self.table, self.gm, self.word
        crypt = page(table, "Crypt", text=f"## Door\n{word('section')}\n\n{word('block')} ^key")
        self.add_to(self.town, "![[Crypt]]\n\n![[Crypt#Door]]\n\n![[Crypt#^key]]\n\n[[Crypt]]")
        self.add_to(self.quest, f"Down [[{self.lair.title}/Well]].")
        gm.saves("edit_note", crypt, title=word("renamed"))
        self.pin(self.lair, label="A cave")
        earlier = fresh(self.well).text
        self.add_to(self.well, f"{word('earlier')} {self.embed('earlier')}")
        gm.saves("edit_note", self.well, text=earlier)
        facts = [["Smell", f"Damp %%{word('knownproperty')}%% [[Crypt]]", True]]
        gm.saves("edit_note", self.guild, properties=json.dumps(facts))
        front = f"---\nkind: person\nsubtitle: Ferrier %%{word('subtitle')}%%\n---\nOld."
        vault.imported(gm, {"Odo.md": front}, name="Ferry")
        gm.does("share_note", vault.note("Odo"), audience="everyone")
        self.pin(vault.note("Odo"))
        gm.does("add_to_cast", self.now, character=self.masked, alias="Stranger")
        text = f"Cold. %%{word('itemnote')} {self.embed('itemnote')}%% ![[Omens]]"
        item = page(table, word("itemtitle"), "item", self.lair, text, aliases=word("itemalias"))
        give(table, prepare(table, self.now, "Key", note=item))
        letter = shown(table, "Letter", "handout", text=word("unshared") + self.embed("unshared"))
        if not is_step(table):
            remember = f"{table.ana.url('remember', self.ash)}?note={letter.pk}"
            assert table.ana.client.post(remember).status_code < 400
        gm.does("share_note", letter, audience="gm")
        gm.saves("edit_note", letter, title=word("remembered"))
        return self

    def _in_pages(self):
        table, gm, word = self.table, self.gm, self.word
        text = f"{word('closed')} [[Town]] [[Varr]] #{word('closedtag')} {self.embed('closed')}"
        self.lair = page(table, word("parent"), "place", self.coast, text, day=-1)
        gm.does("set_cover", self.lair, picture_id=self.secret_picture("cover"))
        maps.set_map(gm.seat, self.lair, self.secret_picture("map"))
        gm.does("move_note", self.well, parent=self.lair)
        self.cult = page(table, word("faction"), "faction", self.guild, subtitle=word("what"))
        page(table, word("dated"), "event", self.town, day=1)
        page(table, "Omens", "table", text=f"| d4 | Omen |\n|-|-|\n| 1-4 | {word('innertable')} |")
        facts = [[word("propertyname"), f"{word('property')} [[Guild]]", False]]
        aliases = f"{word('alias')}, The Butcher"
        gm.saves("edit_note", self.town, properties=json.dumps(facts), aliases=aliases)
        gone = shown(table, word("binned"), "place", self.town, self.embed("binned"), day=-1)
        gm.does("delete_note", gone)

    def _in_passages(self):
        word = self.word
        self.add_to(
            self.town,
            f"> [!secret] {word('callouttitle')}\n> {word('callout')} [[Guild]] [[Ash]] 2d6\n"
            f"> #{word('tag')} {self.embed('callout')}\n> ![[Quest]]\n\n"
            f"%%{word('comment')} {self.embed('comment')}%%",
        )
        self.add_to(self.lore, f"%%{word('embedded')}\n\n## {word('heading')}\nLow. ^ebb\n%%")
        self.add_to(self.quest, f"> [!secret]\n> - [ ] {word('task')}\n> - [x] {word('task')}")
        row = f"%%| 2-4 | {word('row')} |%%"
        self.gm.saves("edit_note", self.weather, text=TABLE.format(row))

    def _in_people(self):
        gm, word = self.gm, self.word
        gm.does("describe_person", self.varr, role="Weigher", wants=word("want"))
        public = f"Tall. %%{word('description')} {self.embed('description')} [[Town]]%%"
        gm.saves("edit_description", self.varr, public=public)
        self.unmet, self.masked = (self.table.gmc(word(each)) for each in ("unmet", "masked"))
        for who, gmc in (("unmet", self.unmet), ("masked", self.masked)):
            gm.does("describe_person", gmc, role=word(f"{who}role"), wants=word(f"{who}want"))
            public = f"{word(f'{who}text')} {self.embed(who)} [[Town]] [[Varr]]"
            gm.saves("edit_description", gmc, public=public)
            gm.does("set_portrait", gmc, picture_id=self.secret_picture(f"{who}face"))
        self.spy = page(self.table, word("person"), "person", self.town)
        gm.does("set_cover", self.spy, picture_id=self.secret_picture("personface"))

    def _in_pins_and_relations(self):
        table, word = self.table, self.word
        self.pin(label=word("pin"), secret=True)
        self.pin(self.guild, label=word("pintoknown"), secret=True)
        for target in (self.lair, self.unmet, self.masked):
            self.pin(target)
        self.pin(self.varr, on=self.lair, label=word("pinonsecretmap"))
        maps.place_party(self.gm.seat, self.lair, Spot(9, 9), word("group"))
        relate(table, self.varr, word("relation"), self.ash, secret=True)
        relate(table, self.bree, word("member"), self.guild, secret=True)
        relate(table, self.varr, word("dweller"), self.town, secret=True)
        for end in (self.cult, self.lair, self.unmet, self.masked, self.spy):
            relate(table, self.varr, word("toend"), end)
        for end in (self.guild, self.town):
            relate(table, self.unmet, word("fromend"), end)

    def _in_scenes_and_loot(self):
        table, gm, word = self.table, self.gm, self.word
        self.coming = table.scene(word("scene"), self.unmet, self.varr)
        gm.does("set_scene_place", self.coming, place=self.town)
        gm.does("add_picture", self.coming, picture_id=self.secret_picture("scene"))
        Scene.objects.filter(pk=self.coming.pk).update(dated=60)
        gm.does("tie_scene", self.quest, scene=self.coming)
        gm.does("tie_scene", page(table, word("thread"), "thread"), scene=self.now)
        for home in (self.now, self.town):
            loot = prepare(table, home, word("loot"), text=word("loottext"))
        gm.does("set_loot_picture", loot, picture_id=self.secret_picture("loot"))
        text = f"Light. %%{word('given')} {self.embed('given')}%%"
        gm.saves("edit_loot", self.rope, text=text)
        text = f"{word('othersloot')} {self.embed('othersloot')}"
        self.bens_loot = prepare(table, self.now, "Lamp", text=text)

    def _in_other_hands(self):
        table, word = self.table, self.word
        files = {f"{word('imported')}.md": f"[[Town]] [[{word('deadlink')}]]"}
        vault.imported(self.gm, files | {f"{word('report')}.mp3": b"ID3"}, name=word("vault"))
        self.upload = vaults.staged(table, {f"{word('upload')}/A.md": ""})
        dream = page(table, word("chosen"), "handout", self.town, self.embed("chosen"))
        self.gm.does("share_note", dream, audience="chosen", readers=[table.ben.seat.pk])
        self.bens_words = {"diary", "diarytext", "diaryname", "diarybytes"}
        sketch = self.picture(f"{STEM}diaryname.png", f"{STEM}diarybytes", by=table.ben)
        self.secret_pictures.append(sketch)
        text = f"{STEM}diarytext [[Town]] [[Varr]] ![[{sketch.name}]]"
        self.diary = page(table, f"{STEM}diary", "event", self.town, text, by=table.ben, day=-1)


def whole_world(table):
    world = World(table).plant().plant_what_shows()
    give(table, world.bens_loot, world.bree)
    return world
