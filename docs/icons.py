"""Draws the home screen's icons from static/icon.svg. Run: python -m docs.icons"""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium

STATIC = Path(__file__).parent.parent / "static"
# A phone cuts its own shape out of the square, and spares only the middle four fifths.
PAGE = '<body style="margin: 0; padding: 8%; background: #11171d; line-height: 0">{}'

if __name__ == "__main__":
    with sync_playwright() as playwright:
        for size in (192, 512):
            page = chromium.launch(playwright).new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((STATIC / "icon.svg").read_text()))
            picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
            picture.quantize(64).save(STATIC / f"icon-{size}.png", optimize=True)
