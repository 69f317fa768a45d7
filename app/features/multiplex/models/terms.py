"""What the terms of the multiplex study mean."""

from app.contracts.answers import Table

TERMS = Table(
    "terms",
    "What the terms mean",
    ["term", "meaning"],
    [
        (
            "Core",
            "The established authors, whose pairs are tested: those with enough co-authors in both periods.",
        ),
        ("New link", "Two Core authors who write together in the later years, and had not in the earlier."),
        (
            "Precision",
            "Of a method's top pairs, as many as there are new links, the share that became links.",
        ),
        (
            "AUC",
            "How often a new link is ranked above a pair that is none: 0.5 is guessing and 1 is perfect. It judges "
            "the whole order, so it can be high while the top of the list is mostly wrong.",
        ),
        ("AP", "Average precision: the share of links among the pairs down to each new link, averaged."),
        ("Layer", "One kind of tie: c co-authorship, r citation, k keyword, i institution, p place."),
        ("Triad", "Two authors, and someone in the middle who is tied to both."),
        ("MAA", "Multiplex Adamic-Adar: counts a pair's triads in all layers, the less connected for more."),
        ("η", "The layer weights of MAA. They sum to 1."),
        ("Giant component", "The largest group of authors who are joined by chains of co-authors."),
    ],
)
