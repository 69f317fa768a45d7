"""PubMed XML, from a search or from the baseline files."""

from functools import partial

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.documents import Document
from loaders.files.text import one_line, split_list
from loaders.files.xml_items import Element, holds_element, xml_items
from loaders.formats.bylines import byline
from loaders.formats.fields import date_in, first_page, person_name, publication_year
from loaders.formats.funding import funding
from loaders.formats.kinds import Outcomes, TextFormat, convert_each, numbered
from loaders.formats.written_references import add_references
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Mention, Record
from loaders.report import FileReport
from loaders.work_types import work_type

_TAGS = ("PubmedArticle", "PubmedBookArticle")
_USED = (
    *("PMID", "ArticleIdList", "ELocationID", "Article", "ArticleTitle", "Journal", "Book", "Pagination"),
    *("AuthorList", "Abstract", "KeywordList", "MeshHeadingList", "GrantList", "ReferenceList"),
    *("CommentsCorrectionsList", "PublicationTypeList", "PublicationType", "PublicationStatus"),
)


def _texts(element: Element, path: str) -> list[str]:
    return [text for found in element.xpath(path) if (text := one_line("".join(found.itertext())))]


def _text(element: Element, *paths: str) -> str:
    return next((text for path in paths for text in _texts(element, path)), "")


def _record(report: FileReport, article: Element) -> Record:
    report.fields.update(part.tag for part in article.xpath("*/* | */Article/*"))
    pubmed_id = _text(article, "*/PMID")
    if not pubmed_id:
        raise InputError("The article has no PMID. Export it again from PubMed.")
    published = _texts(article, "*/Article/Journal/JournalIssue/PubDate/* | BookDocument/Book/PubDate/*")
    year = publication_year(" ".join(published))
    separator = "-" if all(part.isdecimal() for part in published) else " "
    lists = "(*/Article | BookDocument)/AuthorList[not(@Type='editors')]"
    authors, cut = byline(map(_mention, article.xpath(f"{lists}/Author[not(@ValidYN='N')]")), split=False)
    doi = "*/ArticleIdList/ArticleId[@IdType='doi']", "*/Article/ELocationID[@EIdType='doi']"
    cited = ".//Reference/ArticleIdList/ArticleId"
    cited_ids = _texts(article, f"{cited}[@IdType='pubmed'] | .//CommentsCorrections[@RefType='Cites']/PMID")
    cited_dois = filter(None, map(clean_doi, _texts(article, f"{cited}[@IdType='doi']")))
    keywords = _texts(article, "*/KeywordList/Keyword | */MeshHeadingList/MeshHeading/DescriptorName")
    record = Record(
        id=f"PMID:{pubmed_id}",
        source="pubmed",
        year=year,
        date=date_in(separator.join(published)[:11], year),
        title=_text(article, "*/Article/ArticleTitle", "*/ArticleTitle", "*/Book/BookTitle"),
        doi=clean_doi(_text(article, *doi)),
        venue=_text(article, "*/Article/Journal/Title", "*/Book/BookTitle"),
        volume=_text(article, "*/Article/Journal/JournalIssue/Volume"),
        page=first_page(_text(article, "*/Article/Pagination/*")),
        authors=authors,
        byline_cut=cut or bool(article.xpath(f"{lists}[@CompleteYN='N']")),
        keywords=tuple(dict.fromkeys(keywords)),
        references=tuple(dict.fromkeys([*(f"PMID:{number}" for number in cited_ids), *cited_dois])),
        abstract=" ".join(_texts(article, "(*/Article | BookDocument)/Abstract/AbstractText")),
        type=work_type(";".join(_texts(article, ".//PublicationType"))),
        accepted=_text(article, "*/PublicationStatus") == "aheadofprint",
        funding=funding((_text(each, "Agency"), _text(each, "GrantID")) for each in article.iter("Grant")),
    )
    return add_references(record, _texts(article, ".//Reference[not(ArticleIdList)]/Citation"))


def _mention(author: Element) -> Mention:
    """A group has no LastName, and so comes out nameless."""
    given = author.findtext("ForeName") or author.findtext("Initials") or ""
    addresses = ["".join(each.itertext()) for each in author.iter("Affiliation")]
    return Mention(
        person_name(author.findtext("LastName") or "", given),
        orcid=clean_orcid(author.findtext("Identifier[@Source='ORCID']") or ""),
        affiliations=parse_addresses([each for address in addresses for each in split_list(address, "; ")]),
    )


def _read(document: Document) -> Outcomes:
    document.report.reads(_USED)
    return convert_each(numbered(document, xml_items(document, *_TAGS)), partial(_record, document.report))


FORMAT = TextFormat("PubMed XML", lambda head: holds_element(head, "PubmedArticleSet", *_TAGS), _read)
