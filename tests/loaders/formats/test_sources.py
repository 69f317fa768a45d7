import gzip
import io
import random
import tarfile
import zipfile

import pytest

from loaders import parallel_reading
from loaders.errors import InputError
from loaders.files import archives, documents
from loaders.reading import MAX_REJECTIONS_IN_A_ROW, read_paths
from loaders.records import Record, Rejection
from tests.loaders.formats.exports import LATTES, NATIVE, PUBMED_XML, RIS, WOS_TEXT
from tests.loaders.formats.test_tables import workbook


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def tarred(content):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        member = tarfile.TarInfo("inner")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return gzip.compress(file.getvalue(), mtime=0)


def test_a_folder_loads_in_order_past_bad_files_with_progress(tmp_path):
    files = {
        "a/deep/one.txt": WOS_TEXT.encode(),
        "b.zip": b"PK\x03\x04" + b"\0" * 88,
        "c.txt": b"Dear colleague,\nplease find attached.\n",
        "d.txt": b"",
        "e.xls": b"\xd0\xcf\x11\xe0",
        "f.zip": zipped(one=zipped(cv=LATTES), two=tarred(RIS.encode()), **{"__MACOSX/x": "junk"}),
        ".DS_Store": b"junk",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    steps = []
    wos, *rejections, cv, ris = read_paths(
        [tmp_path], progress=lambda _, done, total: steps.append((done, total))
    )
    assert (wos.source, len(cv.works), ris.source) == ("wos", 1, "ris")
    causes = {"b.zip": "damaged", "c.txt": "Unsupported format", "d.txt": "empty", "e.xls": "Office"}
    for rejection, (name, cause) in zip(rejections, causes.items(), strict=True):
        assert rejection.whole_file
        assert rejection.where.endswith(name)
        assert cause in rejection.reason
    assert "Scopus CSV" in rejections[1].reason
    assert steps == sorted(steps)
    assert steps[-1][0] == steps[-1][1] > 0


def test_two_processes_read_what_one_does(tmp_path, monkeypatch):
    for number, text in enumerate([WOS_TEXT * 3, LATTES, RIS, "Dear colleague"]):
        (tmp_path / str(number)).write_text(text, encoding="utf-8")
    alone = parallel_reading.read_all([tmp_path], lambda *_: None)
    monkeypatch.setattr(parallel_reading, "SMALLEST_SHARE", 1)
    assert parallel_reading.read_all([tmp_path], lambda *_: None) == alone
    assert (len(alone[0]), len(alone[1])) == (6, 4)


def test_a_missing_path_or_an_empty_folder_stops_the_load(tmp_path):
    with pytest.raises(InputError, match="no readable file"):
        list(read_paths([tmp_path / "absent"]))
    with pytest.raises(InputError, match="holds no files"):
        list(read_paths([tmp_path]))


def test_a_truncated_gzip_is_reported(read):
    assert "cut short" in read(gzip.compress(WOS_TEXT.encode())[:-20])[-1].reason


def test_records_before_a_cut_are_kept(read):
    whole = WOS_TEXT.removesuffix("EF\n")
    paper, rejection = read(whole + "PT J\nAU Ro")
    assert isinstance(paper, Record)
    assert rejection.where.endswith("record 2")
    assert "EF" in read(whole)[1].reason
    assert len(read(WOS_TEXT + "\ufeff" + WOS_TEXT)) == 2


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(a=data), tarred])
def test_an_archive_that_expands_too_far_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(archives, "FREE_EXPANSION", 100_000)
    (rejection,) = read(pack(NATIVE.encode() * 10_000))
    assert "expands past the limit" in rejection.reason


def test_a_file_of_nothing_but_bad_records_is_given_up(read):
    outcomes = read(NATIVE + "{\n" * 50_000)
    assert len(outcomes) == 1 + MAX_REJECTIONS_IN_A_ROW + 1
    assert outcomes[-1].whole_file


def test_archives_nest_up_to_the_limit(read):
    deepest = zipped(a=gzip.compress(zipped(b=NATIVE)))
    assert read(deepest) == read(NATIVE)
    assert "nested past the limit" in read(gzip.compress(deepest))[0].reason


@pytest.mark.parametrize(
    "start",
    ['{"id": "', '[{"id": "', "PT J\nTI ", "TY  - JOUR\nTI  - ", "<PubmedArticleSet><a>", "@misc{k,\n"],
)
def test_an_endless_record_is_refused(read, monkeypatch, start):
    monkeypatch.setattr(documents, "MAX_RECORD_CHARACTERS", 100_000)
    assert "longer than the limit" in read(start + "x" * 1_000_000)[-1].reason


def test_xml_entities_are_refused(read, tmp_path):
    (tmp_path / "private").write_text("private")
    for definition in ('"aaaaaaaaaa"', f'SYSTEM "{(tmp_path / "private").as_uri()}"'):
        text = PUBMED_XML.replace('SYSTEM "absent.dtd"', f"[<!ENTITY a {definition}>]").replace("Salt", "&a;")
        (rejection,) = read(text)
        assert "entities" in rejection.reason


@pytest.mark.parametrize(
    "archive",
    [zipped(a=NATIVE), tarred(NATIVE.encode()), workbook([["title", "authors"], ["T", "Ann Roe"]])],
    ids=["zip", "tar.gz", "xlsx"],
)
def test_a_mutated_archive_gives_records_or_a_refusal(read, archive):
    rng = random.Random(0)
    for _ in range(120):
        data = bytearray(archive)
        data[rng.randrange(len(data))] = rng.randrange(256)
        outcomes = read(bytes(data))
        assert outcomes
        assert all(isinstance(item, Record | Rejection) for item in outcomes)
