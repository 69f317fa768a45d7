from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import Field

from app.api.dependencies import DOWNLOADS, AsFile, CurrentWorkspace, narrowed, respond
from app.features.newcomer import use_cases
from app.features.newcomer.models import Identity, NewcomerRequest, NewcomerSuggestions
from app.features.suggestions.models import ListOptions
from app.jobs.uploads import keep_uploads

router = APIRouter()


class NewcomerForm(ListOptions, Identity):
    files: list[UploadFile] = Field([], description="The newcomer's papers or CV, in any format that loads")


@router.post("/newcomer/suggestions", response_model=NewcomerSuggestions, responses=DOWNLOADS)
def suggest_for_newcomer(
    workspace: CurrentWorkspace,
    form: Annotated[NewcomerForm, Form(media_type="multipart/form-data")],
    download: AsFile,
) -> Response:
    """The list and the conflicts of someone who is not loaded, from their own papers. Nothing is kept."""
    with TemporaryDirectory() as folder:
        if form.files:
            keep_uploads(((one.filename or "", one.file) for one in form.files), Path(folder))
        request = narrowed(NewcomerRequest, form, papers=[folder] if form.files else [])
        return respond(use_cases.suggest_for_newcomer(workspace, request), download, "suggestions")
