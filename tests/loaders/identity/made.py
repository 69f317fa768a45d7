"""Invented records, and short ways to read the graph that they give."""

from itertools import count

from loaders.graph import build_graph
from loaders.records import Affiliation, Curriculum, Mention, Record

LAGOS = Affiliation("University of Lagos", "Lagos", "", "NG")
PORTO = Affiliation("Universidade do Porto", "Porto", "", "PT")
ORCID_1, ORCID_2 = "0000000100000001", "0000000200000002"
_venues = count()


def record(record_id, *authors, source="wos", year=2010, **fields):
    """Each is in a venue of its own, unless one is given."""
    byline = tuple(Mention(one) if isinstance(one, str) else one for one in authors)
    fields = {"title": f"Study {record_id}", "venue": f"Venue {next(_venues)}"} | fields
    return Record(record_id, source, year, authors=byline, **fields)


def native(record_id, *authors, **fields):
    return record(record_id, *authors, source="native", **fields)


def at(name, *affiliations, **fields):
    return Mention(name, affiliations=affiliations, **fields)


def cv(number, name, *works, updated="2020-01-01", aliases=(), **fields):
    owner = Mention(name, source_ids=(f"lattes:{number}",), aliases=aliases)
    return Curriculum(f"lattes:{number}", updated, owner, works=works, **fields)


def bylines(graph):
    found = {paper: [] for paper in graph["Paper"]["id"]}
    for author, paper in graph["AUTHORED"].sort("position").select("source", "target").iter_rows():
        found[paper].append(author)
    return found


def first_authors(*entries):
    """The papers of each first author, such as ["a b", "c"]."""
    papers = {}
    for paper, authors in bylines(build_graph(entries)).items():
        papers.setdefault(authors[0], []).append(paper)
    return sorted(" ".join(own) for own in papers.values())


def names_on(graph, paper):
    names = dict(graph["Author"].select("id", "name").iter_rows())
    return [names[author] for author in bylines(graph)[paper]]


def resolver(graph):
    rows = graph["Author"].select("id", "former_ids").iter_rows()
    return {known: author for author, former in rows for known in (author, *former)}


def same_tables(a, b):
    return all(a[name].equals(b[name]) for name in a)
