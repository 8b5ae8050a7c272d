"""A picture comes out looking as it went in. These call the child's work without the child."""

import struct
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageOps
from PIL.Image import Transpose

from campaigns.pictures import redrawing, strips
from rules.errors import RuleError
from tests.files import drawing
from tests.files.drawing import BLUE, CORNERS, RED, corners, exif, png, quartered, saved

HEIC = Path(__file__).with_name("turned.heic").read_bytes()
ORIENTATION = 0x0112
# What a camera does to an upright picture, for each orientation that it then notes.
AS_STORED = {
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_90,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_270,
}


def redrawn(data, side=48, is_square=False):
    return Image.open(BytesIO(redrawing.redrawn(redrawing.Job(data, side, is_square, 65))))


def near(*colours, by=8):
    return [pytest.approx(colour, abs=by) for colour in colours]


def stored(upright, orientation, kind):
    tags = Image.Exif()
    tags[ORIENTATION] = orientation
    turned = upright.transpose(AS_STORED[orientation]) if orientation > 1 else upright
    return saved(turned, kind, exif=tags)


@pytest.fixture(autouse=True)
def many_strips(monkeypatch):
    monkeypatch.setattr(strips, "STRIP_PIXELS", 500)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[("PNG", mode) for mode in ("RGB", "RGBA", "P")],
        *[("JPEG", mode) for mode in ("RGB", "CMYK")],
        *[("TIFF", mode) for mode in ("RGB", "CMYK", "P", "LAB", "YCbCr")],
        *[(kind, "RGB") for kind in ("WEBP", "GIF", "AVIF", "BMP")],
    ],
)
def test_an_opaque_picture_is_a_jpeg_of_the_same_colours(kind, mode):
    result = redrawn(saved(quartered().convert(mode), kind))
    assert (result.format, result.size) == ("JPEG", (48, 32))
    assert corners(result) == near(*CORNERS, by=24 if mode == "LAB" else 8)


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (png(1, 0, b"\xff" * 4), (255,) * 3),
        (png(2, 0, b"\x55" * 8), (85,) * 3),
        (png(4, 0, b"\x88" * 16), (136,) * 3),
        (png(16, 0, b"\x40\x00" * 32), (64,) * 3),
        (png(16, 0, b"\x00\xff" * 32), (1,) * 3),
        (png(16, 2, struct.pack(">3H", 0xC000, 0x8000, 0x2000) * 32), (192, 128, 32)),
        (png(16, 4, b"\x40\x00\xff\xff" * 32), (64,) * 3),
        (png(8, 0, b"\x37" * 32, gAMA=(100_000).to_bytes(4)), (127,) * 3),
        (png(8, 0, b"\x37" * 32, gAMA=(45_455).to_bytes(4)), (55,) * 3),
        (saved(Image.new("I;16", (9, 9), 0x4000), "TIFF"), (64,) * 3),
        (saved(Image.new("I;16B", (9, 9), 0x4040), "TIFF"), (64,) * 3),
        (saved(Image.new("I", (9, 9), 0x4000), "TIFF"), (64,) * 3),
        (saved(Image.new("F", (9, 9), 0.25), "TIFF"), (64,) * 3),
    ],
    ids=range(13),
)
def test_any_depth_keeps_its_brightness(data, colour):
    assert corners(redrawn(data)) == near(colour, by=2) * 4


