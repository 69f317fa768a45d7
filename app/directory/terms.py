"""The terms that describe each paper: its keywords, and the words and pairs of words of its title."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Arrays, Floats
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.name_lists import word_set

# Besides English's stop words: those of titles, and the commonest of neighbouring languages.
EMPTY_WORDS = word_set(
    "using based new study case approach analysis results evidence towards use effect effects preliminary "
    "das del der des die dos ein eine für las les los nas nos para pour por sobre sur uma una und une von"
)
MAX_TERM_LENGTH = 40


class Terms(NamedTuple):
    used: csr_array  # paper x term; ones
    names: list[str]
    appeal: (
        Floats  # as a label: more for a phrase than for a word, and 0 for no keyword where keywords abound
    )

    def telling(self, weights: Floats, count: int) -> list[str]:
        """The names of the few weightiest terms."""
        weights = (weights * self.appeal).round(12)
        weighty = np.flatnonzero(weights > 0)
        return [
            self.names[term]
            for term in self.shown(weighty[np.argsort(-weights[weighty], kind="stable")], count)
        ]

    def shown(self, best_first: Iterable[int], count: int) -> list[int]:
        """The first few terms fit to show, leaving out any that repeats the words of one before it."""
        chosen: dict[int, set[str]] = {}
        for term in (term for term in best_first if self.appeal[term]):
            stems = {word.rstrip("s") for word in self.names[term].split()}
            if not any(stems <= other or other <= stems for other in chosen.values()):
                chosen[term] = stems
            if len(chosen) == count:
                break
        return list(chosen)


@per_version
def terms_of(snapshot: Snapshot) -> Terms:
    kept = snapshot.cached_arrays("terms", lambda: _terms(snapshot))
    shape = len(snapshot.papers), len(kept["names"])
    used = csr_array((np.ones(len(kept["paper"]), np.int32), (kept["paper"], kept["term"])), shape=shape)
    return Terms(used, kept["names"].tolist(), kept["appeal"])


def _terms(snapshot: Snapshot) -> Arrays:
    tagged = snapshot.tables["HAS_KEYWORD"]
    keywords = pl.DataFrame(
        {"paper": tagged["source"], "name": snapshot.keywords["name"].gather(tagged["target"])}
    ).with_columns(pl.col("name").str.to_lowercase().str.replace_all("-", " "), is_keyword=True)
    phrases = _title_phrases(snapshot.papers["title"]).cast({"paper": keywords["paper"].dtype})
    uses = (
        pl.concat([keywords, phrases.with_columns(is_keyword=False)])
        .filter(pl.col("name").str.len_chars() <= MAX_TERM_LENGTH)
        .group_by("paper", "name")
        .agg(pl.any("is_keyword"))
        .filter(pl.len().over("name") > 1)
    )
    terms = uses.group_by("name").agg(keyword_share=pl.mean("is_keyword")).sort("name").with_row_index("term")
    uses = uses.join(terms, "name")
    has_keywords = 2 * tagged["source"].n_unique() > len(snapshot.papers)
    # A word that is one paper's keyword and is in a thousand titles is no keyword of this field.
    fit = terms["keyword_share"] >= 0.2 * has_keywords
    return {
        "paper": uses["paper"].to_numpy(),
        "term": uses["term"].to_numpy(),
        "names": np.array(terms["name"].to_list(), dtype=str),
        "appeal": fit.to_numpy() * np.where(terms["name"].str.contains(" "), 1.3 if has_keywords else 2, 1.0),
    }


def _title_phrases(titles: pl.Series) -> pl.DataFrame:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # slow to import

    word = pl.col("word")
    telling = word.str.contains(r"^\p{L}\w{2,}$") & ~word.is_in(list(ENGLISH_STOP_WORDS | EMPTY_WORDS))
    words = (
        pl.DataFrame(
            {"word": titles.str.normalize("NFC").str.to_lowercase().str.extract_all(r"\w+|[^\w\s-]")}
        )
        .with_row_index("paper")
        .explode("word")
        .with_columns(word=pl.when(telling).then(word))
    )
    follows = pl.when(pl.col("paper") == pl.col("paper").shift(-1)).then(word.shift(-1))
    return pl.concat(
        [words.select("paper", name=word), words.select("paper", name=word + " " + follows)]
    ).drop_nulls()
