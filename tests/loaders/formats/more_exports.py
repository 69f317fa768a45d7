"""The paper of `exports`, in the formats of reference managers, registries and other databases. All invented."""

import json

from tests.loaders.formats.exports import DOI, HYPHENATED, TITLE

ABSTRACT = "Tides shape the marsh."

DIMENSIONS = f""""About the data: Exported on Jan 01, 2025. Criteria: 'marsh' in title."
Rank,Publication ID,DOI,Title,Abstract,Source title,MeSH terms,PubYear,Publication Type,Authors,\
Authors (Raw Affiliation),Authors Affiliations,Research Organizations - standardized,\
Country of standardized research organization,Funder,Cited references,Times cited
1,pub.1,{DOI},{TITLE},{ABSTRACT},Coasts,Marsh; Tides,2004,Article,"Okafor, Ada; da Silva, João",\
"Okafor, Ada (Dept Geol, Univ Norte (UN), Fortaleza, Brazil. ada@example.org); da Silva, João ()",\
"Okafor, Ada (Northern University); da Silva, João (Tide Institute (United Kingdom); Northern University)",\
Northern University; Tide Institute (United Kingdom),Brazil; United Kingdom,Marsh Fund,\
"[Roe, A]|[ur.1]|Deltas|1999|3|2|7-9|10.5555/b|pub.2|4",3
"""

LENS = f"""Lens ID,Title,Publication Year,Publication Type,Source Title,Author/s,Abstract,Fields of Study,Funding,DOI,\
References,Is Open Access
000-000-000-000-01X,{TITLE},2004,journal article,Coasts,Ada Okafor; João da Silva,{ABSTRACT},Marsh,Marsh Fund,{DOI},\
000-000-000-000-002,false
"""

SCIVAL = f"""Data set,Publications in Marsh Studies
Year range,2000 to 2005

Title,Authors,Number of Authors,Scopus Author Ids,Year,Scopus Source title,Volume,Pages,Abstract,DOI,\
Publication type,EID,Institutions,Country/Region,Topic name,Citations
{TITLE},"Okafor, A.| da Silva, J.",2,71| 72,2004,Coasts,-,45-67,{ABSTRACT},{DOI},Article,2-s2.0-1,\
Tide Institute| Northern University,Brazil,Marsh; Tides,3

© 2025 Elsevier B.V. All rights reserved.
"""

SPRINGER = f"""Item Title,Publication Title,Item DOI,Authors,Publication Year,Content Type,URL
{TITLE},Coasts,{DOI},Ada OkaforJoão da Silva,2004,Article,x
"""

IEEE = f"""Document Title,Authors,Author Affiliations,Publication Title,Publication Year,Abstract,DOI,\
Funding Information,Author Keywords,IEEE Terms,Document Identifier,Publisher
{TITLE},A. Okafor; J. da Silva,"Univ Norte, Fortaleza, Brazil; NA",Coasts,2004,{ABSTRACT},{DOI},\
"Marsh Fund(grant numbers:M-1,M-2); ",,Marsh;Tides,IEEE Journals,IEEE
"""

PUBLISH_OR_PERISH = f"""Cites,Authors,Title,Year,Source,GSRank,Type,DOI,AuthorCount,Abstract,Age
3,"A Okafor, J da Silva",{TITLE},2004,Coasts,1,Journal article,{DOI},2,{ABSTRACT},21
"""

OPENALEX_PLAIN = f"""Work ID,Title,Author,Author IDs,Institution,Country,Year,DOI,Type,Keyword,Funder,Abstract,Domain
W1,{TITLE},Ada Okafor|João da Silva,A1|A2,North|South,BR|GB,2004,{DOI},article,marsh,Marsh Fund,{ABSTRACT},Life
"""

OPENALEX_TEXT = f"""FN OpenAlex
VR 1.0
PT J
AU Ada Okafor
   João da Silva
TI {TITLE}
SO
DT Article
C1 [Ada Okafor]
   [João da Silva] Tide Institute, CA
RI Ada Okafor/https://openalex.org/A1, João da Silva/https://openalex.org/A2
FU Marsh Fund [M-1]
PY 2004
VL
BP
DI {DOI}
PM
AB {ABSTRACT}
ER

"""

_NAMES = [
    {"family": "Okafor", "given": "Ada"},
    {"family": "Silva", "non-dropping-particle": "da", "given": "João"},
]
_CSL = {"DOI": DOI, "author": _NAMES, "issued": {"date-parts": [[2004, 3]]}, "keyword": "marsh, tides"}
CSL = json.dumps(
    [{"id": "k", "type": "article-journal", "title": TITLE, "abstract": ABSTRACT, **_CSL}],
    ensure_ascii=False,
    indent=1,
)
_CROSSREF = {
    **_CSL,
    "member": "1",
    "type": "journal-article",
    "title": [TITLE],
    "abstract": f"<jats:p>{ABSTRACT}</jats:p>",
    "author": [*_NAMES, {"name": "The Marsh Consortium"}],
    "funder": [{"name": "Marsh Fund", "award": ["M-1"]}],
    "reference": [{"DOI": "10.5555/B"}, {"author": "Roe", "year": "1999", "volume": "3", "first-page": "7"}],
}
CROSSREF = json.dumps({"status": "ok", "message": {"facets": {}, "items": [_CROSSREF]}}, ensure_ascii=False)

