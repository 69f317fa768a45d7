"""The list and the conflicts of someone who is not loaded. Nothing is stored, and no model is fitted for them."""

from collections import defaultdict
from datetime import date
from itertools import chain

import numpy as np
from pydantic import ValidationError

from app.contracts.answers import counted
from app.contracts.errors import RequestError, describe_invalid
from app.directory.search import directory_of
from app.features.conflicts.models import Finding, ScreenOptions
from app.features.conflicts.use_cases import spans_of, ties_of
from app.features.fetch.use_cases import fetch_records
from app.features.newcomer.adviser import NewcomerAdviser
from app.features.newcomer.dossier import Dossier, dossier_of
from app.features.newcomer.matching import Matches, matches_of
from app.features.newcomer.models import NewcomerConflict, NewcomerRequest, NewcomerSuggestions, PapersRead
from app.features.newcomer.visit import Visit
from app.features.suggestions.models import ListOptions, named
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identifiers import clean_orcid
from loaders.reading import read_paths


def suggest_for_newcomer(workspace: Workspace, request: NewcomerRequest) -> NewcomerSuggestions:
    return answer_for(workspace, request, _dossier(workspace, request))


def answer_for(workspace: Workspace, request: NewcomerRequest, dossier: Dossier) -> NewcomerSuggestions:
    snapshot, screen = workspace.snapshot(), _screen_options(request)
    rules = next(iter(spans_of(screen).values())).text.rpartition(": ")[0]
    matches = matches_of(snapshot, dossier)
    visit = Visit(snapshot, workspace.store, dossier, matches)
    options = ListOptions(**request.model_dump(include=set(ListOptions.model_fields), exclude_unset=True))
    adviser = NewcomerAdviser(snapshot, options, workspace.progress, visit, matches)
    made = adviser.list_for(visit.newcomer, adviser.suggester.top(visit.newcomer))
    conflicts, possible = _conflicts(snapshot, visit, matches, screen)
    directory = directory_of(snapshot)
    reading = PapersRead(
        papers=len(dossier.papers),
        already_loaded=len(matches.papers),
        coauthors=len(matches.coauthors) + len(matches.strangers),
        coauthors_found=len(matches.coauthors),
        own_records=directory.people([one for one in matches.own_records if directory.visible[one]]),
        namesakes=directory.people([one for one in matches.namesakes if directory.visible[one]]),
    )
    assert screen.on
    screened = (
        f"By the rules “{rules}” as of {screen.on}, the loaded data shows {counted(len(conflicts), 'conflict')} and "
        f"{counted(len(possible), 'possible conflict')}. It cannot clear anyone."
    )
    return NewcomerSuggestions(
        **dict(made) | {"notes": dossier.notes + made.notes},
        reading=reading,
        rules=rules,
        on=screen.on,
        conflicts=conflicts,
        possible=possible,
        summary=[*_on_reading(made.author.name, reading), screened],
    )


def _screen_options(request: NewcomerRequest) -> ScreenOptions:
    try:
        return ScreenOptions.model_validate({"rules": request.rules, "on": request.on or date.today()})
    except ValidationError as error:
        raise RequestError(describe_invalid([(one["loc"], one["msg"]) for one in error.errors()])) from error


def _dossier(workspace: Workspace, request: NewcomerRequest) -> Dossier:
    if request.orcid and not clean_orcid(request.orcid):
        raise RequestError(f"'{request.orcid}' is no ORCID. Write it as 0000-0002-1825-0097.")
    orcids = [request.orcid] if request.orcid and not request.papers and not request.doi else []
    fetched = fetch_records(workspace, orcids, request.doi) if orcids or request.doi else []
    if not request.papers and not fetched:
        cause = "OpenAlex has no paper for that." if orcids or request.doi else "There is nothing to go on."
        raise RequestError(f"{cause} Give the newcomer's papers or CV, their ORCID, or their papers' DOIs.")
    read = read_paths(request.papers, encoding=request.encoding) if request.papers else ()
    dossier = dossier_of(chain(read, fetched), request.name, request.orcid)
    if (missing := len({doi.lower() for doi in request.doi}) - len(fetched)) > 0:
        dossier.notes.append(f"OpenAlex has no paper for {missing:,} of the DOIs.")
    return dossier


def _on_reading(name: str, reading: PapersRead) -> list[str]:
    loaded = f", {reading.already_loaded:,} of them already loaded" if reading.already_loaded else ""
    said = [f"This list rests on {counted(reading.papers, 'paper')} by {name}{loaded}. Nothing was stored."]
    if reading.coauthors:
        said.append(
            f"Of their {counted(reading.coauthors, 'co-author')}{' on the others' if loaded else ''}, "
            f"{reading.coauthors_found:,} could be found among the loaded people."
        )
    if records := "; ".join(map(named, reading.own_records)):
        said.append(f"They are already loaded as {records}, whose papers count too.")
    if records := "; ".join(map(named, reading.namesakes)):
        said.append(f"They may already be loaded as {records}. Those papers are not counted in the list.")
    return said


def _conflicts(
    snapshot: Snapshot, visit: Visit, matches: Matches, options: ScreenOptions
) -> tuple[list[NewcomerConflict], list[NewcomerConflict]]:
    """The sure ones and the possible ones. Hidden people are screened too, as in any screen."""
    may_be = {visit.strangers[person]: candidates for person, candidates in matches.doubtful.items()}
    findings: dict[int, list[Finding]] = defaultdict(list)
    sure = set()
    names = visit.authors["name"]
    for record in (visit.newcomer, *matches.namesakes):
        for rule, span, tie in ties_of(visit, record, options):
            is_loaded = tie.applicant < visit.newcomer
            doubt = "" if record == visit.newcomer else f"If the newcomer is the loaded {names[record]}: "
            doubt += "" if is_loaded else f"If they are the papers' '{names[tie.applicant]}': "
            papers = visit.paper_summaries(np.array(tie.papers, np.int64))
            finding = Finding(
                rule=rule, rule_text=span.text, text=doubt + tie.text, boundary=tie.boundary, papers=papers
            )
            for other in [tie.applicant] if is_loaded else may_be.get(tie.applicant, []):
                findings[other].append(finding)
                if tie.is_sure and not doubt:
                    sure.add(other)
    people = sorted(
        set(findings) - set(matches.own_records), key=lambda one: (snapshot.authors["name"][one], one)
    )
    listed = [
        (one in sure, NewcomerConflict(author=person, evidence=findings[one]))
        for one, person in zip(people, directory_of(snapshot).people(people), strict=True)
    ]
    return [one for is_sure, one in listed if is_sure], [one for is_sure, one in listed if not is_sure]
