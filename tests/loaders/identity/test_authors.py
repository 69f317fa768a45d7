import pytest

from loaders.graph import build_graph
from loaders.records import Curriculum, Mention, Post, Supervision
from tests.loaders.identity.made import (
    LAGOS,
    ORCID_1,
    ORCID_2,
    PORTO,
    at,
    bylines,
    cv,
    first_authors,
    names_on,
    native,
    record,
    resolver,
)


def test_an_orcid_joins_whatever_the_name():
    people = first_authors(
        record("a", at("Okafor, Ada", orcid=ORCID_1)), record("b", at("Berg, Ada", orcid=ORCID_1))
    )
    assert people == ["a b"]


def test_different_orcids_never_join_and_a_third_namesake_then_needs_backing():
    assert first_authors(
        record("a", at("Okafor, Ada", LAGOS, orcid=ORCID_1), "Berg, Nils"),
        record("b", at("Okafor, Ada", PORTO, orcid=ORCID_2), "Berg, Nils"),
        record("c", at("Okafor, Ada", PORTO)),
        record("d", "Okafor, Ada"),
    ) == ["a", "b c", "d"]


def test_source_ids_keep_namesakes_apart_until_an_orcid_joins_them():
    def author(number, **more):
        return at("Li, X.", LAGOS, source_ids=(f"scopus:{number}",), **more)

    assert first_authors(
        record("a", author(1), "Berg, Nils"),
        record("b", author(1)),
        record("c", author(2, orcid=ORCID_1), "Berg, Nils"),
        record("d", author(3, orcid=ORCID_1)),
    ) == ["a b", "c d"]


def test_an_id_on_two_names_of_one_byline_is_ignored_there():
    twice = record("a", at("Okafor, Ada", orcid=ORCID_1), at("Berg, Nils", orcid=ORCID_1))
    graph = build_graph([twice, record("b", at("Berg, Nils", orcid=ORCID_1))])
    assert names_on(graph, "a") == ["Okafor, Ada", "Berg, Nils"]
    assert bylines(graph)["a"][1] == bylines(graph)["b"][0] == "orcid:0000-0001-0000-0001"


def test_a_rare_full_name_joins_by_itself():
    assert first_authors(record("a", "Okafor, Adaeze"), record("b", "Adaeze OKAFOR")) == ["a b"]


def test_a_lifetime_of_silence_parts_two_bearers_of_a_name():
    assert first_authors(record("a", "Okafor, Adaeze", year=1925), record("b", "Okafor, Adaeze")) == [
        "a",
        "b",
    ]


@pytest.mark.parametrize("name", ["Wang, Wei", "Smith, John", "Silva, Maria", "Li, X", "Okafor, A"])
def test_a_common_name_or_a_lone_initial_needs_backing(name):
    papers = (
        record("a", name, "Berg, Nils"),
        record("b", name, "Berg, Nils"),
        record("c", name, "Diallo, Awa"),
    )
    assert first_authors(*papers) == ["a b", "c"]


def test_the_corpus_shows_which_other_names_are_common():
    given = [f"{a}{b}ra" for a in "BDFKLM" for b in "aeiouy"]
    crowd = [record(f"x{one}", f"Novak, {one}", f"{one}sky, Jan") for one in given]
    assert {"a", "b"} <= set(first_authors(record("a", "Novak, Jan"), record("b", "Novak, Jan"), *crowd))


@pytest.mark.parametrize(
    ("backed", "expected"),
    [
        (record("b", "Okafor, A.", venue="Same"), ["a", "b"]),
        (record("b", at("Okafor, A.", PORTO), "Diallo, Awa"), ["a", "b"]),
        (record("b", "Okafor, A.", "Berg, N."), ["a b"]),
        (record("b", at("Okafor, A.", LAGOS)), ["a b"]),
        (record("b", "Okafor, A.", references=("a",)), ["a b"]),
        (record("b", at("Okafor, Alan", LAGOS), "Berg, Nils", references=("a",)), ["a", "b"]),
    ],
    ids=["venue", "nothing shared", "co-author", "affiliation", "citation", "another given name"],
)
def test_a_compatible_name_joins_only_with_backing(backed, expected):
    assert (
        first_authors(record("a", at("Okafor, Ada", LAGOS), "Berg, Nils", venue="Same"), backed) == expected
    )


