from fastapi import APIRouter, Response, UploadFile

from app.api.dependencies import DOWNLOADS, AsFile, CurrentWorkspace, respond
from app.contracts.errors import RequestError
from app.directory.list_files import list_lines
from app.features.lists import use_cases
from app.features.lists.models import CheckedList, CheckListRequest, ListText

router = APIRouter()


@router.post("/lists")
def read_list(file: UploadFile) -> ListText:
    """Turn a saved list of people (text, CSV or XLSX) into text. Nothing is kept."""
    data = file.file.read()
    if not (lines := data.strip() and list_lines(data)):
        raise RequestError("That file lists no one. Write one person on each line.")
    return ListText(text="\n".join(lines))


@router.post("/lists/reading", response_model=CheckedList, responses=DOWNLOADS)
def check_list(workspace: CurrentWorkspace, request: CheckListRequest, download: AsFile) -> Response:
    """How a list's columns are read, whom each entry means, and what is left out. Nothing is kept."""
    return respond(use_cases.check_list(workspace, request), download, "list")
