"""Writes the example's art and sounds from the duel's models: `python -m example_assets CART`, in tools."""

from PIL import Image

from duel_assets import effects, sounds, stage
from duel_assets.command import cart_folder
from duel_assets.fighters import brasa, brasa_poses, sprites, talos, talos_poses
from duel_assets.pixels import rgb, save, sheet, stamp

NIGHT = stage.HOURS["night"]
ABOVE_THE_PANEL = (0, 50, 320, 168)  # the part of the stage that the lesson shows
ROLES = {
    "attacker": (talos, talos.COSTUMES[0], talos_poses.CLIPS, "TALOS_HEAVY"),
    "defender": (brasa, brasa.COSTUMES[0], brasa_poses.CLIPS, "ROLL"),
    "third": (talos, talos.COSTUMES[1], talos_poses.CLIPS, "TALOS_HEAVY"),
}
# Rows of the duel's effects, in the order of the cart's outcomes: VOID, MITIGATE, IMPACT.
SPARKS = (2, 4, 1)


def role_sheet(name: str) -> Image.Image:
    """The stance, being hit, and then the role's one action."""
    fighter, costume, clips, action = ROLES[name]
    return sprites.fighter_sheet(fighter, costume, {name: [clips["STAND"][0], clips["HIT"][0], *clips[action]]})


def cover() -> Image.Image:
    image = stage.terrace(NIGHT)
    for name, pose, x in (("attacker", 3, 112), ("defender", 4, 204)):
        fighter, costume, clips, action = ROLES[name]
        stamp(image, sprites.frame(fighter, costume, clips[action][pose], 0), x - 80, 38)
    for phase in range(24):
        color = "ff6b57" if 10 <= phase <= 13 else "f0e442" if 6 <= phase <= 9 else "3a4260"
        image.paste(rgb("140c1c"), (15 + phase * 12, 15, 29 + phase * 12, 39))
        image.paste(rgb(color), (17 + phase * 12, 17, 27 + phase * 12, 37))
    return image


def main() -> None:
    cart = cart_folder(__doc__, "art", "sounds")
    for name in ROLES:
        save(role_sheet(name), cart / "art" / f"{name}.png")
    save(stage.terrace(NIGHT).crop(ABOVE_THE_PANEL), cart / "art" / "terrace.png")
    frames = [effects.ROWS[row](frame / effects.FRAMES) for row in SPARKS for frame in range(effects.FRAMES)]
    save(sheet(frames, effects.FRAMES), cart / "art" / "sparks.png")
    save(cover(), cart / "cover.png")
    for name in ("parry", "armour", "heavy"):
        sounds.write(name, cart / "sounds" / f"{name}.wav")


main()