def test_an_initial_does_not_chain_two_people():
    assert first_authors(
        record("ada", "Okafor, Ada", "Berg, Nils"),
        record("alan", "Okafor, Alan", "Berg, Nils", "Diallo, Awa"),
        record("either", "Okafor, A", "Berg, Nils"),
    ) == ["ada", "alan", "either"]
    assert first_authors(
        record("ada", "Okafor, Ada", "Berg, Nils"),
        record("alan", "Okafor, Alan", "Berg, Nils", "Diallo, Awa"),
        record("closer", "Okafor, A", "Berg, Nils", "Diallo, Awa"),
    ) == ["ada", "alan closer"]


def test_half_a_surname_does_not_chain_two_people():
    names = {"gil": "Ruiz Gil, Inés", "half": "Ruiz, Inés", "paz": "Ruiz Paz, Inés"}
    people = first_authors(*(record(paper, name, "Berg, Nils") for paper, name in names.items()))
    assert not any({"gil", "paz"} <= set(papers.split()) for papers in people)


def test_a_double_surname_does_not_chain_the_bearers_of_its_halves():
    names = {"edith": "Ruiz, Edith", "both": "Ruiz-Gil, E.", "erick": "Gil, Erick"}
    people = first_authors(*(record(paper, name, "Berg, Nils") for paper, name in names.items()))
    assert not any({"edith", "erick"} <= set(papers.split()) for papers in people)


def test_a_career_goes_on_where_the_source_begins_to_give_full_names():
    early = [record("a", "HATCHARD, JW", year=1995), record("b", "Hatchard, JW", year=2004)]
    late = record("c", Mention("Hatchard, James W.", aliases=("Hatchard, JW",)), year=2009)
    graph = build_graph([*early, late])
    assert graph["Author"]["name"].to_list() == ["Hatchard, James W."]
    rival = record("d", Mention("Hatchard, June W.", aliases=("Hatchard, JW",)), year=2009)
    assert {"c", "d"} <= set(first_authors(*early, late, rival))


def test_someone_who_goes_by_a_middle_name_is_one_person():
    names = {"a": "Lindqvist, TD", "b": "Lindqvist, T. Douglas", "c": "Lindqvist, Douglas"}
    assert first_authors(*(record(paper, name, "Berg, Nils") for paper, name in names.items())) == ["a b c"]


def test_a_misprint_that_an_orcid_ties_to_a_person_does_not_shut_out_their_other_papers():
    assert first_authors(
        record("a", at("Okafor, Adaeze Ngozi", orcid=ORCID_1), "Berg, Nils"),
        record("b", at("Okafor, Ngozi A.", orcid=ORCID_1)),
        record("c", "Okafor, Adaeze N.", "Berg, Nils"),
    ) == ["a b c"]


def test_a_name_never_matches_the_tail_of_another():
    assert first_authors(record("a", "No, R", "Berg, Nils"), record("b", "Moreno, R", "Berg, Nils")) == [
        "a",
        "b",
    ]


def test_every_author_is_kept_with_their_particles_and_namesakes_on_a_byline_stay_two():
    names = ["Li, X", "Li, X", "Li, Y", "de Souza, Ana", "Da Silva, Rui", "Dos Santos, Bia", "Kim, J"]
    graph = build_graph([record("a", *names)])
    assert names_on(graph, "a") == names
    assert graph["Paper"]["author_count"].to_list() == [7]


def test_a_repeated_author_and_their_address_count_once():
    ada, li = at("Okafor, Ada", LAGOS, LAGOS), at("Li, X", source_ids=("scopus:1",))
    graph = build_graph([record("a", ada, li, ada, li, "Berg, Nils")])
    assert names_on(graph, "a") == ["Okafor, Ada", "Li, X", "Berg, Nils"]
    assert graph["AUTHORED"]["position"].to_list() == [1, 2, 3]
    assert len(graph["AFFILIATED_WITH"]) == 1


def test_the_same_initials_twice_in_a_large_team_are_two_people():
    team = [f"Berg{letter}, N" for letter in "abcdefghijklmnopqrst"]
    assert names_on(build_graph([record("a", "Okafor, A", *team, "Okafor, A")]), "a").count("Okafor, A") == 2


def test_placeholders_and_groups_make_no_person_and_et_al_marks_the_byline_as_cut():
    graph = build_graph(
        [record("a", "Okafor, Ada", "KESTREL Collaboration", "et al."), record("b", "[Anonymous]")]
    )
    assert graph["Author"]["name"].to_list() == ["Okafor, Ada"]
    assert graph["Paper"].select("author_count", "byline_cut").rows() == [(1, True), (0, False)]


