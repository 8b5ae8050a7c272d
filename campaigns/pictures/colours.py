"""From any bit depth, colour mode and profile to 8-bit sRGB."""

from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from typing import Any

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageMath
from PIL.ImageFile import ImageFile
from PIL.TiffImagePlugin import TiffImageFile

from campaigns.pictures.strips import strips

SCREEN_GAMMA = 2.2
PROFILE_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}


def scale_colour_key(unloaded: ImageFile) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but not the colour that stands for transparent."""
    key = unloaded.info.get("transparency")
    if unloaded.format != "PNG" or key is None:
        return
    match unloaded.tile[0].args:
        case "L;2":
            unloaded.info["transparency"] = key % 4 * 85
        case "L;4":
            unloaded.info["transparency"] = key % 16 * 17
        case "RGB;16B":
            unloaded.info["transparency"] = tuple(channel >> 8 for channel in key)


def _is_deep_grey(picture: Image.Image) -> bool:
    return picture.mode.startswith(("I", "F"))


def white_of(picture: Image.Image) -> int:
    """The value of white. Floats and wide integers have none, so it goes by their brightest."""
    if picture.mode in ("I", "F"):
        brightest: Any = picture.getextrema()[1]
        return next((each for each in (1, 255, 2**16 - 1) if brightest < each * 1.5), 2**31)
    if not _is_deep_grey(picture):
        return 255
    if isinstance(picture, TiffImageFile):
        return int(2 ** picture.tag_v2[ExifTags.Base.BitsPerSample][0] - 1)
    return 2**16 - 1


def working_mode(picture: Image.Image) -> str:
    """To scale it in. Alpha is premultiplied, or the colour of unseen pixels would be a fringe."""
    if picture.has_transparency_data:
        return "RGBa"
    return "CMYK" if picture.mode == "CMYK" else "RGB"


def in_eight_bits(strip: Image.Image, mode: str, white: int) -> Image.Image:
    if _is_deep_grey(strip):
        strip = _shallow_grey(strip, white)
    if mode == "RGBa" and strip.mode not in ("RGBA", "RGBa"):
        strip = strip.convert("RGBA")
    return strip.convert(mode)


def _shallow_grey(strip: Image.Image, white: int) -> Image.Image:
    """Pillow's own conversion would clip all but the darkest greys to white."""
    key = strip.info.pop("transparency", None)
    values = strip if strip.mode == "F" else strip.convert("I")
    grey = values.point(lambda value: value * (255 / white) + 0.5).convert("L")
    if key is not None:
        alpha = ImageMath.lambda_eval(lambda given: (given["grey"] != key) * 255, grey=values)
        grey.putalpha(alpha.convert("L"))
    return grey


def in_srgb(picture: Image.Image, info: Mapping[Any, Any]) -> Image.Image:
    """RGBA if anything shows through it, or else RGB. A profile that is unfit is left out."""
    if picture.mode == "RGBa":
        return _with_straight_alpha(picture, info)
    if profile := info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError, OSError, TypeError, ValueError):
            return _through_profile(picture, ImageCms.ImageCmsProfile(BytesIO(profile)))
    if info.get("gamma") and "srgb" not in info:
        return _through_gamma(picture, info["gamma"])
    return picture if picture.mode == "RGB" else picture.convert("RGB")  # a copy may be 260 MB


def _with_straight_alpha(picture: Image.Image, info: Mapping[Any, Any]) -> Image.Image:
    is_opaque = picture.getchannel("a").getextrema() == (255, 255)
    result = Image.new("RGB" if is_opaque else "RGBA", picture.size)
    for top, strip in strips(picture, (0, 0, *picture.size)):
        straight = strip.convert("RGBA")
        colours = in_srgb(straight.convert("RGB"), info)
        colours.putalpha(straight.getchannel("A"))
        result.paste(colours, (0, top))
    return result


def _through_profile(picture: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    mode = PROFILE_MODES.get(profile.profile.xcolor_space)
    source = picture.convert("L") if mode == "L" and _is_grey(picture) else picture
    if source.mode != mode:
        return picture.convert("RGB")
    # LittleCMS's shortcuts lose the darkest greys, and there are only 256 to work out.
    flags = ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.buildTransform(profile, srgb, mode, "RGB", flags=flags).apply(source)


def _is_grey(picture: Image.Image) -> bool:
    return picture.mode == "RGB" and not (
        ImageChops.difference(picture, picture.convert("L").convert("RGB")).getbbox()
    )


def _through_gamma(picture: Image.Image, gamma: float) -> Image.Image:
    """A PNG may give its gamma in place of a profile."""
    power = 1 / (gamma * SCREEN_GAMMA)
    return picture.point(lambda value: round(255 * (value / 255) ** power))
