"""A plain recount of facts from `export`, over papers of every size, to hold the product's statements against."""

import json
import re
from collections import defaultdict


class Recount:
    """People and papers are ids. With `until`, later papers are left out; undated ones always count."""

    def __init__(self, product, until=None):
        records = [json.loads(line) for line in product.run("export").stdout.split("\n") if line]
        self.papers = {one["id"]: one for one in records if until is None or (one.get("year") or 0) <= until}
        self.bylines = {key: {one["id"] for one in paper["authors"]} for key, paper in self.papers.items()}
        self.names, self.written = {}, defaultdict(set)
        for key, paper in self.papers.items():
            for author in paper["authors"]:
                self.names[author["id"]] = author["name"]
                self.written[author["id"]].add(key)
        self.by_output = sorted(self.names, key=lambda one: (-len(self.written[one]), one))

    def joint_papers(self, a, b):
        return self.written[a] & self.written[b]

    def coauthors(self, a):
        return set().union(*(self.bylines[paper] for paper in self.written[a])) - {a}

    def common_coauthors(self, a, b):
        return self.coauthors(a) & self.coauthors(b)

    def citations(self, a, b):
        """Each paper of a's with a paper of b's that it cites."""
        return {
            (paper, cited)
            for paper in self.written[a]
            for cited in self.papers[paper]["references"]
            if cited in self.written[b]
        }

    def common_keywords(self, a, b):
        return self._all("keywords", a) & self._all("keywords", b)

    def common_references(self, a, b):
        return self._all("reference_hashes", a) & self._all("reference_hashes", b)

    def _all(self, field, a):
        return {value for paper in self.written[a] for value in self.papers[paper].get(field) or ()}

    def check_reason(self, a, b, reason):
        """Every claim in a reason why b is suggested to a is true, and no co-author or citation is left out."""

        def number(pattern):
            found = re.search(rf"([\d,]+) {pattern}", reason)
            return int(found[1].replace(",", "")) if found else None

        common, keywords = self.common_coauthors(a, b), self.common_keywords(a, b)
        assert (number("co-authors? in common") or 0) == len(common), reason
        if named := re.search(r"co-authors? in common \((.*?)\)(?:;|\.$)", reason):
            assert set(named[1].split("; ")) - {"…"} <= {self.names[one] for one in common}, reason
        topics = re.findall("“(.*?)”", reason)
        assert {one.lower() for one in topics} <= {one.lower() for one in keywords}, reason
        if topics:
            assert (number("keywords in common") or len(topics)) == len(keywords), reason
        if "no shared topic" in reason:
            assert not keywords, reason
        assert number("cited works? in common") in (None, len(self.common_references(a, b))), reason
        mutual, surname = "hey cite each other" in reason, self.names[a].partition(",")[0].rstrip(".")
        assert (mutual or f"ited by {surname}" in reason) == bool(self.citations(a, b)), reason
        assert (mutual or f"ites {surname}" in reason) == bool(self.citations(b, a)), reason
