from fastapi import APIRouter

from app.api.dependencies import CurrentWorkspace
from app.features.periods.models import DefaultPeriods
from app.features.periods.use_cases import default_periods

router = APIRouter()


@router.get("/periods")
def get_default_periods(workspace: CurrentWorkspace) -> DefaultPeriods:
    """Training years, test years and study periods that suit the loaded papers."""
    return default_periods(workspace)
