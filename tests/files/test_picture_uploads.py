"""Pictures on their way in and out: the child process, what is served, and what is vetted."""

import base64
import json
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from archives import character_transfer
from archives.sixten.sample_image import salt_ford
from campaigns import child_process, images
from campaigns.models import Picture
from campaigns.pictures import formats, redrawing
from characters import actions
from characters.models import Character
from rules.errors import RuleError
from tests.files.drawing import png, quartered, saved
from tests.table import text_of

GHOST = Image.new("RGBA", (40, 40), (200, 30, 30, 128))
OWN_JPEG = saved(quartered(), "JPEG", quality=85)
OWN_WEBP = redrawing.redrawn(redrawing.Job(saved(GHOST, "PNG"), 384, True, 65))


def upload(data, name="a.png"):
    return SimpleUploadedFile(name, data)


@pytest.fixture
def no_child(monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("a child was started"))


@pytest.mark.parametrize(
    ("picture", "content_type", "suffix", "alpha"),
    [(GHOST, "image/webp", ".webp", 128), (GHOST.convert("RGB"), "image/jpeg", ".jpg", 255)],
)
def test_a_portrait_is_served_as_what_it_is(table, picture, content_type, suffix, alpha):
    ash = table.pc("Ash", table.ana)
    table.ana.does("set_portrait", ash, picture=upload(saved(picture, "PNG")))
    served = table.screen.get("portrait", ash, Character.objects.get().portrait_id)
    shown = Image.open(BytesIO(served.content))
    assert served["Content-Type"] == shown.get_format_mimetype() == content_type
    assert (images.suffix(served.content), shown.convert("RGBA").getpixel((9, 9))[3]) == (
        suffix,
        alpha,
    )


def test_a_phones_50_megapixels_are_taken_and_the_server_decodes_none_of_them(monkeypatch):
    photo = saved(Image.new("L", (8160, 6144), 90), "JPEG")
    with monkeypatch.context() as patch:
        patch.setattr(Image, "open", lambda *_, **__: pytest.fail("opened in the server"))
        stored = images.illustration(upload(photo))
    shown = Image.open(BytesIO(stored))
    assert (shown.size, shown.getpixel((9, 9))) == ((1920, 1446), (90, 90, 90))


def test_a_refusal_names_the_one_of_several_pictures_and_adds_none(table):
    files = [upload(OWN_JPEG), upload(png(8, 6, b"", (9000, 9000)), "map.png")]
    refusal = table.gm.post("add_picture", table.scene("The ford"), picture=files).json()
    assert refusal == {"message": f"map.png: {images.TOO_LARGE}", "field": "picture"}
    assert "65 megapixels" in images.TOO_LARGE
    assert not Picture.objects.exists()


def test_too_many_megabytes_are_refused_unread(no_child, monkeypatch):
    monkeypatch.setattr(images, "MAX_MEGABYTES", 0.0001)
    for read in (images.vetted, lambda data: images.portrait(upload(data))):
        with pytest.raises(RuleError, match=r"limit of 0\.0001 MB"):
            read(OWN_JPEG)


def test_a_child_that_dies_or_takes_too_long_is_a_refusal(monkeypatch):
    monkeypatch.setattr(images, "CHILD", "campaigns.no_such_module")
    with pytest.raises(RuleError, match="too little memory"):
        images.portrait(upload(OWN_JPEG))
    monkeypatch.setattr(child_process, "PATIENCE", 0.001)
    with pytest.raises(RuleError, match=r"limit of 0\.001 seconds"):
        images.portrait(upload(OWN_JPEG))


@pytest.mark.parametrize(
    "module", ["campaigns.pictures.redrawing", "characters.tabular.workbook_reader"]
)
def test_a_child_starts_without_django(module):
    program = f"import sys, {module}; print('django' in sys.modules)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).strip() == b"False"


def test_countups_own_pictures_are_vetted_as_they_are_with_no_child(no_child):
    for data in (OWN_JPEG, OWN_WEBP, salt_ford()):
        assert images.vetted(data) is data


