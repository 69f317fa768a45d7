"""A record as tagged values in order. The tags that a reader never asks for go into the load report."""

from collections import defaultdict

from loaders.files.text import plain
from loaders.report import FileReport


class Tagged:
    def __init__(self, pairs: list[tuple[str, str]], report: FileReport) -> None:
        self.pairs = [(tag, value.strip()) for tag, value in pairs if value.strip()]
        self._report = report
        self._values = defaultdict(list)
        for tag, value in self.pairs:
            self._values[tag].append(value)
        report.fields.update(self._values)

    def all(self, *tags: str) -> list[str]:
        self._report.reads(tags)
        return [value for tag in tags for value in self._values.get(tag, ())]

    def first(self, *tags: str) -> str:
        return next(filter(None, map(plain, self.all(*tags))), "")

    def peek(self, tag: str) -> list[str]:
        """For a tag whose meaning varies by source: call `all` too if its values are used."""
        return self._values.get(tag, [])
