"""Cuts the painted arena into tilesets, and writes its Tiled map."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from PIL import Image

from duel_assets.pixels import save, sheet

from .arena import (
    BEATS,
    BRAZIERS,
    COLUMNS,
    DOORS,
    OPEN,
    PILLARS,
    POOLS,
    ROWS,
    SIZE,
    TILE,
    brazier,
    cells,
    paint,
    pillar,
)


def element(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def tileset(root: Element, art: Path, name: str, first: int, tiles: list[tuple[list[Image.Image], str]]) -> list[int]:
    """Adds tiles, each with its frames and its class, and returns their numbers in the map."""
    frames = [frame for frames, _ in tiles for frame in frames]
    picture, (width, height) = sheet(frames, 16), frames[0].size
    save(picture, art / f"{name}.png")
    size = {"tilewidth": width, "tileheight": height, "tilecount": len(frames), "columns": 16}
    parent = element(root, "tileset", firstgid=first, name=name, **size)
    element(parent, "image", source=f"art/{name}.png", width=picture.width, height=picture.height)
    numbers = np.cumsum([0, *(len(frames) for frames, _ in tiles)])
    for number, (frames, kind) in zip(numbers, tiles, strict=False):
        if kind:
            tile = element(parent, "tile", id=number, type=kind)
            element(element(tile, "properties"), "property", name="solid", type="bool", value="true")
        if len(frames) > 1:
            animation = element(tile, "animation")
            for beat in range(len(frames)):
                element(animation, "frame", tileid=number + beat, duration=130)
    return [first + int(number) for number in numbers]


def write(cart: Path) -> None:
    beats, lava, tiles, layer = paint(), cells(POOLS), {}, []
    for row, column in np.ndindex(ROWS, COLUMNS):
        kind = "lava" if lava[row, column] else "" if OPEN[row, column] else "wall"
        box = (column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE)
        frames = [image.crop(box) for image in beats[: BEATS if kind == "lava" else 1]]
        layer.append(tiles.setdefault((frames[0].tobytes(), kind), (len(tiles), frames))[0])

    size = {"width": str(COLUMNS), "height": str(ROWS)}
    root = Element("map", version="1.10", orientation="orthogonal", **size, tilewidth=str(TILE), tileheight=str(TILE))
    numbers = tileset(root, cart / "art", "ground", 1, [(frames, kind) for (_, kind), (_, frames) in tiles.items()])
    props = [([pillar()], "pillar"), ([brazier(beat) for beat in range(BEATS)], "brazier")]
    prop_numbers = tileset(root, cart / "art", "props", numbers[-1], props)
    rows = [",".join(str(numbers[tile]) for tile in row) for row in np.reshape(layer, (ROWS, COLUMNS))]
    data = element(element(root, "layer", id=1, name="ground", **size), "data", encoding="csv")
    data.text = "\n" + ",\n".join(rows) + "\n"

    ids = iter(range(1, 1000))
    group = element(root, "objectgroup", id=2, name="props")
    for number, places in zip(prop_numbers, (PILLARS, BRAZIERS), strict=False):
        for x, y in places:
            element(group, "object", id=next(ids), gid=number, x=x * TILE - 8, y=(y + 1) * TILE, width=32, height=56)
    gates = [((x + 1) * TILE, 3.5 * TILE) for x in DOORS] + [(24, 208), (552, 208), (192, 360), (384, 360)]
    for layer_id, name, points in ((3, "gates", gates), (4, "start", [(SIZE[0] / 2, 13 * TILE)])):
        group = element(root, "objectgroup", id=layer_id, name=name)
        for x, y in points:
            element(element(group, "object", id=next(ids), x=round(x), y=round(y)), "point")
    root.attrib.update(nextlayerid="5", nextobjectid=str(next(ids)))
    indent(root, " ")
    ElementTree(root).write(cart / "arena.tmx", encoding="UTF-8", xml_declaration=True)