def test_native_ids_outrank_names_and_orcids_and_draw_in_mentions_without_one():
    graph = build_graph(
        [
            native("a", Mention("Okafor, Ada", "x/1", ORCID_1), Mention("Berg, Nils", "n")),
            native("b", Mention("Okafor, Ada", "x/2", ORCID_1)),
            native("c", "Nils Berg", Mention("Okafor-Reyes, A.", "x/1")),
        ]
    )
    assert bylines(graph) == {"a": ["x/1", "n"], "b": ["x/2"], "c": ["n", "x/1"]}


def test_an_id_that_was_handed_out_resolves_after_later_loads():
    first = [record("m", "Okafor, A", "Berg, Nils"), record("n", at("Okafor, A.", LAGOS))]
    handed_out = [authors[0] for authors in bylines(build_graph(first)).values()]
    later = record("a", at("Okafor, Ada", LAGOS, orcid=ORCID_1), "Berg, Nils", year=2001)
    resolves = resolver(build_graph([*first, later]))
    assert len(set(handed_out)) == 2
    assert {resolves[one] for one in handed_out} == {"orcid:0000-0001-0000-0001"}


def test_later_papers_leave_an_id_as_it_is():
    first = record("m", "Okafor, Adaeze")
    before, after = build_graph([first]), build_graph([first, record("a", "Okafor, Adaeze", year=2020)])
    assert before["Author"]["id"].equals(after["Author"]["id"])


def work(record_id, *authors, **fields):
    return record(record_id, *authors, source="lattes", **fields)


def with_lattes_id(name, number):
    return Mention(name, source_ids=(f"lattes:{number}",))


def test_a_lattes_id_counts_only_where_the_name_agrees():
    ana = cv(1, "Costa, Ana Lima", work("a", with_lattes_id("Costa, Ana Lima", 1)), aliases=("LIMA, A.",))
    others = cv(
        2,
        "Prado, Davi",
        work("b", with_lattes_id("LIMA, Ana", 1), with_lattes_id("Prado, Davi", 2)),
        work("c", with_lattes_id("Rocha, Caio", 1), with_lattes_id("Prado, Davi", 2)),
    )
    graph = build_graph([ana, others])
    assert bylines(graph)["b"] == ["lattes:1", "lattes:2"]
    assert names_on(graph, "c") == ["Rocha, Caio", "Prado, Davi"]


def test_a_cv_gives_its_owner_a_phd_areas_posts_and_students():
    student = Supervision(Mention("Caio Rocha"), owner_supervised=True, year=2015)
    paper = work("a", with_lattes_id("Prado, D.", 2), "Rocha, C.")
    facts = {"phd_year": 1999, "areas": ("Física",), "address": PORTO, "posts": (Post(LAGOS, 2003, 2004),)}
    graph = build_graph([cv(2, "Prado, Davi", paper, supervisions=(student,), **facts)])
    owner = graph["Author"].filter("has_cv").select("name", "phd_year", "cv_institution", "cv_country")
    assert owner.rows() == [("Prado, Davi", 1999, "univ-porto", "PT")]
    assert graph["SUPERVISED"].select("source", "target", "year").rows() == [
        ("lattes:2", bylines(graph)["a"][1], 2015)
    ]
    assert graph["WORKS_IN"].rows() == [("lattes:2", "fisica")]
    assert graph["AFFILIATED_WITH"].select("target", "year").rows() == [
        ("univ-lagos", 2003),
        ("univ-lagos", 2004),
    ]


def test_a_newer_cv_replaces_an_older_in_either_order_and_keeps_ids_alive():
    old = cv(2, "Prado, Davi", work("dropped", "Rocha, Caio"), updated="2019-12-31")
    new = cv(2, "Prado, Davi", work("added", "Rocha, Caio"))
    [handed_out] = bylines(build_graph([old]))["dropped"]
    for graph in (build_graph([old, new]), build_graph([new, old])):
        assert bylines(graph) == {"added": [resolver(graph)[handed_out]]}


def test_a_crowd_of_namesakes_is_sorted_by_co_authors():
    partners = [f"{a}{b}{c}ston, Eve" for a in "BDFKLMNPRT" for b in "aeiou" for c in "lmnr"]
    papers = [record(f"p{n}", at("Wang, Y", LAGOS), partners[n % 200]) for n in range(2000)]
    assert [len(own.split()) for own in first_authors(*papers)] == [10] * 200


