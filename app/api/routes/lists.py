from fastapi import APIRouter, UploadFile

from app.services.errors import RequestError
from app.services.models.lists import ListText
from app.services.people.list_files import list_lines

router = APIRouter(tags=["authors"])


@router.post("/lists")
def read_list(file: UploadFile) -> ListText:
    """Turn a saved list of people (text, CSV or XLSX) into text. Nothing is kept."""
    data = file.file.read()
    if not (lines := data.strip() and list_lines(data)):
        raise RequestError("That file lists no one. Write one person on each line.")
    return ListText(text="\n".join(lines))
