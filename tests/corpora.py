"""Corpora for tests of the numeric core: written out paper by paper, or random from a seed."""

from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from app.core.layers.corpus import UNKNOWN, Affiliations, Corpus


@dataclass
class Paper:
    """Authors, keywords and venues are numbers; `cites` holds positions in the list of papers."""

    year: int
    authors: list[int]
    keywords: list[int] = field(default_factory=list)
    cites: list[int] = field(default_factory=list)
    venue: int = UNKNOWN


def _matrix(rows, width, positions=False):
    entries = [
        (row, column, place if positions else 1)
        for row, columns in enumerate(rows)
        for place, column in enumerate(dict.fromkeys(columns), 1)
    ]
    row, column, value = np.array(entries, np.int32).reshape(-1, 3).T
    return csr_array((value, (row, column)), shape=(len(rows), max(width, column.max(initial=-1) + 1)))


def corpus_of(papers, affiliations=(), authors=0):
    """An affiliation is (author, year, institution, city, country). `authors` pads with idle people."""
    return Corpus(
        year=np.array([paper.year for paper in papers], np.int32),
        team_size=np.array([len(set(paper.authors)) for paper in papers], np.int32),
        venue=np.array([paper.venue for paper in papers], np.int32),
        bylines=_matrix([paper.authors for paper in papers], authors, positions=True),
        citations=_matrix([paper.cites for paper in papers], len(papers)),
        keywords=_matrix([paper.keywords for paper in papers], 0),
        affiliations=Affiliations(*np.array(affiliations, np.int32).reshape(-1, 5).T.copy()),
    )


def random_papers(seed, authors=60, papers=120, keywords=40, years=(2000, 2009), references=2.0):
    """In order of year. People with close numbers work together and share topics; a few teams are large."""
    rng = np.random.default_rng(seed)
    made = []
    for number, year in enumerate(np.sort(rng.integers(years[0], years[1] + 1, papers))):
        lead = rng.integers(authors)
        size = 16 if rng.random() < 0.03 else rng.integers(0, 5)
        team = [lead, *(lead + np.rint(rng.standard_t(2, size) * 5).astype(int)) % authors]
        topics = lead * keywords // authors + rng.geometric(0.3, rng.integers(0, 4) if keywords else 0)
        cites = rng.integers(0, number, rng.poisson(references)) if number else []
        made.append(
            Paper(
                int(year),
                list(dict.fromkeys(map(int, team))),
                [int(topic % keywords) for topic in topics],
                [int(cited) for cited in cites],
                int(rng.integers(3)),
            )
        )
    return made


def affiliations_of(papers):
    """Eight people to an institution and two institutions to a city; everyone drifts with the years."""
    stays = sorted({(author, paper.year) for paper in papers for author in paper.authors if author % 7})
    places = [(author + year % 100 // 3) // 8 for author, year in stays]
    return [(*stay, place, place // 2, place // 4) for stay, place in zip(stays, places, strict=True)]


def random_corpus(seed, authors=60, **options):
    """Takes the options of `random_papers`."""
    papers = random_papers(seed, authors, **options)
    return corpus_of(papers, affiliations_of(papers), authors)