def test_a_group_stands_for_authors_who_are_not_named():
    assert build_graph([record("a", "Okafor, Ada", "Kestrel Study Group")])["Paper"]["byline_cut"].item()


def test_an_orcid_on_someone_who_elsewhere_writes_with_its_owner_is_a_slip():
    assert first_authors(
        record("a", at("Okafor, Ada", orcid=ORCID_1)),
        record("b", at("Okafor, Ada", orcid=ORCID_1)),
        record("c", at("Okafor, Ngozi", orcid=ORCID_1)),
        record("d", "Okafor, Ngozi", "Okafor, Ada"),
    ) == ["a b", "c d"]


def test_two_orcids_that_one_byline_gives_to_two_authors_stay_two_people():
    both = at("Okafor, A", orcid=ORCID_1, source_ids=("orcid:0000-0002-0000-0002",))
    pair = record("b", at("Okafor, Ada", orcid=ORCID_1), at("Okafor, Alan", orcid=ORCID_2))
    assert names_on(build_graph([record("a", both), pair]), "b") == ["Okafor, Ada", "Okafor, Alan"]


def test_an_orcid_record_and_a_cv_are_one_person_and_the_cv_speaks():
    owner = Mention("Prado, Davi", orcid=ORCID_1)
    lattes = Curriculum("lattes:2", "2020-01-01", owner, phd_year=1999)
    graph = build_graph([lattes, Curriculum("orcid:0000-0001-0000-0001", "2024-01-01", owner)])
    assert graph["Author"].select("id", "phd_year").rows() == [("lattes:2", 1999)]


def test_a_supervision_in_progress_runs_to_the_date_of_the_cv():
    student = Supervision(Mention("Caio Rocha"), True, 2017, "phd", in_progress=True)
    [row] = build_graph([cv(2, "Prado, Davi", supervisions=(student,))])["SUPERVISED"].to_dicts()
    assert (row["first_year"], row["year"], row["ongoing"], row["level"]) == (2017, 2020, True, "phd")


TEAM = ("Berg, Nils", "Diallo, Awa")


@pytest.mark.parametrize(
    "names",
    [
        "Okafor, Virginia|Okafor, Virgina",
        "Okafor, Christopher|Okafor, Christoph",
        "Okafor, Philippa|Okafor, Phillipa|Okafor, Pip",
        "Lindqvist, Adaeze|Lindqvsit, Adaeze",
    ],
)
def test_a_misprint_or_familiar_form_joins_on_strong_evidence_only(names):
    def people(*team):
        return first_authors(*(record(f"p{n}", name, *team) for n, name in enumerate(names.split("|"))))

    assert len(people(*TEAM)) == 1
    assert len(people(TEAM[0])) > 1


@pytest.mark.parametrize(
    "names",
    [
        "Okafor, Daniel|Okafor, Daniela",
        "Okafor, Francesco|Okafor, Francesca",
        "Okafor, Joseph|Okafor, Josephine",
        "Okafor, Yuki|Okafor, Yuri",
        "Wang, Xiaoming|Wang, Xiaoping",
        "Petrov, A|Petrova, A",
    ],
)
def test_names_a_letter_apart_may_be_two_people_of_one_team(names):
    papers = (record(f"p{n}", name, *TEAM) for n, name in enumerate(names.split("|")))
    assert len(first_authors(*papers)) == 2


@pytest.mark.parametrize(
    ("name", "other"), [("Okafor, Ada", "Okafor, A."), ("Wang, Xiaoming", "Wang, Xiaoming")]
)
def test_a_rare_subject_backs_a_name(name, other):
    field = [record(f"x{n}", title="Pottery of the delta") for n in range(60)]
    papers = [
        record("a", name, title="Pearl millet at the delta", keywords=("phytoliths",)),
        record("b", other, title="Phytoliths of millet"),
        record("c", other, title="Pottery of the delta, again"),
    ]
    found = bylines(build_graph([*field, *papers]))
    assert found["a"] == found["b"] != found["c"]


def test_a_middle_name_for_the_first_needs_more_and_other_middle_names_forbid_a_misprint():
    def people(names, *team):
        return len(first_authors(*(record(name, name, *team) for name in names)))

    names = "Okafor, Maria Silvia", "Okafor, Silvia"
    assert (people(names, *TEAM), people(names, *TEAM, "Reyes, Ana", "Quist, Per")) == (2, 1)
    assert people(("Okafor, Virginia M.", "Okafor, Virgina", "Okafor, Virgina J."), *TEAM) == 2
