from fastapi import APIRouter

from app.api.dependencies import CurrentWorkspace
from app.services.default_periods import default_periods
from app.services.models.periods import DefaultPeriods

router = APIRouter(tags=["data"])


@router.get("/periods")
def get_default_periods(workspace: CurrentWorkspace) -> DefaultPeriods:
    """Training years, test years and study periods that suit the loaded papers."""
    return default_periods(workspace)
