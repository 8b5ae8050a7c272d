"""Small pictures and colour profiles, some of kinds that Pillow reads but cannot write."""

import struct
import zlib
from io import BytesIO
from itertools import product

from PIL import Image

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
CORNERS = [RED, GREEN, BLUE, WHITE]
D50 = (0.9642, 1, 0.8249)
DISPLAY_P3 = (0.5151, 0.2412, -0.0011), (0.292, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
ADOBE_RGB = (0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)


def quartered(size=(96, 64)):
    picture = Image.new("RGB", (2, 2))
    picture.putdata(CORNERS)
    return picture.resize(size, Image.Resampling.NEAREST)


def corners(picture):
    return [
        picture.getpixel((picture.width * x // 8, picture.height * y // 8))
        for y, x in product((1, 7), repeat=2)
    ]


def saved(picture, kind, **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def png(depth, colour_type, row, size=(32, 32), **chunks):
    """Each of its rows has these bytes."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + zlib.crc32(name + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, 0)
    pixels = zlib.compress((b"\0" + row) * size[1] if row else b"")
    parts = {"IHDR": header, **chunks, "IDAT": pixels, "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(name.encode(), parts[name]) for name in parts)


def exif(*entries):
    """Each is a tag, a type, a count, and four bytes of value."""
    table = b"".join(struct.pack(">HHI4s", *entry) for entry in entries)
    return b"Exif\0\0MM\0*\0\0\0\x08" + len(entries).to_bytes(2) + table + bytes(4)


def _fixed(*numbers):
    return b"".join(round(each * 2**16).to_bytes(4, signed=True) for each in numbers)


def _profile(kind, space, connection, **tags):
    tags["wtpt"] = b"XYZ \0\0\0\0" + _fixed(*D50)
    table, body = len(tags).to_bytes(4), b""
    for name, data in tags.items():
        table += name.encode() + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    start = struct.pack(">I4xI", 128 + len(table + body), 0x02100000) + kind + space + connection
    header = (start + bytes(12) + b"acsp").ljust(68, b"\0") + _fixed(*D50)
    return header.ljust(128, b"\0") + table + body


def _curve(gamma):
    return b"curv" + struct.pack(">4xIH2x", 1, round(gamma * 256))


def rgb_profile(primaries):
    tags = {}
    for name, xyz in zip("rgb", primaries, strict=True):
        tags |= {f"{name}XYZ": b"XYZ \0\0\0\0" + _fixed(*xyz), f"{name}TRC": _curve(2.2)}
    return _profile(b"mntr", b"RGB ", b"XYZ ", **tags)


def linear_grey_profile():
    return _profile(b"mntr", b"GRAY", b"XYZ ", kTRC=_curve(1))


def grey_inks_profile():
    """A press on which every colour of ink prints a middle grey."""
    straight = bytes(range(256))
    lightness = [0 if k else 128 if any(cmy) else 255 for *cmy, k in product((0, 1), repeat=4)]
    lab = b"".join(bytes([each, 128, 128]) for each in lightness)
    start = b"mft1\0\0\0\0\x04\x03\x02\0" + _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    return _profile(b"prtr", b"CMYK", b"Lab ", A2B0=start + straight * 4 + lab + straight * 3)
