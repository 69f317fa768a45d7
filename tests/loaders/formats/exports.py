"""One small invented export in each format. All of them describe the same paper."""

import json

ORCID = "0000000218250097"
HYPHENATED = "0000-0002-1825-0097"
TITLE = "Salt marshes of the Açu delta"
DOI = "10.5555/marsh_1"

NATIVE = (
    json.dumps(
        {
            "id": "p/1",
            "year": 2004,
            "title": TITLE,
            "doi": "https://doi.org/10.5555/MARSH_1",
            "keywords": ["marsh"],
            "references": ["p0", 7],
            "authors": [
                {
                    "id": 1,
                    "name": "Okafor, Ada",
                    "orcid": HYPHENATED,
                    "affiliations": [{"name": "Univ Norte", "state": "Ceará", "country": "Brazil"}],
                },
                {"name": "da Silva, João", "orcid": None, "affiliations": None},
            ],
        },
        ensure_ascii=False,
    )
    + "\n"
)

WOS_TEXT = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Okafor, A
   da Silva, J
AF Okafor, Ada
   da Silva, João
TI Salt marshes of the
   Açu delta
SO COASTS
DE marsh; tidal
   flats
ID SEDIMENT
ZZ a tag from the future
C1 [Okafor, Ada] Univ Norte, Dept Geol, BR-60455 Fortaleza, Ceara, Brazil.
   [Okafor, Ada] Univ Norte, Dept Biol, BR-60455 Fortaleza, Ceara, Brazil.
   [da Silva, João] Beth Israel Hosp, Boston, MA 02215 USA.
EM ada@example.org
RI Silva, Joao/A-1234-2010
OI Stranger, Sam/0000-0001-0000-0001; OKAFOR,
   ADA/{HYPHENATED}
CR Bar-Yosef O, 1998, EVOL COAST, V6, P159, DOI 10.5555/(SICI)6:5<159::A>3.0.CO;2-7
   LI X, 2001, DELTAS, V012, pS5
   Roe A., 1999, A Book, With Commas, DOI [10.5555/B, DOI 10.5555/C]
   [Anonymous], THESIS
PD MAR 17
PY 2004
VL 12
BP 45
DI 10.5555/MARSH_1
UT WOS:000000000000001
ER

