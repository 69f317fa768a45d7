"""How the network grows with the training window, and which keywords and venues lead."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Table, counted
from app.contracts.charts import BarChart, Chart, Line, LineChart
from app.contracts.requests import PaperChoice, Years


class PrepareRequest(PaperChoice):
    years: Years | None = Field(None, description="Windows start at the first of these. Default: all loaded")


class WindowSize(Model):
    years: str
    width: int
    authors: int
    giant_component: int
    giant_share: float


class NameCount(Model):
    name: str
    papers: int


class Preparation(Answer):
    papers: int = Field(description="Kept in these years")
    papers_too_large: int = Field(description="Left out by the team-size limit")
    max_team_size: int
    windows: list[WindowSize]
    recommended: WindowSize = Field(description="The widest, if the giant component never settles above half")
    counted_years: str = Field(description="Those that the top keywords and venues are counted over")
    top_keywords: list[NameCount]
    top_venues: list[NameCount]

    def sentences(self) -> list[str]:
        window = self.recommended
        share = f"{window.giant_share:.0%} of its {window.authors:,} authors"
        return [
            f"{self.papers:,} papers of {self.provenance.period} are kept, and {self.papers_too_large:,} are left "
            f"out for having more than {self.max_team_size} authors.",
            f"Train on at least {counted(window.width, 'year')}: from that width on, most authors are joined by "
            f"chains of co-authors. The giant component of {window.years} holds {share}."
            if window.giant_share > 0.5
            else f"No window joins half of the authors: the giant component of {window.years} holds {share}. "
            "Train on as many years as you can.",
        ]

    def tables(self) -> list[Table]:
        return [
            Table(
                "windows",
                "The co-authorship network by width of window",
                ["years", "width", "authors", "giant component", "giant share"],
                [tuple(dict(window).values()) for window in self.windows],
            ),
            *(
                Table(
                    f"top-{kind}s",
                    f"Top {kind}s of {self.counted_years}",
                    [kind, "papers"],
                    [(one.name, one.papers) for one in counts],
                )
                for kind, counts in (("keyword", self.top_keywords), ("venue", self.top_venues))
            ),
        ]

    def charts(self) -> list[Chart]:
        widths = [window.width for window in self.windows]
        first_year = self.recommended.years.partition("-")[0]
        charts: list[Chart] = [
            LineChart(
                name=name,
                title=f"{title} by width of window",
                caption=caption,
                x_label=f"years from {first_year}",
                y_label=label,
                lines=[Line(label, widths, [getattr(window, field) for window in self.windows])],
                markers=True,
            )
            for name, title, field, label, caption in (
                ("window-size", "Network size", "authors", "authors", "The authors of each window's papers."),
                ("window-giant", "Giant component", "giant_share", "share of authors", self.sentences()[-1]),
            )
        ]
        if self.top_keywords:
            charts.append(
                BarChart(
                    name="top-keywords",
                    title=f"Top keywords of {self.counted_years}",
                    caption="A keyword that names the whole field links everyone, and is worth excluding.",
                    x_label="papers",
                    categories=[keyword.name for keyword in self.top_keywords],
                    series={"papers": [keyword.papers for keyword in self.top_keywords]},
                )
            )
        return charts
