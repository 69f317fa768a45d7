"""Every format but the plain table and its layouts. Of each kind, the first that recognises a file reads it."""

from loaders.formats import (
    aminer_json,
    aminer_text,
    aps_citations,
    aps_json,
    bibtex,
    csl_json,
    dblp,
    endnote,
    lattes,
    medline,
    native,
    openalex_csv,
    openalex_json,
    openalex_text,
    orcid,
    publish_or_perish,
    pubmed_xml,
    ris,
    scopus,
    wos_bibtex,
    wos_table,
    wos_text,
)

TEXT_FORMATS = (
    lattes.FORMAT,
    pubmed_xml.FORMAT,
    endnote.XML,
    dblp.FORMAT,
    orcid.XML,
    openalex_text.FORMAT,
    wos_text.FORMAT,
    wos_bibtex.FORMAT,
    medline.FORMAT,
    ris.FORMAT,
    aminer_text.FORMAT,
    endnote.TAGGED,
    bibtex.FORMAT,
)
JSON_FORMATS = (
    openalex_json.FORMAT,
    aps_json.FORMAT,
    orcid.JSON,
    aminer_json.FORMAT,
    publish_or_perish.FORMAT,
    csl_json.FORMAT,
    native.FORMAT,
)
TABLE_FORMATS = (
    wos_table.FORMAT,
    scopus.FORMAT,
    openalex_csv.FORMAT,
    aps_citations.FORMAT,
)