ENDNOTE_TAGGED = f"""%0 Journal Article
%A Okafor, Ada
%A da Silva, João
%D 2004
%T Salt marshes of the
Açu delta
%K marsh
tides
%X {ABSTRACT}
%+ Univ Norte, Fortaleza, Brazil. ada@example.org
%R {DOI}

"""

ENDNOTE_XML = f"""<?xml version="1.0" encoding="UTF-8" ?><xml><records><record><rec-number>1</rec-number>
<ref-type name="Journal Article">17</ref-type><contributors><authors><author><style face="normal">Okafor, Ada</style>
</author><author>da Silva, João</author></authors><secondary-authors><author>Roe, Ed</author></secondary-authors>
</contributors><auth-address>Univ Norte, Fortaleza, Brazil&#xD;Tide Institute, Leeds, UK</auth-address>
<titles><title><style>Salt marshes of the </style><style face="italic">Açu</style><style> delta</style></title></titles>
<keywords><keyword>marsh</keyword></keywords><dates><year>2004</year></dates><abstract>{ABSTRACT}</abstract>
<electronic-resource-num>{DOI}</electronic-resource-num></record></records></xml>
"""

DBLP = f"""<?xml version="1.0"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp><www key="homepages/1/1"><author>Ada Okafor 0002</author><title>Home Page</title></www>
<article key="journals/coasts/OkaforS04"><author orcid="{HYPHENATED}">Ada Okafor 0002</author>
<author pid="12/345">Jo&atilde;o da Silva</author><title>Salt marshes of the <i>Açu</i> delta.</title>
<year>2004</year><journal>Coasts</journal><ee>https://doi.org/{DOI}</ee><cite>journals/coasts/Roe99</cite></article>
</dblp>
"""

_ORCID_WORK = {
    "put-code": 7,
    "title": {"title": {"value": TITLE}},
    "type": "journal-article",
    "publication-date": {"year": {"value": "2004"}, "month": {"value": "03"}, "day": None},
    "external-ids": {
        "external-id": [
            {"external-id-type": "doi", "external-id-value": DOI, "external-id-relationship": "self"},
            {
                "external-id-type": "doi",
                "external-id-value": "10.5555/book",
                "external-id-relationship": "part-of",
            },
        ]
    },
}
_CONTRIBUTORS = [
    {"credit-name": {"value": name}, "contributor-attributes": {"contributor-role": role}}
    for name, role in (("Ada Okafor", "author"), ("João da Silva", None), ("Ed Roe", "editor"))
]
ORCID_WORKS = json.dumps(
    {"bulk": [{"work": {**_ORCID_WORK, "contributors": {"contributor": _CONTRIBUTORS}}}]}, ensure_ascii=False
)
_JOB = {
    "start-date": {"year": {"value": "2001"}},
    "end-date": None,
    "organization": {"name": "Univ Norte", "address": {"city": "Fortaleza", "region": None, "country": "BR"}},
}
ORCID_RECORD = json.dumps(
    {
        "orcid-identifier": {"path": HYPHENATED},
        "history": {"last-modified-date": {"value": 1136116800000}},
        "person": {"name": {"given-names": {"value": "Ada"}, "family-name": {"value": "Okafor"}}},
        "activities-summary": {
            "employments": {"affiliation-group": [{"summaries": [{"employment-summary": _JOB}]}]},
            "works": {"group": [{"work-summary": [_ORCID_WORK, {**_ORCID_WORK, "put-code": 8}]}]},
        },
    }
)
ORCID_XML = f"""<?xml version="1.0" encoding="UTF-8"?>
<r:record xmlns:r="http://www.orcid.org/ns/record" xmlns="http://www.orcid.org/ns/common">
<orcid-identifier><path>{HYPHENATED}</path></orcid-identifier>
<history><last-modified-date>2006-01-01T12:00:00.000Z</last-modified-date></history>
<person><name visibility="public"><given-names>Ada</given-names><family-name>Okafor</family-name></name></person>
<activities-summary><employments><affiliation-group><employment-summary><start-date><year>2001</year></start-date>
<organization><name>Univ Norte</name><address><city>Fortaleza</city><country>BR</country></address></organization>
</employment-summary></affiliation-group></employments><works><group><work-summary put-code="7">
<title><title>{TITLE}</title></title><type>journal-article</type>
<publication-date><year>2004</year><month>03</month></publication-date><external-ids><external-id>
<external-id-type>doi</external-id-type><external-id-value>{DOI}</external-id-value></external-id></external-ids>
</work-summary></group></works></activities-summary></r:record>
"""

MORE_PAPERS = {
    "dimensions": DIMENSIONS,
    "lens": LENS,
    "scival": SCIVAL,
    "springer": SPRINGER,
    "ieee": IEEE,
    "publish-or-perish": PUBLISH_OR_PERISH,
    "openalex-plain": OPENALEX_PLAIN,
    "openalex-text": OPENALEX_TEXT,
    "csl": CSL,
    "crossref": CROSSREF,
    "endnote-tagged": ENDNOTE_TAGGED,
    "endnote-xml": ENDNOTE_XML,
    "dblp": DBLP,
    "orcid-works": ORCID_WORKS,
}
