"""An erased person leaves no trace, and their co-authors lose nothing."""

import json
import subprocess
import sys
import zipfile

import pyarrow as pa
import pytest

from tests.product import Product, finished, paper

ORCID, CV_ID = "0000-0002-1825-0097", "1111222233335555"
LAB = {"name": "Zanzibar Seagrass Lab", "city": "Kizimkazi", "country": "TZ"}
ZOE = {"id": "zq-4471", "name": "Quillfeather, Zoë", "orcid": ORCID, "affiliations": [LAB]}
PAPERS = [
    paper("p1", 2001, [ZOE, "bo", "cy"], abstract="Tides. (c) 2001 Zoë Quillfeather", keywords=["tides"]),
    paper("p2", 2002, ["bo", "di"], references=["p1"]),
    paper("p3", 2003, [{"id": "zq-old", "name": "Quillfeather, Z."}, "di"]),
]
CV = f"""<CURRICULO-VITAE NUMERO-IDENTIFICADOR="{CV_ID}" DATA-ATUALIZACAO="15122020">
<DADOS-GERAIS NOME-COMPLETO="Zoë Quillfeather" ORCID-ID="https://orcid.org/{ORCID}"/>
<PRODUCAO-BIBLIOGRAFICA><ARTIGOS-PUBLICADOS><ARTIGO-PUBLICADO>
<DADOS-BASICOS-DO-ARTIGO TITULO-DO-ARTIGO="Salt marshes of the north" ANO-DO-ARTIGO="2004"/>
<AUTORES NOME-COMPLETO-DO-AUTOR="Zoë Quillfeather" ORDEM-DE-AUTORIA="1"/>
<AUTORES NOME-COMPLETO-DO-AUTOR="Rui Lima" ORDEM-DE-AUTORIA="2"/>
</ARTIGO-PUBLICADO></ARTIGOS-PUBLICADOS></PRODUCAO-BIBLIOGRAFICA></CURRICULO-VITAE>"""
TRACES = ["quillfeather", "zq-4471", "zq-old", ORCID, ORCID.replace("-", ""), CV_ID, "kizimkazi"]


def contents(path):
    if path.name.endswith(".zst"):
        return pa.input_stream(path, "zstd").read()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    return path.read_bytes()


def traces_in(product):
    files = {path: contents(path).lower() for path in product.home.rglob("*") if path.is_file()}
    return {(path.name, trace) for path, held in files.items() for trace in TRACES if trace.encode() in held}


def traces_on(neo4j):
    everything = "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN properties(n), properties(r)"
    held = json.dumps(neo4j.run(everything)).lower()
    return [trace for trace in TRACES if trace in held]


def with_zoe(product):
    files = [product.file(PAPERS), product.folder / f"{CV_ID}.xml"]
    files[1].write_text(CV, encoding="utf-8")
    product.json("load", files[0])
    product.json("load", files[1])
    product.json("merge", "zq-4471", "zq-old")
    product.json("authors", "quill")
    assert {trace for _, trace in traces_in(product)} == set(TRACES)
    return files


def bylines(product):
    papers = map(json.loads, product.run("export").stdout.splitlines())
    return {one["id"]: (one["author_count"], [author["name"] for author in one["authors"]]) for one in papers}


def test_it_asks_first_and_leaves_no_trace_even_after_a_later_load(product):
    files = with_zoe(product)
    asked = product.refusal("erase", "zq-4471")
    assert all(said in asked for said in ("Nothing was erased", "3 papers", "backups", "--yes"))
    assert product.json("erase", ORCID, "--yes")["papers"] == 3
    assert traces_in(product) == set()
    left = bylines(product)
    assert (left["p1"], left["p2"]) == ((3, ["Bo", "Cy"]), (2, ["Bo", "Di"]))

    assert [product.json("load", file)["records_new"] for file in files] == [0, 0]
    product.load([paper("p4", 2005, [ZOE, "ed"])])
    product.json("rebuild")
    assert bylines(product) == left | {"p4": (2, ["Ed"])}
    assert traces_in(product) == set()


def test_neo4j_and_a_replica_keep_no_trace_even_of_an_annotated_person(on_neo4j, neo4j, tmp_path):
    with_zoe(on_neo4j)
    on_neo4j.json("undo", 1)
    neo4j.run("MATCH (a:Author) WHERE a.id STARTS WITH 'zq' SET a.note = 'met' CREATE (a)-[:WON]->(:Grant)")
    on_neo4j.json("merge", "zq-4471", "zq-old")
    replica = Product(tmp_path / "replica", COLLABCAST_READ_ONLY="true", **neo4j.settings)
    replica.json("authors", "quill")
    assert traces_on(neo4j) and traces_in(replica)
    on_neo4j.json("erase", "zq-4471", "--yes")
    assert replica.json("authors", "quill")["authors"] == []
    assert (traces_on(neo4j), traces_in(on_neo4j), traces_in(replica)) == ([], set(), set())
    assert neo4j.run("MATCH (g:Grant) RETURN count(g) AS grants") == [{"grants": 2}]


def test_over_rest_it_deletes_the_reports_of_earlier_jobs(product):
    with_zoe(product)
    with product.client() as client:
        earlier = finished(
            client, client.post("/api/v1/corrections", json={"hide": [{"authors": ["zq-4471"]}]})
        )
        assert "Quillfeather" in json.dumps(earlier["result"])
        assert client.post("/api/v1/erasure", json={"author": "zq-4471"}).status_code == 422
        job = finished(client, client.post("/api/v1/erasure", json={"author": "zq-4471", "yes": True}))
        assert (job["status"], job["result"]["papers"]) == ("done", 3)
        assert client.get("/api/v1/authors/zq-4471").status_code == 404
        earlier = client.get(earlier["url"]).json()
        assert (earlier["result"], earlier["error"]["status"]) == (None, 410)
    assert traces_in(product) == set()


# Dies when a method has returned.
KILLED = """
import os, pkgutil, sys, app.cli.main
kind, method = pkgutil.resolve_name(sys.argv.pop(1)), sys.argv.pop(1)
real = getattr(kind, method)
setattr(kind, method, lambda *arguments: (real(*arguments), os._exit(9)))
app.cli.main.main()
"""


@pytest.mark.parametrize(
    "after",
    [("loaders.ledger.folder.Ledger", "_save"), ("cypher.stores.ladybug_files.GraphFiles", "switch_to")],
)
def test_the_next_command_finishes_an_erasure_that_was_killed(product, after):
    with_zoe(product)
    command = [sys.executable, "-c", KILLED, *after, "erase", "zq-4471", "--yes"]
    assert subprocess.run(command, env=product.process_environment).returncode == 9
    assert traces_in(product)
    product.json("stats")
    assert traces_in(product) == set()


def test_removing_an_import_leaves_no_name_in_the_corrections(product):
    product.load(PAPERS[1:2])
    hers = product.load(PAPERS[::2])["import_id"]
    product.json("merge", "zq-4471", "zq-old")
    product.json("hide", "zq-4471")
    product.json("remove", hers)
    assert "quillfeather" not in {trace for _, trace in traces_in(product)}
