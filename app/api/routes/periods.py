from fastapi import APIRouter

from app.api.dependencies import CurrentWorkspace
from app.services.models.periods import DefaultPeriods
from app.services.studies.periods import default_periods

router = APIRouter(tags=["data"])


@router.get("/periods")
def get_default_periods(workspace: CurrentWorkspace) -> DefaultPeriods:
    """Training years, test years and study periods that suit the loaded papers."""
    return default_periods(workspace)
