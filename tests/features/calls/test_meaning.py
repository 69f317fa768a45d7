"""Calls matched by the real sentence encoder, on a small invented field."""

import shutil

import pytest

from app.directory.expertise.encoder import Encoder
from app.directory.expertise.language import language_of
from tests.features.calls import texts
from tests.features.calls.field import PAPERS, pdf, word
from tests.product import finished, paper

pytestmark = pytest.mark.usefixtures("encoder")


def ask(product, text, *options, command="partners"):
    path = product.folder / "call.txt"
    path.write_text(text, encoding="utf-8")
    return product.json(command, "--call-file", path, *options)


def fits(answer):
    return {one["author"]["id"]: one["fit"] for one in answer["partners"]}


def names(answer):
    return " / ".join(topic["name"].lower() for topic in answer["topics"])


def test_rules_and_exclusions_steer_nothing(field):
    answer = ask(field, texts.SWINE)
    assert fits(answer) == fits(ask(field, texts.SWINE_SUBJECT))
    assert set(list(fits(answer))[:2]) == {"swine", "flu"}
    assert "african swine fever" in names(answer) and "avian influenza" in names(answer)
    assert not any(word in names(answer) for word in ("gender", "personnel", "listeria", "consorti"))
    assert "Antimicrobial resistance" in [
        one["text"] for one in answer["passages"] if one["use"] == "excluded"
    ]


def test_a_team_leaves_out_what_the_call_rules_out(field):
    team = ask(field, texts.SMOKING, command="team")
    assert {one["author"]["id"] for one in team["members"]} == {"smoke", "adverts"}
    assert "adolescent smoking" in names(team) and "injection" not in names(team)


def test_lay_words_find_the_experts_with_their_closest_papers(field):
    best = ask(field, texts.BEES_IN_LAY_WORDS)["partners"][0]
    assert (best["author"]["id"], best["career"]["last_year"]) == ("bees", 2023)
    assert "honey bee" in best["papers"][0]["title"].lower()
    assert next(iter(fits(ask(field, "bird flu")))) == "flu"


def test_no_one_fits_another_field_and_a_fit_does_not_depend_on_the_others(field, listing):
    answer = ask(field, texts.PHYSICS)
    assert not answer["anyone_fits"] and "No one here fits" in answer["notes"][0]
    alone = ask(field, texts.SWINE_SUBJECT, "--only", listing("pool", "bees", "flu"))
    assert fits(alone).items() <= fits(ask(field, texts.SWINE_SUBJECT, "--top", 50)).items()


def test_topics_can_be_removed_and_added(field):
    answer = ask(
        field, texts.SWINE, "--without", "highly pathogenic avian influenza", "--without", "migratory birds"
    )
    assert "influenza" not in names(answer)
    assert fits(answer)["flu"] < fits(ask(field, texts.SWINE))["flu"] - 0.1
    team = ask(field, texts.SWINE, "Listeria", "--size", 8, command="team")
    assert "cheese" in {one["author"]["id"] for one in team["members"]}


def test_refusals_name_the_cause(field, listing, monkeypatch):
    def refusal(text, *options):
        return field.refusal("partners", "--call-file", listing("call.txt", text), *options)

    assert "is in Portuguese" in refusal(texts.PORTUGUESE)
    assert "no subject" in refusal("The deadline is 3 May. Applicants must hold a PhD.")
    assert "cannot be removed" in refusal(texts.SWINE, "--without", "quarks")
    assert "holds no text" in refusal(" ")
    monkeypatch.setenv("COLLABCAST_ENCODER", str(field.folder))
    assert "no sentence encoder in" in refusal(texts.SWINE)


@pytest.mark.parametrize(
    ("sentence", "used", "left_out"),
    [
        ("Work on vaping falls outside this call.", "", "vaping"),
        ("Proposals on swine fever, which topic 2 covers, are not expected.", "", "swine"),
        ("Anything to do with cheese is off the table.", "", "cheese"),
        ("We are not looking for studies of alcohol.", "", "alcohol"),
        ("Topics that will not be considered include rabies and bats.", "", "rabies"),
        ("Studies on swine fever are welcome, but work on pets will not be funded.", "swine", "pets"),
        ("We will not fund: cheese; Listeria; or alcohol.", "", "alcohol"),
        ("Out of scope: cheese and milk.", "", "cheese"),
        ("We seek work on influenza in birds, excluding ducks.", "influenza", "ducks"),
        ("We seek work on influenza (not in ducks) and its vaccines.", "vaccines", "ducks"),
        ("Topics include, but are not limited to, influenza in ducks.", "ducks", "?"),
        ("Smoking is common among socially excluded adolescents.", "adolescents", "?"),
        ("Up to EUR 3 million is available to study swine fever.", "swine", "EUR"),
        ("\nWe will not fund:\n• cheese\n• alcohol\nInfluenza in ducks is a priority.", "ducks", "alcohol"),
        ("\n\nExclusions\nCheese\nAlcohol\n\nTopics\nInfluenza in ducks", "ducks", "Alcohol"),
        ("Women and minorities are strongly encouraged to take part.", "", "minorities"),
    ],
)
def test_ways_of_wording_a_call(field, sentence, used, left_out):
    answer = ask(field, f"We invite proposals on honey bee health. {sentence}")
    subject = " ".join(one["text"] for one in answer["passages"] if one["use"] == "subject")
    assert used in subject and left_out not in subject


