"""Large busts for the select and result screens. Places are in picture coordinates, y down."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from .clay import Clay, Material
from .fighters import brasa, talos
from .fighters.anatomy import band
from .pixels import Color, Floats, Mask, fill, from_text, grown, polygon, spline, stamp

SIZE = (112, 112)


def _points(text: str) -> list[list[float]]:
    return [[float(number) for number in point.split(",")] for point in text.split()]


def _shape(text: str) -> Mask:
    """A closed curve. A point that is written twice is a corner."""
    points = _points(text)
    return polygon(SIZE, spline([*points, points[0]]).tolist())


def _inked(image: Image.Image, shape: Mask, color: Color, ink: Color) -> None:
    fill(image, grown(shape), ink)
    fill(image, shape, color)


def _at(x: float, y: float, z: float = 0) -> Floats:
    return np.array([x, -y, z])


def _strand(clay: Clay, text: str, radii: Sequence[float], material: str, glow: float = 0.1) -> None:
    clay.next_part()
    clay.tube([_at(*point) for point in _points(text)], radii, material, glow=glow)


def _lump(clay: Clay, center: Floats, radii: Sequence[float], material: str, glow: float = 0) -> None:
    clay.egg(center, np.diag(radii), material, glow=glow)


BRASA_EYES = """
    hh..........................
    .hhhhh....................hh
    ...hhhhhh..............hhhh.
    .......hhhh..........hhh....
    .kk.....ss...........s......
    ..kkkkkkk.s...........kkkkkk
    .kkkkkkkkkk..........kkkkkk.
    ..kwwwekwekk.........kekwek.
    ...wwwekkew..........wekke..
    ...swwweeew...........weew..
    .....ddddd............ddd...
"""
BRASA_MOUTH = """
    ........s...
    ........ss..
    .........s..
    .........sd.
    ......s...d.
    .....sdd.d..
    .......ss...
    ............
    ............
    k...........
    .kkmmmmmmk..
    ..mkkkkkk...
    ...mmmmm....
    ....sss.....
"""


def brasa_portrait(costume: dict[str, Material]) -> Image.Image:
    clay = Clay(SIZE, (0, 0), costume)
    lock = [3, 6, 7, 6, 4, 0.4]
    _strand(clay, "46,20,-30 34,12,-30 24,30,-30 29,56,-30 22,84,-30", lock, "hair", -0.3)
    _strand(clay, "46,18,-22 30,7,-22 13,18,-22 10,44,-22 2,66,-22", lock, "hair")
    _strand(clay, "46,19,-14 32,10,-14 19,24,-14 19,54,-14 9,92,-14", lock, "hair", 0.2)
    _strand(clay, "46,17,-10 38,6,-10 24,2,-10 12,6,-10", [2, 4, 3, 0.4], "hair", 0.25)
    clay.next_part()
    _strand(clay, "58,64,0 54,92,0", [8, 8, 10], "skin", -0.25)
    clay.tube([_at(24, 100), _at(52, 94), _at(86, 102)], [7, 10, 6], "skin")
    for x, z in ((23, 4), (87, -3)):
        clay.tube([_at(x, 104, z), _at(x * 1.1 - 6, 130, z)], [11, 10], "skin")
    _lump(clay, _at(57, 116, 0), (30, 26, 12), "skin")
    _strand(clay, "46,81,14 54,85,16 63,83,14", [2.2, 2.2], "gold")
    clay.next_part()
    _lump(clay, _at(60, 36, 0), (24, 24, 20), "hair")
    for strands in ("64,16,20 54,15,20 46,19,18", "52,28,22 44,28,20 41,24,16"):
        _strand(clay, strands, [2, 3, 2], "hair")
    _strand(clay, "40,23,24 46,15,24", [2.6, 2.6], "gold")
    image = clay.paint()

    ink, deep, shadow, base, light, shine = costume["skin"].colors
    top = costume["top"].colors
    _inked(image, _shape("26,112 26,112 38,100 47,87 47,87 62,88 62,88 76,97 88,112 88,112"), top[3], top[0])
    fill(image, _shape("26,112 26,112 38,100 47,87 47,87 51,88 51,88 45,101 40,112 40,112"), top[2])
    fill(image, _shape("72,98 80,105 83,112 83,112 77,112 77,112 75,104"), top[4])
    _inked(image, _shape("60,94 60,94 57,102 61,108 66,102"), base, costume["gold"].colors[3])
    face = _shape("46,34 44,50 47,62 55,71 66,78 70,76 76,67 80,57 79,50 81,42 79,30 62,25")
    _inked(image, face, light, ink)
    fill(image, face & ~_shape("54,41 51,52 54,62 60,70 68,77 90,70 88,38 68,37"), base)
    fill(image, face & ~_shape("49,38 47,52 50,62 58,71 68,79 92,72 90,34 68,33"), shadow)
    fill(image, _shape("58,56 61,56 60,57"), shine)
    _inked(image, _shape("45,49 41,46 39,51 42,58 46,59"), base, ink)
    fill(image, _shape("43,50 41,50 43,55 44,55"), deep)
    key = brasa.face_key(costume)
    stamp(image, from_text(BRASA_EYES, key), 52, 42)
    stamp(image, from_text(BRASA_MOUTH, key), 63, 55)

    front = Clay(SIZE, (0, 0), costume)
    _strand(front, "37,42,0 48,33,0 64,29,0 81,32,0", [2.6, 2.8, 2.4], "gold")
    _strand(front, "43,61,0 39,66,0 43,71,0 47,66,0 43,61,0", [1.1, 1.1], "gold")
    _strand(front, "68,19,6 55,25,6 48,40,6 48,62,6", [3, 4.5, 3, 0.4], "hair")
    _strand(front, "70,19,4 81,24,4 85,38,4 82,56,4", [3, 4.5, 3, 0.4], "hair")
    _strand(front, "68,19,9 62,25,9 59,32,9 59,40,9", [3, 4.5, 3, 0.4], "hair", 0.2)
    _strand(front, "69,18,12 73,26,12 72,35,12 67,44,12", [3, 4.5, 3, 0.4], "hair", 0.2)
    stamp(image, front.paint(), 0, 0)
    return image


TALOS_EYES = """
    hhhh.........................
    hhhhhhhhh.................hhh
    .hhhhhhhhhhhh.........hhhhhhh
    .ddkkkkhhhhhhh.......hhhhkkk.
    .dkwwwkkkkkkk........kkkkkwk.
    ..dwwwwekewd.........dekewd..
    ...dwwweeewd.........deeewd..
    ....ddddddd...........dddd...
