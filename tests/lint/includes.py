"""Checks that each file includes only what its folder may use.

All folders share one include path, so the compiler would let any file include any header.

Usage: includes.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# What each layer must not include, whatever it links.
FORBIDDEN = {
    "core": ("ui/", "app/", "tests/"),
    "ui": ("core/store/", "app/", "tests/"),
    "app": ("core/store/", "tests/"),
}


@dataclass(frozen=True)
class Include:
    file: Path
    line: int
    header: str

    def __str__(self) -> str:
        return f"{self.file.as_posix()}:{self.line}: {self.header}"


@dataclass
class Folder:
    """A folder with a CMakeLists.txt that has a target. Its subfolders without one belong to it."""

    library: str | None
    public: set[str]
    private: set[str]


def links_after(keyword: str, cmake: str) -> set[str]:
    lists = re.findall(rf"\b{keyword}((?:\s+\w+::\w+)+)", cmake)
    return set(re.findall(r"pulldesk::(\w+)", " ".join(lists)))


def read_folders(root: Path) -> dict[Path, Folder]:
    folders = {}
    for layer in FORBIDDEN:
        for path in (root / layer).rglob("CMakeLists.txt"):
            cmake = path.read_text(encoding="utf-8")
            library = re.search(r"pulldesk_add_library\((\w+)", cmake)
            folders[path.parent.relative_to(root)] = Folder(
                library[1] if library else None, links_after("PUBLIC", cmake), links_after("LINK", cmake)
            )
    return folders


def read_includes(root: Path) -> Iterator[Include]:
    for layer in FORBIDDEN:
        for path in sorted((root / layer).rglob("*")):
            if path.suffix not in (".cpp", ".h"):
                continue
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if found := re.match(r'\s*#\s*include\s*(?:"(.+?)"|<((?:app|core|ui|tests)/.+?)>)', line):
                    yield Include(path.relative_to(root), number, found[1] or found[2])


def findings(root: Path) -> Iterator[str]:
    folders = read_folders(root)
    libraries = {folder.library: folder for folder in folders.values() if folder.library}

    def home_of(file: Path) -> Path:
        return next(parent for parent in file.parents if parent in folders)

    def with_their_public(names: set[str]) -> set[str]:
        return names.union(*(with_their_public(libraries[name].public) for name in names & libraries.keys()))

    used_by_headers: set[tuple[Path, str | None]] = set()
    for include in read_includes(root):
        layer = include.file.parts[0]
        if include.header.startswith(FORBIDDEN[layer]):
            yield f"{include} is not for {layer}"
            continue
        if ".." in include.header or not (root / include.header).is_file():
            yield f"{include} is not a path from the project's root"
            continue
        home, other = home_of(include.file), home_of(Path(include.header))
        folder, needed = folders[home], folders[other].library
        if home == other:
            continue
        if include.file.suffix == ".h" and folder.library:
            used_by_headers.add((home, needed))
            if needed not in with_their_public(folder.public):
                yield f"{include} needs pulldesk::{needed} under PUBLIC"
        elif needed not in with_their_public(folder.public | folder.private):
            yield f"{include} needs pulldesk::{needed} under LINK"

    for home, folder in sorted(folders.items()):
        for name in sorted(folder.public):
            if (home, name) not in used_by_headers:
                yield f"{home.as_posix()}/CMakeLists.txt: no header needs pulldesk::{name}, so it goes under LINK"


def main() -> int:
    found = list(findings(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2]))
    for finding in found:
        print(finding, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