@pytest.mark.parametrize(
    ("data", "right"),
    [
        (png(1, 0, b"\0\0\xff\xff", tRNS=b"\0\0"), (255, 255, 255, 255)),
        (png(2, 0, b"\x55" * 4 + b"\xaa" * 4, tRNS=b"\0\1"), (170, 170, 170, 255)),
        (png(4, 0, b"\x33" * 8 + b"\x88" * 8, tRNS=b"\0\3"), (136, 136, 136, 255)),
        (png(8, 0, b"\x09" * 16 + b"\x80" * 16, tRNS=b"\0\x09"), (128, 128, 128, 255)),
        (png(16, 0, b"\x80\x01" * 16 + b"\x80\x02" * 16, tRNS=b"\x80\x01"), (128, 128, 128, 255)),
        (png(8, 2, b"\xff\0\xff" * 16 + b"\0\0\xff" * 16, tRNS=b"\0\xff\0\0\0\xff"), (*BLUE, 255)),
        (png(16, 2, b"\x12\x34" * 48 + b"\x80\0" * 48, tRNS=b"\x12\x34" * 3), (128,) * 3 + (255,)),
        (png(8, 3, b"\0" * 16 + b"\1" * 16, PLTE=bytes(BLUE + RED), tRNS=b"\0\x80"), (*RED, 128)),
        (png(8, 4, b"\0\0" * 16 + b"\xc8\x80" * 16), (200, 200, 200, 128)),
        (png(16, 6, bytes(8) * 16 + b"\xff\xff\0\0\0\0\x80\0" * 16), (*RED, 128)),
    ],
    ids=range(10),
)
def test_every_kind_of_transparency_in_a_png_is_kept(data, right):
    result = redrawn(data)
    top_left, top_right, *_ = corners(result)
    assert (result.format, top_left[3], [top_right]) == ("WEBP", 0, near(right, by=4))


def cut_out(unseen, size=400):
    picture = Image.new("RGBA", (size, size), (*unseen, 0))
    ImageDraw.Draw(picture).circle((size / 2, size / 2), size / 3, (60, 120, 180, 255))
    return picture


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "AVIF", "TIFF"])
def test_other_formats_keep_their_transparency(kind):
    result = redrawn(saved(cut_out(RED, 96), kind))
    assert [result.getpixel((1, 1))[3], result.getpixel((24, 24))] == [
        0,
        *near((60, 120, 180, 255)),
    ]


@pytest.mark.parametrize("size", [30, 400])
@pytest.mark.parametrize("unseen", [(0, 0, 0), (255, 255, 255)])
def test_a_cut_out_gets_no_fringe_when_it_is_shrunk_or_enlarged(unseen, size):
    result = redrawn(saved(cut_out(unseen, size), "PNG"), 96, is_square=True)
    seen = [colour for _, colour in result.getcolors(96 * 96) if colour[3] > 60]
    assert any(colour[3] < 200 for colour in seen)
    assert [colour[:3] for colour in seen] == near((60, 120, 180)) * len(seen)


@pytest.mark.parametrize(
    ("kind", "mode", "given", "profile", "shown"),
    [
        ("JPEG", "RGB", (200, 100, 80), drawing.rgb_profile(drawing.DISPLAY_P3), (216, 93, 73)),
        ("PNG", "RGB", (100, 160, 80), drawing.rgb_profile(drawing.ADOBE_RGB), (52, 161, 72)),
        ("PNG", "RGBA", (100, 160, 80, 200), drawing.rgb_profile(drawing.ADOBE_RGB), (52, 161, 72)),
        ("JPEG", "L", 55, drawing.linear_grey_profile(), (128, 128, 128)),
        ("PNG", "LA", (55, 200), drawing.linear_grey_profile(), (128, 128, 128)),
        ("PNG", "I;16", 55 * 257, drawing.linear_grey_profile(), (128, 128, 128)),
        ("JPEG", "CMYK", (255, 0, 0, 0), drawing.grey_inks_profile(), (119, 119, 119)),
        ("JPEG", "RGB", (200, 100, 80), b"not a profile", (200, 100, 80)),
        (
            "JPEG",
            "RGB",
            (200, 100, 80),
            drawing.rgb_profile(drawing.ADOBE_RGB)[:250],
            (200, 100, 80),
        ),
        ("JPEG", "RGB", (200, 100, 80), drawing.linear_grey_profile(), (200, 100, 80)),
        ("JPEG", "RGB", (200, 100, 80), drawing.grey_inks_profile(), (200, 100, 80)),
    ],
    ids=range(11),
)
def test_a_profile_is_converted_to_srgb_unless_it_is_unfit(kind, mode, given, profile, shown):
    result = redrawn(saved(Image.new(mode, (16, 16), given), kind, icc_profile=profile))
    assert [result.getpixel((8, 8))[:3]] == near(shown, by=4)
    assert "icc_profile" not in result.info


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_turned_upright(kind, orientation):
    result = redrawn(stored(quartered(), orientation, kind))
    assert (result.size, corners(result)) == ((48, 32), near(*CORNERS))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_portrait_is_cut_above_the_middle_whichever_way_it_was_stored(orientation):
    tall = Image.linear_gradient("L").resize((56, 256))
    result = redrawn(stored(tall, orientation, "PNG"), 56, is_square=True)
    assert [result.getpixel((28, 0))] == near((70, 70, 70), by=3)


