"""The years that the studies take unless told otherwise."""

from pydantic import Field

from app.contracts.answers import Model


class DefaultPeriods(Model):
    train: str = Field(description="For the back-test and the multiplex study", examples=["2005-2019"])
    test: str = Field(examples=["2020-2024"])
    periods: list[str] = Field(
        description="For the classifiers and networks", examples=[["2005-2012", "2013-2018", "2019-2024"]]
    )