EF
"""

WOS_TAB = (
    "PT\tAU\tAF\tTI\tSO\tDE\tID\tC1\tRI\tOI\tCR\tPD\tPY\tVL\tBP\tDI\tUT\n"
    f"J\tOkafor, A; da Silva, J\tOkafor, Ada; da Silva, João\t{TITLE}\tCOASTS\tmarsh; tidal flats\tSEDIMENT\t"
    "[Okafor, Ada] Univ Norte, Dept Geol, BR-60455 Fortaleza, Ceara, Brazil; "
    "[da Silva, João] Beth Israel Hosp, Boston, MA 02215 USA\t"
    f"Silva, Joao/A-1234-2010\tOKAFOR, ADA/{HYPHENATED}\t"
    "Bar-Yosef O, 1998, EVOL COAST, V6, P159, DOI 10.5555/(SICI)6:5<159::A>3.0.CO;2-7; "
    "LI X, 2001, DELTAS, V012, pS5; Roe A., 1999, A Book, DOI [10.5555/B, DOI 10.5555/C]\t"
    "MAR 17\t2004\t12\t45\t10.5555/MARSH_1\tWOS:000000000000001\t\n"
)

WOS_BIBTEX = r"""
@article{ ISI:000000000000001,
Author = {Okafor, Ada and da Silva,
   João},
Title = {{Salt marshes of the Açu delta}},
Journal = {{COASTS}},
Year = {{2004}},
Pages = {{45-67}},
Affiliation = {{Okafor, A (Corresponding Author), Univ Norte, Fortaleza, Ceara, Brazil.
   Okafor, Ada; da Silva, João, Univ Norte, Dept Geol, Fortaleza, Ceara, Brazil.
   da Silva, João, Texas A\&M Univ, College Stn, TX 77843 USA.}},
DOI = {{10.5555/MARSH\_1}},
Keywords = {{marsh}},
ORCID-Numbers = {{Okafor, Ada/0000-0002-1825-0097
   da Silva, Joao/0000-0001-0000-0002}},
Cited-References = {{{[}Anonymous], THESIS.
   Roe A, 1999, DELTAS, V3, P7, DOI 10.5555/a\_b.}},
Unique-ID = {{ISI:000000000000001}},
}
"""

SCOPUS_OLD = f"""Authors,Author(s) ID,Title,Year,DOI,Affiliations,Authors with affiliations,Author Keywords,\
Funding Text 1,References,EID
"Okafor A., da Silva J.",71;72;,{TITLE},2004,{DOI},\
"Dept. of Geology, Universidade do Norte, Fortaleza, CE, Brazil; Tide Institute, Leeds, United Kingdom",\
"Okafor, A., Dept. of Geology, Universidade do Norte, Fortaleza, CE, Brazil, Tide Institute, Leeds, \
United Kingdom; da Silva, J., Tide Institute, Leeds, United Kingdom",marsh,One grant,Another grant,\
"Roe, A., Poe, B., Deltas (1999) Coasts, 3 (2), pp. 7-9; Doe, C., (2001) A Book",2-s2.0-1
"""

SCOPUS_2024 = f"""EID,"Authors","Author full names","Author(s) ID",Title,Year,DOI,Author Keywords,References
2-s2.0-1,Okafor A.; da Silva J.,"Okafor, Ada (71); da Silva, João (72)",71; 72,{TITLE},2004,{DOI},marsh,\
"Roe A., Poe B., Et al., Deltas, Coasts, 3, 2, pp. 7-9, (1999); Doe C., A Book, (2001)"
"""

SCOPUS_2026 = SCOPUS_2024.replace("Roe A., Poe B., Et al.,", "Roe A; Poe B; Zoe C,")

MEDLINE = f"""
PMID- 11
DP  - 2004 Mar 17
TI  - Salt marshes of the
      Açu delta
LID - S0000 [pii]
LID - {DOI} [doi]
FAU - Okafor, Ada
AU  - Okafor A
AUID- ORCID: https://orcid.org/{HYPHENATED}
FAU - da Silva, João
AU  - da Silva J
AD  - Department of Geology, Tide University, Leeds, UK. Electronic address:
      joao@example.org.
CN  - The Delta Study Group
AD  - Group Office, Paris, France.
FIR - Roe, Al
MH  - *Marsh/ecology
SO  - Coasts. 2004.
"""

PUBMED_XML = f"""<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2004 Dec-2005 Jan</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle>Salt marshes of the <i>Açu</i> delta</ArticleTitle>
<AuthorList CompleteYN="N">
<Author><LastName>Okafor</LastName><ForeName>Ada</ForeName><Identifier Source="ORCID">{ORCID}</Identifier></Author>
<Author><LastName>da Silva</LastName><ForeName>João</ForeName></Author>
<Author><CollectiveName>The Delta Study Group</CollectiveName></Author>
</AuthorList></Article><KeywordList><Keyword>marsh</Keyword></KeywordList>
<CommentsCorrectionsList><CommentsCorrections RefType="ErratumIn"><PMID>99</PMID></CommentsCorrections>
</CommentsCorrectionsList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">{DOI}</ArticleId></ArticleIdList>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="pubmed">5</ArticleId></ArticleIdList></Reference>
</ReferenceList></PubmedData></PubmedArticle></PubmedArticleSet>
"""

RIS = f"""TY  - JOUR
AU  - Okafor, Ada
AU  - da Silva, João
TI  - Salt marshes of the
   Açu delta
PY  - 2004/03/17/
DO  - {DOI}
KW  - marsh
AD  - Tide University, Leeds, United Kingdom
AD  - Universidade do Norte, Fortaleza, Brazil
AN  - WOS:000000000000001
ER  -
"""

BIBTEX = r"""Exported by a reference manager

