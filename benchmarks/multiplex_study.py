"""The multiplex study's results on the real corpora."""

from benchmarks.harness import CORPORA, Bench

PAPER_METHODS = ("maa", "aa_c", "aa_r", "aa_k", "aa_aggregated")


def run(bench: Bench) -> None:
    studies, five_layers = {}, {}
    for corpus, (_, train, test) in CORPORA.items():
        product, years = bench.product(corpus), ("--train", train, "--test", test)
        studies[corpus] = product.json("study", *years)
        five_layers[corpus] = product.json("sweep", *years, "--layers", "c,r,k,i,p", "--step", 0.1)

    def row(name: str, label: str, cells: list[str]) -> None:
        bench.row(**{name: label}, **dict(zip(CORPORA, cells, strict=True)))

    for position, k_min in enumerate((3, 5)):
        bench.heading(f"k_min = {k_min}")
        tables = [study["cores"][position]["evaluation"] for study in studies.values()]
        for count in ("authors", "core", "new_links"):
            row("shape", count, [f"{table[count]:,}" for table in tables])
        for layer in "crk":
            row(
                "shape",
                f"mean degree, {layer}",
                [f"{table['layers'][layer]['mean_degree']:,.1f}" for table in tables],
            )
        for method in PAPER_METHODS if position else tables[0]["methods"]:
            row("precision / AUC", f"`{method}`", [results(table["methods"][method]) for table in tables])
        for method in PAPER_METHODS:
            bounds = ["{auc_worst:.3f}–{auc_best:.3f}".format(**table["methods"][method]) for table in tables]
            row("AUC bounds", f"`{method}`", bounds)

    three_layers = [study["cores"][0]["sweep"] for study in studies.values()]
    for title, sweeps in (("Three layers", three_layers), ("Five layers", list(five_layers.values()))):
        bench.heading(title)
        row("precision / AUC", "default η", [results(sweep["default"]) for sweep in sweeps])
        row("precision / AUC", "tuned η", [results(sweep["tuning"]["later"]) for sweep in sweeps])
        row("precision / AUC", "best with hindsight", [results(sweep["best"]) for sweep in sweeps])
        row("precision / AUC", "the tuned weights", [f"`{sweep['tuning']['eta']}`" for sweep in sweeps])


def results(found: dict) -> str:
    return "{precision:.3f} / {auc:.3f}".format(**found)
