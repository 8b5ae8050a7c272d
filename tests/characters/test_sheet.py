"""What a player and the GM do on a sheet between rolls."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from campaigns import images
from characters import actions
from characters.models import Character, LedgerLine
from characters.sixten.sheet_forms import named
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from tests.rules.rollers import adept, points


@pytest.fixture
def ash(table):
    made = adept(Gift.DELIBERATE_MADNESS, hates=[""]).with_slots(Skill.OBSERVATION, (Slot(),) * 3)
    return actions.create(table.ana.seat, "Ash", made)


def test_xp_is_awarded_spent_once_a_tap_and_taken_back(table, ash):
    table.gm.does("award", who=[ash.pk], xp=2, reason="A game session", key="k")
    assert table.gm.is_refused("award", who=[ash.pk], xp=2, key="k")
    table.ana.does("buy", ash, what="skill:battle", xp=2)
    assert "1 XP now" in table.ana.is_refused("buy", ash, what="skill:battle", xp=2)
    purchase, award = LedgerLine.objects.all()
    assert "has been spent" in table.gm.is_refused("take_back", award)
    table.gm.does("take_back", purchase)
    assert "already" in table.gm.is_refused("take_back", purchase)
    assert table.sheet(ash) == ash.sheet.but(xp=2)
    assert "Battle +1 taken back -1" in table.ana.reads("experience", ash)


def test_a_hate_has_a_reason_may_be_known_and_costs_xp_to_replace(table, ash):
    table.ana.does("fill_slot", ash, skill="hate", text="Varr", reason="The caravan")
    table.ana.does("reveal_hate", ash, text="Varr", known="on")
    assert "Varr The caravan They know" in table.ana.reads("character", ash)
    replace = {"what": "empty:hate", "old": "Varr", "text": "Rats", "replace": "on"}
    assert "costs 1 XP" in table.ana.is_refused("buy", ash, xp=0, **replace)
    table.gm.does("award", who=[ash.pk], xp=1)
    table.ana.does("buy", ash, xp=1, **replace)
    assert table.sheet(ash).slots[Skill.HATE] == (Slot("Rats"),)


def test_a_memory_slot_buys_every_clue_a_hint_or_madness(table, ash):
    table.ana.does("fill_slot", ash, skill="observation", text="The cellar", use="clues")
    table.ana.does("fill_slot", ash, skill="observation", text="Try the ford", use="hint")
    table.ana.does("go_mad", ash, text="That laugh")
    assert "Ash fills a memory slot for every clue here" in table.log()
    assert "Ash fills a memory slot for a hint" in table.log()
    assert "Memories The cellar Try the ford That laugh" in table.ana.reads("character", ash)
    assert table.sheet(ash).mood == "enraged"


def test_days_pass_offer_to_clear_what_has_run_out_and_give_points_to_place(table, ash):
    for name, term in (("Limping", "A day"), ("Cursed", "A week")):
        table.gm.does("add_condition", ash, name=name, minutes=term)
    offered = table.gm.get("downtime", days=2).context["timed"]
    assert [(each.terms.name, ends) for _, each, _, ends, _ in offered] == [
        ("Limping", True),
        ("Cursed", False),
    ]
    table.gm.does("pass_time", who=[ash.pk], days=2, **{f"clear-{ash.pk}": offered[0][2]})
    assert "Cursed 5 days" in table.ana.reads("play")
    for threshold in ("hp", "eq"):
        table.ana.does("place_rest", ash, threshold=threshold)
    assert "no point" in table.ana.is_refused("place_rest", ash, threshold="hp")
    assert points(table.sheet(ash)) == (11, 10, 11)
    table.ana.does("clear_condition", ash, condition=named(table.sheet(ash).conditions[0]))
    assert table.sheet(ash).conditions == ()


def test_items_herbs_and_shells(table, ash):
    table.ana.does("add_item", ash, name="Soft boots", dice="+1d6", scope="Stealth")
    assert "Soft boots +1d6" in table.ana.reads("declare", ash, "stealth")
    table.ana.does("drop_item", ash, item="Soft boots (+1d6 to Stealth)")
    table.ana.does("doses", ash, herb="fever_reducer", number=1)
    assert "fetches" in table.ana.is_refused("doses", ash, herb="fever_reducer", number=-1, price=9)
    table.ana.does("doses", ash, herb="fever_reducer", number=-1, price=3)
    assert "only 3 shells" in table.ana.is_refused("shells", ash, number=4, spend="on")
    assert table.sheet(ash) == ash.sheet.but(shells=3)


def test_a_lent_pc_is_played_for_an_evening_without_its_notes_or_its_xp(table, ash):
    table.ana.does("jot", ash, text="My secret")
    table.gm.does("lend_character", ash, player=table.ben.seat)
    table.ben.does("adjust", ash, threshold="hp", amount=-1)
    assert "Ash goes from 10 to 9 HP · Ben" in table.gm.reads("log")
    assert "My secret" in table.ana.reads("character", ash)
    assert "My secret" not in table.ben.reads("character", ash) + table.gm.reads("character", ash)
    assert table.ben.post("buy", ash, what="skill:battle", xp=0).status_code == 403
    Character.objects.update(lent_until=timezone.now())
    assert table.ben.get("character", ash).status_code == 403


def test_notes_from_two_devices_are_both_kept(table, ash):
    table.ana.does("jot", ash, text="From the phone", base="")
    saved = table.ana.does("jot", ash, text="From the laptop", base="").json()["saved"]
    assert saved.startswith("From the laptop")
    assert saved.endswith("From the phone")
    assert "100,000" in table.ana.is_refused("jot", ash, text="x" * 100_001, base=saved)


def picture(kind, mode="RGB", **options):
    image, file = Image.new("RGB", (60, 60), "blue"), BytesIO()
    image.paste("red", (0, 0, 60, 30))
    image.convert(mode).save(file, kind, **options)
    return file.getvalue()


def upload(table, ash, content):
    return table.ana.post("set_portrait", ash, picture=SimpleUploadedFile("me.jpg", content))


def portrait(table, ash):
    address = ash.pk, Character.objects.get(pk=ash.pk).portrait_id
    return Image.open(BytesIO(table.screen.get("portrait", *address).content))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGB"), ("AVIF", "RGB")],
)
def test_a_portrait_comes_from_any_usual_picture(table, ash, kind, mode):
    assert upload(table, ash, picture(kind, mode)).status_code == 204
    assert portrait(table, ash).getpixel((190, 20))[0] > 200


def test_a_portrait_is_turned_upright_and_stripped(table, ash):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 3, "A camera"  # upside down
    upload(table, ash, picture("JPEG", exif=exif))
    assert portrait(table, ash).getpixel((190, 20))[2] > 200
    assert not portrait(table, ash).getexif()
    table.gm.does("undo", table.last_entry)
    assert Character.objects.get().portrait is None


def test_a_bad_picture_is_refused_with_the_cause(table, ash, monkeypatch):
    for content in (b"<svg onload=alert(1)>", picture("PNG")[:60]):
        assert "damaged, or is not" in upload(table, ash, content).json()["message"]
    assert "30 MB" in upload(table, ash, bytes(30 * 2**20 + 1)).json()["message"]
    monkeypatch.setattr(images, "MAX_MEGAPIXELS", 0.001)
    assert "megapixels" in upload(table, ash, picture("PNG")).json()["message"]


def test_a_skill_says_where_its_other_dice_come_from(table):
    keth = table.pc("Keth", table.ana, action=2, battle=3, weapon="good")
    assert "Battle Good weapon +1d6 4d6/2d10" in table.ana.reads("character", keth)