"""
TALOS_MOUTH = """
    ..kkkkkkkkkkkk.
    .kwwwwwwwwwwwwk
    kkwdwwdwwwdwwkk
    .kkkkkkkkkkkkk.
    ...ddsssssdd...
"""


def talos_portrait(costume: dict[str, Material]) -> Image.Image:
    clay = Clay(SIZE, (0, 0), costume)
    _strand(clay, "26,40,-40 18,60,-40 14,92,-40", [9, 9, 5], "cloth", -0.2)
    for angle in np.radians(np.arange(38, -106, -9)):
        clay.next_part()
        way = np.array([np.sin(angle), np.cos(angle), 0])
        root = _at(56, 42, -20 + angle * 9)
        clay.tube([root + way * 22, root + way * 37], [2.5, 4], "cloth", [band("metal", -1, 0.3)], glow=0.1)
    clay.next_part()
    _lump(clay, _at(56, 104, -6), (46, 28, 16), "skin", -0.1)
    _lump(clay, _at(100, 106, -6), (13, 17, 12), "skin")
    for x in (52, 84):
        clay.next_part()
        _lump(clay, _at(x, 114, 8), (19, 16, 10), "skin")
    for y, z, size in ((112, 20, 21), (100, 27, 19)):
        clay.next_part()
        clay.egg(_at(17, y, z), np.diag([size, 15, 14]), "metal", [("cloth", lambda p: abs(p[:, 1] + 0.55) < 0.12)])
    _strand(clay, "42,52,12 38,68,12 31,76,12", [8, 7, 3], "metal", -0.2)
    clay.next_part()
    _lump(clay, _at(60, 42, 16), (25, 25, 22), "metal")
    image = clay.paint()

    ink, deep, shadow, base, light, _ = costume["skin"].colors
    face = _shape("50,42 50,42 50,70 66,82 82,70 83,56 83,42 83,42")
    _inked(image, face, base, ink)
    fill(image, face & ~_shape("60,55 60,62 70,70 88,62 86,54 72,55"), shadow)
    fill(image, _shape("62,56 68,56 67,59 63,59"), light)
    stamp(image, from_text(TALOS_EYES, talos.face_key(costume)), 54, 45)

    beard = Clay(SIZE, (0, 0), costume)
    for number, x in enumerate((52, 83, 57, 79, 62, 75, 68)):
        top, tip, depth = 62 + number * 2.2, 84 + number * 2.4, number * 1.5
        lock = f"{x},{top},{depth} {x + 1},{top + 11},{depth} {x * 0.7 + 23},{tip},{depth}"
        _strand(beard, lock, [3, 5.5, 4, 1], "beard")
    _strand(beard, "73,66,20 64,68,20 59,78,20", [2.6, 3, 1], "beard", 0.2)
    _strand(beard, "75,66,20 82,68,20 84,77,20", [2.6, 2.6, 1], "beard", 0.2)
    stamp(image, beard.paint(), 0, 0)
    stamp(image, from_text(TALOS_MOUTH, talos.face_key(costume)), 65, 71)
    _inked(image, _shape("72,54 69,61 73,63 79,62 77,55"), base, deep)
    fill(image, _shape("75,57 74,60 77,61"), light)

    rust, dark, dull, bronze, bright, glint = costume["metal"].colors
    cheek = _shape("42,42 42,42 52,44 52,44 53,53 61,58 61,58 58,70 59,84 59,84 48,76 42,62")
    _inked(image, cheek, bronze, rust)
    fill(image, cheek & ~_shape("48,40 47,60 52,74 62,86 70,50"), dull)
    fill(image, cheek & ~np.roll(cheek, -2, axis=1), bright)
    guard = polygon(SIZE, _points("36,40 56,38 73,42 86,37 86,42 77,47 76,58 72,56 70,47 54,43 36,45"))
    _inked(image, guard, bronze, rust)
    fill(image, guard & ~np.roll(guard, 2, axis=0), bright)
    fill(image, guard & ~np.roll(guard, -1, axis=0), dark)
    fill(image, _shape("74,44 75,44 75,54 74,54"), glint)
    for x, y in ((46, 50), (47, 59), (51, 69)):
        _inked(image, _shape(f"{x},{y} {x + 1},{y} {x + 1},{y + 1}"), bright, dark)
    return image