def test_a_heic_photo_is_turned_upright_once():
    result = redrawn(HEIC)
    assert (result.size, corners(result)) == ((48, 32), near(*CORNERS))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "odd",
    [(0x010F, 3, 1, b"\0\7"), (0x011A, 2, 3, b"72"), (0x8769, 2, 2, b"x"), (0x8825, 4, 1, b"\x7f")],
    ids=["a number for the make", "text for a resolution", "text for a table", "a lost table"],
)
def test_an_oddly_typed_tag_does_not_hide_the_orientation(kind, odd):
    tags = exif(odd, (ORIENTATION, 3, 1, b"\0\3"))
    assert corners(redrawn(saved(quartered().rotate(180), kind, exif=tags))) == near(*CORNERS)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "tags",
    [
        exif((ORIENTATION, 2, 3, b"up")),
        exif((ORIENTATION, 3, 1, b"\0\x09")),
        exif((ORIENTATION, 5, 1, b"\x7f")),
        exif((ORIENTATION, 3, 1, b"\0\3"))[:19],
        b"Exif\0\0junk",
    ],
    ids=range(5),
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_broken_exif_leaves_the_picture_as_it_is(kind, tags):
    assert corners(redrawn(saved(quartered(), kind, exif=tags))) == near(*CORNERS)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "AVIF", "MPO", "TIFF"])
def test_several_frames_give_the_first(kind):
    data = saved(quartered(), kind, save_all=True, append_images=[ImageOps.invert(quartered())])
    assert corners(redrawn(data)) == near(*CORNERS)


def test_an_animated_png_gives_its_first_frame_and_not_its_stand_in():
    frames = [quartered(), ImageOps.invert(quartered())]
    stand_in = Image.new("RGB", (96, 64))
    data = saved(stand_in, "PNG", save_all=True, append_images=frames, default_image=True)
    assert corners(redrawn(data)) == near(*CORNERS)


@pytest.mark.parametrize(
    ("size", "shrunk"), [((1, 5000), (1, 48)), ((5000, 1), (48, 1)), ((1, 1), (1, 1))]
)
def test_a_sliver_keeps_a_pixel_across(size, shrunk):
    data = saved(Image.new("RGB", size, RED), "JPEG")
    assert (redrawn(data).size, redrawn(data, is_square=True).size) == (shrunk, (48, 48))


def test_a_thin_line_on_a_map_keeps_its_colour():
    drawn = Image.new("RGB", (48, 48), "white")
    drawn.paste(RED, (20, 0, 21, 48))
    assert [redrawn(saved(drawn, "PNG")).getpixel((20, 20))] == near(RED, by=16)


def test_scaling_by_strips_gives_what_scaling_the_whole_would():
    noise = Image.frombytes("RGB", (100, 70), Random(1).randbytes(21_000))
    whole = saved(
        noise.resize((50, 35), Image.Resampling.LANCZOS), "JPEG", quality=85, subsampling=0
    )
    assert redrawing.redrawn(redrawing.Job(saved(noise, "PNG"), 50, False, 65)) == whole


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF"])
def test_half_a_file_is_refused(kind):
    data = saved(quartered(), kind)
    with pytest.raises(RuleError, match="damaged, or is not"):
        redrawn(data[: len(data) // 2])


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("size", "limit"),
    [
        ((8000, 8126), "65 megapixels"),
        ((10_000, 10_000), "65 megapixels"),
        ((60_000, 60_000), "65 megapixels"),
        ((1, 65_536), "65,535 pixels a side"),
        ((60_000_000, 1), "65,535 pixels a side"),
    ],
)
def test_a_size_past_a_limit_is_refused_from_the_header_alone(size, limit):
    with pytest.raises(RuleError, match=f"over the limit of {limit}"):
        redrawn(png(8, 6, b"", size))