@pytest.mark.parametrize(
    "data",
    [
        OWN_JPEG[:-2] + b"\xff\xfe\x00\x07xyzzy\xff\xd9",
        OWN_JPEG + b"xyzzy\xff\xd9",
        OWN_WEBP + b"xyzzy",
        saved(quartered(), "JPEG", comment="xyzzy"),
        saved(GHOST, "WEBP", xmp=b"xyzzy"),
        saved(GHOST, "WEBP", save_all=True, append_images=[quartered((40, 40))]),
        saved(GHOST.resize((1921, 8)), "WEBP"),
        saved(quartered((8, 1921)), "JPEG"),
        saved(quartered(), "JPEG", progressive=True),
        saved(GHOST, "PNG"),
    ],
    ids=range(10),
)
def test_any_other_picture_is_encoded_anew_and_is_then_countups_own(data, monkeypatch):
    monkeypatch.setattr(child_process, "ask", lambda _, job, *__: redrawing.redrawn(job))
    stored = images.vetted(data)
    assert (stored != data, b"xyzzy" in stored, images.vetted(stored) is stored) == (
        True,
        False,
        True,
    )


def test_a_damaged_picture_of_countups_own_is_refused():
    with pytest.raises(RuleError, match="damaged"):
        images.vetted(OWN_WEBP.replace(b"\x9d\x01\x2a", b"\0\0\0"))


@pytest.mark.parametrize("portrait", [OWN_WEBP, OWN_JPEG], ids=["transparent", "as before"])
def test_a_characters_file_carries_its_portrait_unchanged(either, portrait):
    ash = either.pc("Ash", either.ana)
    actions.set_portrait(either.gm.seat, ash, portrait)
    file = either.ana.get("download_character", ash).getvalue()
    assert json.loads(file)["format"] == 1
    assert bytes(character_transfer.apply(either.ana.seat, file).portrait.jpeg) == portrait


def test_a_bad_portrait_in_a_characters_file_is_named_as_the_fault(table):
    file = json.loads(table.ana.get("download_character", table.pc("Ash", table.ana)).getvalue())
    file["portrait"] = base64.b64encode(OWN_JPEG[:300]).decode()
    refusal = table.ana.post("apply", file=upload(json.dumps(file).encode())).json()
    assert (refusal["field"], refusal["message"][:19]) == ("file", "The portrait in it:")


@pytest.mark.parametrize("has_library", [True, False])
def test_the_inputs_offer_heic_only_where_it_can_be_read(table, monkeypatch, has_library):
    monkeypatch.setattr(formats, "find_spec", lambda name: has_library)
    kinds = f"JPEG, PNG, WebP, GIF, AVIF, {'HEIC, ' if has_library else ''}BMP or TIFF"
    for page in (
        table.gm.get("character", table.pc("Ash")),
        table.gm.get("scene", table.scene("A")),
    ):
        [accept] = re.findall(r'accept="(.*?)"', page.content.decode())
        assert f"{kinds}, up to 30 MB and 65 megapixels." in text_of(page)
        assert (".heic" in accept, "image/tiff" in accept) == (has_library, True)


def test_with_no_library_for_heic_the_refusal_says_so_and_avif_still_works(monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    heic = Path(__file__).with_name("turned.heic").read_bytes()
    with pytest.raises(RuleError, match=r"pi-heif, is not installed.*Save it as a JPEG"):
        redrawing.redrawn(redrawing.Job(heic, 48, True, 65))
    stored = redrawing.redrawn(redrawing.Job(saved(quartered(), "AVIF"), 48, True, 65))
    assert Image.open(BytesIO(stored)).size == (48, 48)


def test_just_the_pages_with_a_limited_field_load_the_script_that_checks_it(either):
    pages = [("character", either.gmc("Varr")), ("scene", either.scene("Ford")), ("import_gmcs",)]
    for page in pages:
        html = either.gm.get(*page).text
        assert "data-megabytes" in html
        assert "js/size_limits.js" in html
    assert "js/size_limits.js" not in either.ana.get("play").text