@string{co = "Coasts"}
@comment{not a paper}
@ARTICLE{Okafor Jr.2004,
  AUTHOR = {Okafor, Ada and da Silva,
            Jo{\~a}o and {Sand and Salt Group} and others},
  editor = {Roe, Al},
  title = "Salt marshes of the {A\c{c}u} delta",
  journal = co # { \& 100% Deltas}, year = 2004, month = mar,
  doi = {10.5555/marsh\_1},
  keywords = {marsh, tides}
}
"""

OPENALEX_WORK = {
    "id": "https://openalex.org/W1",
    "doi": f"https://doi.org/{DOI}",
    "title": TITLE,
    "publication_year": 2004,
    "primary_location": {"source": None},
    "keywords": [{"display_name": "marsh"}],
    "referenced_works": ["https://openalex.org/W0"],
    "authorships": [
        {
            "author": {"id": "https://openalex.org/A1", "display_name": "Ada Okafor", "orcid": HYPHENATED},
            "institutions": [
                {"display_name": "Northern University", "ror": "https://ror.org/0abc", "country_code": "BR"}
            ],
            "raw_affiliation_strings": ["Univ. do Norte, Fortaleza, CE, Brasil. ada@example.org"],
        },
        {
            "author": {"id": "https://openalex.org/A9999999999", "display_name": "Unknown"},
            "raw_author_name": "João da Silva",
        },
    ],
}
OPENALEX_PAGE = json.dumps({"meta": {"count": 1}, "results": [OPENALEX_WORK]}, indent=1, ensure_ascii=False)

OPENALEX_CSV = f"""id,doi,title,publication_year,authorships.author.id,authorships.author.display_name,\
authorships.institutions.display_name,keywords.display_name
https://openalex.org/W1,{DOI},{TITLE},2004,|https://openalex.org/A2,Ada Okafor|João da Silva,North|South,marsh
"""

APS = json.dumps(
    {
        "id": "10.5555/Marsh_1",
        "articleType": "article",
        "date": "2004-03-17",
        "title": {"value": "Salt marshes of the <math><mi>Açu</mi></math> delta"},
        "authors": [
            {"type": "Person", "firstname": "Ada", "surname": "Okafor", "affiliationIds": ["a1", "a1", "n1"]},
            {"type": "Person", "name": "João\u2009da Silva"},
            {"type": "Collaboration", "name": "DELTA Collaboration"},
        ],
        "affiliations": [
            {"id": "a1", "name": "Physics Department, <a href='x'>Tide University</a>, Leeds, UK"}
        ],
        "classificationSchemes": {"physh": {"concepts": [{"id": "c1", "label": "marsh"}, {"id": "c2"}]}},
    }
)

APS_CITATIONS = "citing_doi,cited_doi\n10.5555/Marsh_1,10.5555/B\n10.5555/Marsh_1,10.5555/A\n"

AMINER_TEXT = f"#*{TITLE}\n#@Ada Okafor,João da Silva\n#t2004\n#cCoasts\n#index1\n#% \n#%7\n#!Words.\n  \n"

AMINER_V13 = f"""[
  {{
    "_id": "5a",
    "title": "{TITLE}",
    "year": NumberInt(2004),
    "doi": "{DOI}",
    "authors": [{{"_id": "6b", "name": "Ada Okafor", "email": "ada@example.org"}}, {{"name": "João da Silva"}}],
    "fos": ["marsh"],
    "n_citation": NumberInt(0)
  }}
]
"""

TABLE = f"""Paper Title,Authors,Year,DOI,Keywords
{TITLE},"Okafor, Ada; da Silva, João",2004,{DOI},"marsh, tides"
"""

OWNER = "1111222233334444"
LATTES = f"""<?xml version="1.0" encoding="ISO-8859-1"?>\
<CURRICULO-VITAE NUMERO-IDENTIFICADOR="{OWNER}" DATA-ATUALIZACAO="02032020">
<DADOS-GERAIS NOME-COMPLETO="João da Silva" NOME-EM-CITACOES-BIBLIOGRAFICAS="DA SILVA, J.;SILVA, JOAO"
 CPF="SECRET" CIDADE-NASCIMENTO="SECRET" ORCID-ID="https://orcid.org/{HYPHENATED}">
<ENDERECO><ENDERECO-PROFISSIONAL NOME-INSTITUICAO-EMPRESA="Universidade do Norte" PAIS="Brasil" UF="CE"
 CIDADE="Fortaleza" TELEFONE="SECRET" E-MAIL="secret@example.org"/></ENDERECO>
