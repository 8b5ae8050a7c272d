from django.contrib.staticfiles import finders
from PIL import Image


def test_each_icon_of_the_manifest_is_as_large_as_it_says(client, db):
    assert 'rel="manifest" href="/manifest.webmanifest"' in client.get("/rules/").content.decode()
    icons = client.get("/manifest.webmanifest").json()["icons"]
    files = [finders.find(icon["src"].removeprefix("/static/")) for icon in icons]
    assert [Image.open(file).size for file in files] == [(192, 192), (512, 512)]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
