"""Fails when an include runs against the layers, or code for one compiler or system lies outside a platform folder."""

import re
import unittest
from pathlib import Path, PurePosixPath
from typing import Iterator, Optional

# A folder may include itself and those before it. Subfolders belong to their folder, but those of "folder/*" are
# separate from each other.
CORE = ["core/include", "core/platform", "core/base", "core/desc", "core/noise", "core/sim", "core/assets",
        "core/draw", "core/scene", "core/preset", "core/load", "core/api"]
APP = ["app/platform", "app/common", "app/mesh", "app/document", "app/preview",
       "app/import/common", "app/import/*", "app/import", "app/export/common", "app/export/*", "app/export",
       "app/editor/widgets", "app/editor/state", "app/editor/inspector", "app/editor/panes", "app/editor/dialogs",
       "app/editor/shell", "app/cli", "app/web"]
LAYERS = CORE + ["render/include"] + APP

# These reach the runtime through its public headers alone.
HOSTS = {"render": ["core/include", "render/include", "core/platform", "core/base"],
         "examples/*": ["core/include", "render/include"],
         "integrations/*": ["core/include", "render/include"]}

# The public headers must stand alone, and one header hides the differences between releases of Dear ImGui.
PLATFORM = ("core/platform/", "app/platform/", "core/include/", "render/include/",
            "app/editor/widgets/imgui_versions.hpp")
NOT_PORTABLE = re.compile(
    r"^\s*#\s*(if|ifdef|ifndef|elif)\b|^\s*#\s*pragma\s+(?!once)|\b_Pragma\b|\b__builtin_\w+|\b__attribute__|\[\[gnu::"
    r"|\b__(asm|restrict|typeof|int128|extension|declspec|forceinline|PRETTY_FUNCTION)\w*|\basm\b|\btypeof\b|\?:"
    r"|\bssize_t\b|\bM_(PI|E|SQRT2)\w*|\bgetenv\b"
    r"|^\s*#\s*include\s*<(sys/.*|EGL/.*|\w*intrin|arm_neon|cpuid|unistd|fcntl|spawn|sched|dlfcn|pthread|windows)\.h>")

INCLUDE = re.compile(r'^\s*#\s*include\s*"((?:core|render|app|tests)/[^"]+)"')
COMMENT_OR_TEXT = re.compile(r'R"(\w*)\(.*?\)\1"|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', re.S)


def layer_of(file: str) -> Optional[tuple[str, str]]:
    """The nearest row of the tables above a file, and the folder that the row stands for."""
    for folder in PurePosixPath(file).parents:
        for row in (str(folder), f"{folder.parent}/*"):
            if row in LAYERS or row in HOSTS:
                return row, str(folder)
    return None


def may_include(file: str, header: str) -> bool:
    own, other = layer_of(file), layer_of(header)
    if own is None or other is None:
        return False
    if own[0] == other[0]:
        return own == other
    allowed = HOSTS[own[0]] if own[0] in HOSTS else LAYERS[:LAYERS.index(own[0])]
    return other[0] in allowed


def faults_in(file: str, text: str) -> Iterator[str]:
    if layer_of(file) is None:
        yield f"{file}: its folder is in no layer"
    for number, line in enumerate(text.split("\n"), 1):
        if (include := INCLUDE.match(line)) and not may_include(file, include[1]):
            yield f"{file}:{number}: may not include {include[1]}"
    if file.startswith(PLATFORM) or not file.startswith(("core/", "render/", "app/")):
        return
    code = COMMENT_OR_TEXT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(code.split("\n"), 1):
        if found := NOT_PORTABLE.search(line):
            yield f"{file}:{number}: {found[0].strip()} belongs in a platform folder"


class Layers(unittest.TestCase):
    def test_the_source_keeps_to_them(self) -> None:
        root = Path(__file__).resolve().parents[2]
        files = [file for top in ("core", "render", "app", "examples", "integrations")
                 for file in sorted((root / top).rglob("*")) if file.suffix in (".c", ".h", ".cpp", ".hpp")]
        self.assertGreater(len(files), 100)
        faults = [fault for file in files
                  for fault in faults_in(file.relative_to(root).as_posix(), file.read_text(encoding="utf-8"))]
        if faults:
            self.fail("\n" + "\n".join(faults))

    def test_each_kind_of_fault_is_found(self) -> None:
        for file, text in [("core/draw/a.cpp", '#include "core/api/guard.hpp"'),
                           ("render/a.cpp", '#include "core/sim/pool.hpp"'),
                           ("app/cli/a.cpp", '#include "render/renderer.hpp"'),
                           ("app/document/a.cpp", '#include "app/export/pack.hpp"'),
                           ("app/import/xna/a.cpp", '#include "app/import/designer/emitter.hpp"'),
                           ("app/misc/a.cpp", ""),
                           ("core/sim/a.cpp", "#ifdef _WIN32"),
                           ("core/noise/a.hpp", "return __builtin_floor(x);"),
                           ("app/cli/a.cpp", "#include <unistd.h>")]:
            self.assertEqual(len(list(faults_in(file, text))), 1, text)

    def test_shaders_and_comments_are_not_code(self) -> None:
        self.assertEqual(list(faults_in("render/a.cpp", 'f(R"(\n#if SOFT\n)"); // __builtin_floor')), [])


if __name__ == "__main__":
    unittest.main()
