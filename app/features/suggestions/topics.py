"""Which keywords are fit to name as what two people work on, and how to write them."""

import re
from functools import cached_property

import numpy as np
import polars as pl

from app.core.arrays import Floats
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot

# Words that any field uses. A keyword made of these alone names no topic.
GENERAL_WORDS = """
    ability activity adult age agreement algorithm analyses analysis and application approach area aspect assay
    assessment association attitude based basis behavior behaviour benefit bias capacity case challenge change
    characteristic characterization class classification comparison complex component concept condition
    consequence constraint context control cost country data definition description design detection
    determinant determination development difference differentiation distribution diversity dynamic early effect
    efficacy efficiency emergence environment estimation evaluation event evidence evolution example experience
    experiment exposure expression factor feature field form formation framework frequency function future
    general group growth high history human identification impact implementation implication in increase index
    indicator influence information insight interaction issue knowledge large late level life limit long low
    management marker material measure measurement mechanism method methodology middle model modeling modelling
    network new number of optimization organization origin outcome overview parameter part pattern performance
    period perspective population potential practice prediction presence prevalence problem process product
    production profile program property protocol quality quantification question range rate ratio record
    reduction region relationship reliability research response result review rise risk role sample scale
    science selection sensitivity sequence series signature simulation site size source spp stability standard
    state status strategy structure study support survey system technique technology term test the theory time
    tool transition trend type use validation validity value variability variable variation work world year
    central east eastern north northern south southern west western
""".split()  # noqa: SIM905
LONGEST_ACRONYM = 4
# A phrase says more than a word. Web of Science adds keywords of its own, in capitals, from cited titles.
WORD_WEIGHT, CAPITALS_WEIGHT = 0.5, 0.3


class Topics:
    def __init__(self, names: pl.Series, papers: Floats, all_papers: int) -> None:
        self._names = names
        words = names.str.to_lowercase().str.extract_all(r"\w+")
        forms = [
            form for word in GENERAL_WORDS for form in (word, f"{word}s", f"{word}es", f"{word[:-1]}ies")
        ]
        general = words.list.eval(pl.element().is_in(forms)).list.all().to_numpy()
        in_capitals = names.str.contains(r"^\P{Ll}*\p{Lu}\P{Ll}*$").to_numpy()
        # How much it tells that two people share each keyword. It is 0 for one that is not fit to name.
        self.weights: Floats = (
            np.log1p(all_papers / np.maximum(papers, 1))
            * np.where(words.list.len().to_numpy() > 1, 1, WORD_WEIGHT)
            * np.where(in_capitals, CAPITALS_WEIGHT, 1)
            * ~general
        )

    def name(self, keyword: int) -> str:
        """Capitals stay on acronyms and codes alone."""
        name: str = self._names[keyword]
        return re.sub(r"\w+", lambda word: self._word(word[0]), name) if name.isupper() else name

    def _word(self, word: str) -> str:
        is_plain = word.lower() in self._small_words or (len(word) > LONGEST_ACRONYM and word.isalpha())
        return word.lower() if is_plain else word

    @cached_property
    def _small_words(self) -> set[str]:
        """Short words that some keyword writes in lower case."""
        return set(
            self._names.str.extract_all(rf"\b\p{{Ll}}{{2,{LONGEST_ACRONYM}}}\b").explode().drop_nulls()
        )


@per_version
def topics_of(snapshot: Snapshot) -> Topics:
    keywords = snapshot.corpus.keywords
    return Topics(snapshot.keywords["name"], keywords.sum(axis=0), keywords.shape[0])
