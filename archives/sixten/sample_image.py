"""The picture of the sample's ambush: the marsh at dusk, ready encoded."""

from archives.sample_world import PICTURES

# Released names, which describe the picture.
WIDTH = 1920
HEIGHT = 1080
HORIZON = 612
DARK = "#1b242d"


def salt_ford() -> bytes:
    return (PICTURES / "ford.jpg").read_bytes()
