#!/usr/bin/env python3
"""Renders every shipped preset, and rewrites docs/gallery.md and its pictures.

Needs a built build/hibana, and ImageMagick's montage.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HIBANA = ROOT / "build" / "hibana"
PICTURES = ROOT / "docs" / "images" / "gallery"
COLUMNS = 3

Preset = dict[str, Any]
Painter = Callable[[Path, Preset, Path], str]

INTRODUCTION = """\
# Gallery

Every preset that ships with Hibana. Open one with `./dev run presets/effects/campfire.json`.
None needs an image file. `./dev gallery` renders the pictures and writes this page.

Some effects bring their own scenery, such as the campfire's stones and the fountain's pool. Those
particles outlive `hibana_instance_stop`; disable their emitters where your scene has the real thing.
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def paint_effect(file: Path, _preset: Preset, picture: Path) -> str:
    """Draws the poster at twice its final size, and returns that size."""
    run(HIBANA, "render", file, "--size", "720x540", "-o", picture)
    return "360x270"


def paint_noise(file: Path, preset: Preset, picture: Path) -> str:
    if preset.get("fields"):
        levels = preset["preview"].get("levels", "fixed")
        run(HIBANA, "noise", file, "--size", "540x540", "--levels", levels, "-o", picture)
    return "270x270"


def entry(file: Path, paint: Painter, scratch: Path) -> str:
    preset: Preset = json.loads(file.read_text(encoding="utf-8"))
    title = f"[**{preset['name']}**](../{file.relative_to(ROOT).as_posix()})"
    caption = f"{title}<br>{preset['description']}".replace("|", r"\|")
    large = scratch / f"{file.stem}.png"
    size = paint(file, preset, large)
    if not large.exists():
        return caption
    small = PICTURES / f"{file.stem}.webp"
    run("montage", large, "-geometry", f"{size}+0+0", "-strip", "-quality", "85", small)
    return f"![{preset['name']}](images/gallery/{small.name})<br>{caption}"


def section(title: str, folder: str, paint: Painter) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        cells = [entry(file, paint, Path(scratch)) for file in sorted((ROOT / "presets" / folder).glob("*.json"))]
    cells += [""] * (-len(cells) % COLUMNS)
    rows = [[""] * COLUMNS, ["---"] * COLUMNS] + [cells[i : i + COLUMNS] for i in range(0, len(cells), COLUMNS)]
    return f"\n## {title}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    if not HIBANA.exists():
        sys.exit("build/hibana is missing; run ./dev build first")
    if not shutil.which("montage"):
        sys.exit("montage is missing; install ImageMagick (Debian: imagemagick)")
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir(parents=True)
    sections = [
        section("Effects", "effects", paint_effect),
        section("Noise", "noise", paint_noise),
        section("Point sprites, step by step", "learn", paint_effect),
    ]
    (ROOT / "docs" / "gallery.md").write_text(INTRODUCTION + "".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main()
