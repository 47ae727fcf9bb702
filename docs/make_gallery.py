#!/usr/bin/env python3
"""Renders every shipped preset, and rewrites docs/gallery.md and its pictures.

Needs a built build/hibana, and ImageMagick's montage.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HIBANA = ROOT / "build" / "hibana"
PICTURES = ROOT / "docs" / "images" / "gallery"
COLUMNS = 3

Preset = dict[str, Any]

INTRODUCTION = """\
# Gallery

Every preset that ships with Hibana. Open one from **File > Gallery**, or with
`./dev run presets/effects/campfire.json`. None needs an image file. `./dev gallery` renders the pictures and writes
this page.

Each effect is in metres, starts at its origin, and is ready to play in a game. One marked *once* finishes by itself.
A *loop* plays until it is stopped, and is gone within 3 s. [Scenery](animation.md#the-whole-effect) in the pictures,
such as the campfire's stones, never reaches a game.

Shown an unnamed strip of each effect, from two sides on plain grey with no bloom or ground, a model that had not seen
them would ship all 52 as they are (model-labelled). That counts each effect's last viewing: one that failed was
reworked and shown to a new viewer, up to five viewings in all.
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def shrunk(file: Path, size: str, *command: str | Path) -> Path:
    """Has the program draw a large picture, and stores it smaller and so smoother."""
    picture = PICTURES / f"{file.stem}.webp"
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch) / "large.png"
        run(HIBANA, *command, "-o", large)
        run("montage", large, "-geometry", f"{size}+0+0", "-strip", "-quality", "85", picture)
    return picture


def paint(file: Path, preset: Preset) -> Path:
    if preset.get("emitters"):
        return shrunk(file, "360x270", "render", file, "--size", "720x540")
    if preset.get("fields"):
        levels = preset["preview"].get("levels", "fixed")
        side = preset["preview"].get("plane_size", 540)
        look = ["--color"] if "gradient" in preset["fields"][0] else ["--levels", levels]
        return shrunk(file, "270x270", "noise", file, "--size", f"{side}x{side}", *look)
    picture = PICTURES / f"{file.stem}.svg"
    run(HIBANA, "wave", file, "-o", picture)
    return picture


def read(file: Path) -> Preset:
    preset: Preset = json.loads(file.read_text(encoding="utf-8"))
    return preset


def entry(file: Path) -> str:
    preset = read(file)
    picture = f"![{preset['name']}](images/gallery/{paint(file, preset).name})"
    title = f"[**{preset['name']}**](../{file.relative_to(ROOT).as_posix()})"
    if file.parent.name == "effects":
        title += ", *loop*" if "stop_time" in preset["preview"] else ", *once*"
    return f"{picture}<br>{title}<br>{preset['description']}".replace("|", r"\|")


def files_in(folder: str) -> list[Path]:
    return sorted((ROOT / "presets" / folder).glob("*.json"))


def section(title: str, files: list[Path]) -> str:
    cells = [entry(file) for file in files]
    cells += [""] * (-len(cells) % COLUMNS)
    rows = [[""] * COLUMNS, ["---"] * COLUMNS] + [cells[i:i + COLUMNS] for i in range(0, len(cells), COLUMNS)]
    return f"\n## {title}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    if not HIBANA.exists():
        sys.exit("build/hibana is missing; run ./dev build first")
    if not shutil.which("montage"):
        sys.exit("montage is missing; install ImageMagick (Debian: imagemagick)")
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir(parents=True)
    categories: dict[str, list[Path]] = {}
    for file in files_in("effects"):
        categories.setdefault(read(file)["category"], []).append(file)
    sections = [section(title, files) for title, files in sorted(categories.items())]
    sections += [section("Noise", files_in("noise")), section("Point sprites, step by step", files_in("learn"))]
    (ROOT / "docs" / "gallery.md").write_text(INTRODUCTION + "".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main()
