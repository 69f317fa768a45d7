"""The embedded store's folder: a file for each write, and CURRENT, which names the one in use and its size."""

from pathlib import Path

from cypher.atomic import patiently, replacing, written_in


class GraphFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pointer = folder / "CURRENT"

    def current(self) -> Path:
        """Raises OSError for a file that is missing or cut short, which Ladybug might open and misread."""
        name, size = self._pointed_at()
        path = self._folder / name
        if size and size != str(path.stat().st_size):
            raise OSError(f"{name} is not of the size that was written")
        return path

    def switch_to(self, path: Path) -> None:
        with replacing(self._pointer) as draft:
            draft.write_text(f"{path.name} {path.stat().st_size}")

    def all(self) -> list[Path]:
        return written_in(self._folder, r"CURRENT|[0-9a-f]{12}\.lbug(\.[\w.]+)?")

    def unused(self) -> list[Path]:
        used = (self._pointed_at()[0], self._pointer.name) if self._pointer.exists() else ()
        return [path for path in self.all() if path.name not in used]

    def _pointed_at(self) -> tuple[str, str]:
        name, _, size = patiently(self._pointer.read_bytes).decode(errors="replace").partition(" ")
        return name, size
