"""The sample campaign's picture, drawn here so that no image needs shipping."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageOps

WIDTH = 1600
HEIGHT = 900
HORIZON = 470
DARK = "#1b242d"


def _fade(height: int, top: str, middle: str, bottom: str) -> Image.Image:
    grey = Image.linear_gradient("L").resize((WIDTH, height))
    return ImageOps.colorize(grey, top, bottom, middle)


def salt_ford() -> bytes:
    """A low sun over shallows, with marker poles and reeds."""
    picture = Image.new("RGB", (WIDTH, HEIGHT))
    chance = Random(610)
    sky = _fade(HORIZON, "#24475c", "#c9907a", "#f8d9a0")
    ImageDraw.Draw(sky).circle((1010, HORIZON - 45), 85, "#fff4d6")
    picture.paste(sky)
    picture.paste(_fade(HEIGHT - HORIZON, "#f4e2c0", "#a9bdbd", "#4f7780"), (0, HORIZON))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, HORIZON - 5, WIDTH, HORIZON + 1), "#6d6468")
    for _ in range(90):
        depth = chance.random() ** 2 * (HEIGHT - HORIZON)
        x = chance.gauss(1010, 25 + depth / 4)
        half = 15 + depth * chance.random() / 4
        pen.line((x - half, HORIZON + 6 + depth, x + half, HORIZON + 6 + depth), "#fff4d6", 2)
    for pole in range(1, 10):
        near = 1 / (pole * 0.9)
        x = 830 - 330 * near
        foot = HORIZON + 300 * near
        pen.line((x, foot, x + 6 * near, foot - 330 * near), DARK, max(2, round(11 * near)))
    for _ in range(260):
        edge = abs(chance.gauss(0, 130))
        x = chance.choice((edge, WIDTH - edge))
        tall = chance.uniform(120, 520) - edge
        pen.line((x, HEIGHT, x + chance.uniform(-45, 45), HEIGHT - max(30, tall)), DARK, 4)
    encoded = BytesIO()
    picture.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()