<FORMACAO-ACADEMICA-TITULACAO>
<DOUTORADO STATUS-DO-CURSO="CONCLUIDO" ANO-DE-CONCLUSAO="2001" NOME-COMPLETO-DO-ORIENTADOR="Rui Paz"/>
</FORMACAO-ACADEMICA-TITULACAO>
<ATUACOES-PROFISSIONAIS>
<ATUACAO-PROFISSIONAL NOME-INSTITUICAO="Universidade do Norte"><VINCULOS ANO-INICIO="2002" ANO-FIM=""/>
</ATUACAO-PROFISSIONAL>
<ATUACAO-PROFISSIONAL NOME-INSTITUICAO="Coasts">
<VINCULOS ANO-INICIO="2005" OUTRO-VINCULO-INFORMADO="Revisor de periódico"/></ATUACAO-PROFISSIONAL>
</ATUACOES-PROFISSIONAIS>
<AREAS-DE-ATUACAO><AREA-DE-ATUACAO NOME-DA-AREA-DO-CONHECIMENTO="Geociências"/></AREAS-DE-ATUACAO>
</DADOS-GERAIS>
<PRODUCAO-BIBLIOGRAFICA><ARTIGOS-PUBLICADOS><ARTIGO-PUBLICADO SEQUENCIA-PRODUCAO="1">
<DADOS-BASICOS-DO-ARTIGO TITULO-DO-ARTIGO="{TITLE}" ANO-DO-ARTIGO="2004" DOI="{DOI}"/>
<DETALHAMENTO-DO-ARTIGO TITULO-DO-PERIODICO-OU-REVISTA="Coasts &amp;amp; Deltas"/>
<AUTORES NOME-COMPLETO-DO-AUTOR="SILVA, JOAO" NOME-PARA-CITACAO="SILVA, JOAO" ORDEM-DE-AUTORIA="10"/>
<AUTORES NOME-COMPLETO-DO-AUTOR="Ada Okafor" NOME-PARA-CITACAO="OKAFOR, A." ORDEM-DE-AUTORIA="2"
 NRO-ID-CNPQ="{OWNER}"/>
<PALAVRAS-CHAVE PALAVRA-CHAVE-1="marsh" PALAVRA-CHAVE-2=""/>
</ARTIGO-PUBLICADO></ARTIGOS-PUBLICADOS></PRODUCAO-BIBLIOGRAFICA>
<PRODUCAO-TECNICA><SOFTWARE><AUTORES NOME-COMPLETO-DO-AUTOR="Not Here"/></SOFTWARE></PRODUCAO-TECNICA>
<OUTRA-PRODUCAO><ORIENTACOES-CONCLUIDAS><ORIENTACOES-CONCLUIDAS-PARA-MESTRADO>
<DADOS-BASICOS-DE-ORIENTACOES-CONCLUIDAS-PARA-MESTRADO ANO="2010"/>
<DETALHAMENTO-DE-ORIENTACOES-CONCLUIDAS-PARA-MESTRADO NOME-DO-ORIENTADO="Bia Luz"/>
</ORIENTACOES-CONCLUIDAS-PARA-MESTRADO></ORIENTACOES-CONCLUIDAS></OUTRA-PRODUCAO>
</CURRICULO-VITAE>
"""

PAPERS = {
    "native": NATIVE,
    "wos-text": WOS_TEXT,
    "wos-tab": WOS_TAB,
    "wos-bibtex": WOS_BIBTEX,
    "scopus-old": SCOPUS_OLD,
    "scopus-2024": SCOPUS_2024,
    "scopus-2026": SCOPUS_2026,
    "medline": MEDLINE,
    "pubmed-xml": PUBMED_XML,
    "ris": RIS,
    "bibtex": BIBTEX,
    "openalex-page": OPENALEX_PAGE,
    "openalex-csv": OPENALEX_CSV,
    "aps": APS,
    "aminer-text": AMINER_TEXT,
    "aminer-v13": AMINER_V13,
    "table": TABLE,
    "lattes": LATTES,
}
