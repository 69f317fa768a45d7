from fastapi import APIRouter, UploadFile

from app.contracts.errors import RequestError
from app.directory.list_files import list_lines
from app.features.lists.models import ListText

router = APIRouter()


@router.post("/lists")
def read_list(file: UploadFile) -> ListText:
    """Turn a saved list of people (text, CSV or XLSX) into text. Nothing is kept."""
    data = file.file.read()
    if not (lines := data.strip() and list_lines(data)):
        raise RequestError("That file lists no one. Write one person on each line.")
    return ListText(text="\n".join(lines))
