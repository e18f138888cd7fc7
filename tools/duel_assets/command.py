"""The command line that every generator has."""

import argparse
from pathlib import Path


def cart_folder(description: str | None, *folders: str) -> Path:
    """The cart that the command line names, with these folders made in it."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("cart", type=Path, help="the cart's folder")
    cart = parser.parse_args().cart
    for folder in folders:
        (cart / folder).mkdir(parents=True, exist_ok=True)
    return cart
