"""Every format. Of each kind, the first that recognises a file reads it."""

from loaders.formats import native, wos_bibtex, wos_table, wos_text

TEXT_FORMATS = (
    wos_text.FORMAT,
    wos_bibtex.FORMAT,
)
JSON_FORMATS = (native.FORMAT,)
TABLE_FORMATS = (wos_table.FORMAT,)
