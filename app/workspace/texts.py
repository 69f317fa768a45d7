"""Papers' title words and cited works, as the matrices that the ranker and the facts read."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.ranker.history import Texts
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot

STEM = 7  # letters of a title word that are compared
# Scripts without spaces between words are compared two characters at a time.
WORD = r"[\p{Han}\p{Hiragana}\p{Katakana}]{2}|[\w&&[^\p{Han}\p{Hiragana}\p{Katakana}]]{3,}"


@per_version
def texts_of(snapshot: Snapshot) -> Texts:
    return texts_in(snapshot.papers)


def texts_in(papers: pl.DataFrame) -> Texts:
    titles = papers["title"].str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\p{Mn}", "")
    stems = titles.str.extract_all(WORD).list.eval(pl.element().str.head(STEM))
    return Texts(_incidence(stems), _incidence(papers["reference_hashes"]))


def _incidence(terms: pl.Series) -> csr_array:
    """Paper x term, from each paper's list of terms; the columns are in the terms' own order."""
    uses = pl.DataFrame({"term": terms}).with_row_index("paper").explode("term").drop_nulls()
    columns = uses["term"].rank("dense").cast(pl.Int32).to_numpy() - 1
    places = uses["paper"].cast(pl.Int32).to_numpy(), columns
    shape = (len(terms), int(columns.max(initial=0)) + 1)
    return csr_array((np.ones(len(uses), np.bool_), places), shape=shape).astype(np.int8)
