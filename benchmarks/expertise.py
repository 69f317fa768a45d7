"""How well a later paper's text finds its authors and those it cites, and how long a search by text takes."""

from collections.abc import Iterator

import numpy as np

from app.contracts.experts import CLOSE, RELATED
from app.core.arrays import Floats, Mask
from app.core.layers.corpus import Period
from app.core.progress import silent
from app.directory.expertise.matching import Matcher, encoder_for
from app.directory.expertise.terms import term_index
from app.directory.expertise.vectors import encode_all
from app.features.calls.models import PartnersRequest
from app.features.calls.partners import partners
from app.workspace.snapshot import Snapshot
from benchmarks.clocks import duration, seconds
from benchmarks.harness import Bench

CORPUS, FIRST_LATER_YEAR = "wos-archaeology", 2022
PEOPLE, TEXTS = 350, 900
CALLS = (
    "We invite proposals on the spread of early farming in Europe. Awards are up to EUR 2 million.",
    "The call supports research on machine learning for graphene imaging. Applicants must hold a PhD.",
)


def loss(fit: Floats, higher: Mask, lower: Mask) -> float:
    """For each person, the share of pairs of texts that are put in the wrong order; then the mean."""
    shares = [
        np.mean(np.sign(column[low][None] - column[high][:, None]) + 1) / 2
        for column, high, low in zip(fit.T, higher.T, lower.T, strict=True)
        if high.any()
    ]
    return float(np.mean(shares))


def rankings(snapshot: Snapshot) -> Iterator[dict[str, str]]:
    """A sample of people with 4 to 40 earlier papers, against a sample of later papers with abstracts."""
    corpus, random = snapshot.corpus, np.random.default_rng(0)
    period = Period(snapshot.period().first, FIRST_LATER_YEAR - 1)
    bylines = (corpus.bylines > 0).astype(np.int32)
    earlier = np.flatnonzero(period.holds(corpus.year))
    counts = bylines[earlier].sum(axis=0)
    people = np.sort(random.permutation(np.flatnonzero((counts >= 4) & (counts <= 40)))[:PEOPLE])
    has_abstract = snapshot.papers["abstract"].is_not_null().to_numpy()
    later = random.permutation(np.flatnonzero((corpus.year >= FIRST_LATER_YEAR) & has_abstract))[:TEXTS]
    texts = [
        f"{title}. {abstract}"
        for title, abstract in snapshot.papers.select("title", "abstract")[later].rows()
    ]
    own = bylines[later][:, people].toarray() > 0
    cited = ((corpus.citations[later][:, earlier] @ bylines[earlier][:, people]).toarray() > 0) & ~own
    other = ~own & ~cited

    vectors = encode_all(encoder_for(snapshot, silent), texts, "", silent)
    titles, abstracts = (
        Matcher(snapshot, people, period, silent, with_abstracts=one) for one in (False, True)
    )
    terms, postings = term_index(snapshot).vectors(texts)
    for method, closeness in {
        "encoder, titles": titles.cosines(vectors),
        "encoder, abstracts": abstracts.cosines(vectors),
        "TF-IDF": (terms @ postings[:, titles.papers]).toarray(),
        "both, titles encoded": titles.closeness(texts, vectors),
        "both, abstracts encoded": abstracts.closeness(texts, vectors),
    }.items():
        fit = titles.fits_from(closeness).fit
        shares = (
            " / ".join(f"{np.mean(fit[pairs] >= least):.0%}" for least in (RELATED, CLOSE))
            for pairs in (cited, other)
        )
        yield {
            "method": method,
            "loss_own": f"{loss(fit, own, other):.3f}",
            "loss_cited": f"{loss(fit, cited, other):.3f}",
            **dict(zip(("cited_related_/_close", "others_related_/_close"), shares, strict=True)),
        }


def run(bench: Bench) -> None:
    for corpus in (*([CORPUS] if CORPUS in bench.corpora else []), *bench.sizes):
        product, files = bench.product(corpus), [bench.folder / f"call-{number}.txt" for number in (1, 2)]
        bench.command(product, "authors", "a")  # so that reading the graph is not counted
        costs = []
        for file, text in zip(files, CALLS, strict=True):
            file.write_text(text)
            costs.append(bench.command(product, "partners", "--call-file", file))
        with product.workspace() as workspace:
            partners(workspace, PartnersRequest(text=CALLS[0]))
            served = seconds(lambda: partners(workspace, PartnersRequest(text=CALLS[1])), 5)
        bench.row(
            corpus=corpus if isinstance(corpus, str) else f"{corpus:,} synthetic authors",
            first_search=duration(costs[0].seconds),
            its_peak=f"{costs[0].peak_gb:.2f} GB",
            later_command=duration(costs[1].seconds),
            later_in_the_service=duration(served),
        )
    if CORPUS in bench.corpora:
        for row in rankings(bench.snapshot(CORPUS)):
            bench.row(**row)