def test_a_call_reads_alike_as_text_pdf_and_word(field, tmp_path):
    expected = fits(ask(field, texts.SWINE))
    for name, data in (("call.pdf", pdf(texts.SWINE)), ("call.docx", word(texts.SWINE))):
        (tmp_path / name).write_bytes(data)
        assert fits(field.json("partners", "--call-file", tmp_path / name)) == expected
        (tmp_path / name).write_bytes(data[: len(data) // 2])
        assert "damaged" in field.refusal("partners", "--call-file", tmp_path / name)


def test_no_paper_is_encoded_twice_and_a_pool_needs_only_its_own(product, listing, monkeypatch):
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, text: encoded.append(text) or encode(self, text))
    product.load(PAPERS)
    assert not encoded
    ask(product, "bird flu", "--only", listing("pool", "flu"))
    assert not any("Listeria" in text for text in encoded)
    product.load([paper("new", 2023, ["new"], title="Rabies in foxes")])
    assert product.json("encode")["encoded"] == len(PAPERS) + 1 - 3
    assert product.json("encode")["encoded"] == 0


def test_the_encoder_comes_from_a_folder_too(field, tmp_path, monkeypatch):
    from huggingface_hub import hf_hub_download

    expected = fits(ask(field, "bird flu"))
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        shutil.copy(hf_hub_download(field.settings.encoder, name, local_files_only=True), tmp_path)
    monkeypatch.setenv("COLLABCAST_ENCODER", str(tmp_path))
    assert fits(ask(field, "bird flu")) == expected


def test_rest_gives_the_same(field):
    with field.client() as client:
        assert finished(client, client.post("/api/v1/encoding", json={}))["result"]["papers"] == len(PAPERS)
        assert client.get("/api/v1/encoding").json()["waiting"] == 0
        text = client.post("/api/v1/call-text", files={"file": texts.SMOKING.encode()}).json()["text"]
        assert client.post("/api/v1/partners", json={"text": text}).json() == ask(field, texts.SMOKING)


@pytest.mark.parametrize(
    ("text", "known", "language"),
    [
        ("de novo assembly of La Tène genomes", 0.8, "English"),
        ("rabies, bats, vaccines", 0, "English"),
        ("tabagismo em adolescentes", 0, "Portuguese"),
        ("Die Ausbreitung der Schweinepest ist für die Landwirtschaft eine Gefahr", 0.6, "German"),
        ("非洲猪瘟的监测", 0, "another language"),
        (
            "Celem konkursu jest wsparcie badań nad afrykańskim pomorem świń oraz grypą ptaków",
            0,
            "another language",
        ),
    ],
)
def test_languages(text, known, language):
    assert language_of(text, lambda _: known) == language


def test_a_text_in_two_languages_is_matched_by_its_english(field):
    answer = ask(field, f"{texts.SWINE_SUBJECT} {texts.PORTUGUESE} {texts.PORTUGUESE} {texts.PORTUGUESE}")
    assert fits(answer) == fits(ask(field, texts.SWINE_SUBJECT))
    assert "another language" in answer["notes"][0]


def test_papers_in_two_languages_take_a_text_in_either(product):
    titles = (
        "Vigilância da peste suína africana em javalis",
        "Vacinas para a gripe aviária em aves",
        "Rabies in bats",
    )
    product.load(
        [paper(f"p{number}", 2020, [f"a{number}"], title=title) for number, title in enumerate(titles)]
    )
    assert next(iter(fits(ask(product, "We fund work on rabies in the bats of Brazil.")))) == "a2"
    answer = ask(product, texts.PORTUGUESE)
    assert list(fits(answer))[-1] == "a2" and "made for English" in answer["notes"][0]
