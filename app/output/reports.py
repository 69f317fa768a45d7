"""Writes an answer to files: one of a chosen format, or a folder with every table and figure."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from pydantic_core import to_json

from app.contracts.answers import Answer, Table
from app.contracts.charts import Chart
from app.contracts.errors import RequestError
from app.core.progress import Progress, silent
from app.output.display import cell_text, numeric_columns, provenance_line
from app.output.spreadsheets import as_xlsx, csv_parts, table_of

FILE_TYPES = (".json", ".csv", ".xlsx", ".html")
MAX_PAGE_ROWS = 300
Drawn = list[tuple[Chart, dict[str, bytes]]]


def check_output(path: Path) -> None:
    """Refuse a path before the work is done, not after."""
    if path.suffix and path.suffix.lower() not in FILE_TYPES and not path.is_dir():
        raise RequestError(f"Cannot write '{path.name}'. Name a folder, or a {', '.join(FILE_TYPES)} file.")


def save(answer: Answer, title: str, path: Path, progress: Progress = silent) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    match "" if path.is_dir() else path.suffix.lower():
        case ".json":
            _write(path, answer.json_parts())
        case ".csv":
            _write(path, csv_parts(table_of(answer, None), answer.provenance))
        case ".xlsx":
            path.write_bytes(as_xlsx(answer))
        case ".html":
            path.write_bytes(_page(answer, title, _drawn(answer, progress)))
        case _:
            write_report(answer, title, path, progress)


def write_report(answer: Answer, title: str, folder: Path, progress: Progress = silent) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "result.json", answer.json_parts())
    (folder / "tables.xlsx").write_bytes(as_xlsx(answer))
    for table in answer.tables():
        _write(folder / f"{table.name}.csv", csv_parts(table, answer.provenance))
    for name, parts in answer.attachments().items():
        _write(folder / name, parts)
    drawn = _drawn(answer, progress)
    for chart, images in drawn:
        for suffix, image in images.items():
            (folder / f"{chart.name}.{suffix}").write_bytes(image)
    (folder / "report.html").write_bytes(_page(answer, title, drawn))
    (folder / "contents.json").write_bytes(to_json(_contents(answer, drawn)))


def _write(path: Path, parts: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(parts)


def _page_tables(answer: Answer) -> list[Table]:
    return [table for table in answer.tables() if table.rows and not table.file_only]


def _contents(answer: Answer, drawn: Drawn) -> dict[str, object]:
    """The report as data, for frontends that lay it out themselves."""
    return {
        "sentences": answer.sentences(),
        "tables": [
            vars(table) | {"rows": list(table.rows[:MAX_PAGE_ROWS]), "row_count": len(table.rows)}
            for table in _page_tables(answer)
        ],
        "figures": [
            {"name": chart.name, "title": chart.title, "caption": chart.caption} for chart, _ in drawn
        ],
    }


def _drawn(answer: Answer, progress: Progress) -> Drawn:
    charts, drawn = answer.charts(), []
    for done, chart in enumerate(charts):
        from app.output.figures import draw

        progress("Drawing figures", done, len(charts))
        drawn.append((chart, draw(chart)))
    return drawn


def _page(answer: Answer, title: str, drawn: Drawn) -> bytes:
    parts = [f"<p>{escape(sentence)}</p>" for sentence in answer.sentences()]
    parts += map(_table, _page_tables(answer))
    parts += [
        f'<figure><img alt="{escape(chart.title)}" src="data:image/svg+xml;base64,'
        f'{b64encode(images["svg"]).decode()}"><figcaption>{escape(chart.caption)}</figcaption></figure>'
        for chart, images in drawn
    ]
    template = Template(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
    provenance = provenance_line(answer.provenance, with_parameters=True)
    return template.substitute(
        title=escape(title), body="\n".join(parts), provenance=escape(provenance)
    ).encode()


def _table(table: Table) -> str:
    kinds = ["number" if numeric else "text" for numeric in numeric_columns(table)]
    head = "".join(
        f'<th class="{kind}">{escape(name)}</th>' for name, kind in zip(table.columns, kinds, strict=True)
    )
    rows = "\n".join(
        "<tr>"
        + "".join(
            f'<td class="{kind}">{escape(cell_text(cell, name))}</td>'
            for cell, name, kind in zip(row, table.columns, kinds, strict=True)
        )
        + "</tr>"
        for row in table.rows[:MAX_PAGE_ROWS]
    )
    cut = (
        f" The first {MAX_PAGE_ROWS} of {len(table.rows):,} rows." if len(table.rows) > MAX_PAGE_ROWS else ""
    )
    return (
        f"<h2>{escape(table.title)}</h2><p>{escape(table.caption + cut)}</p>"
        f'<div class="scrolls"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'
    )
