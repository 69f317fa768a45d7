"""A saved list of people, as text."""

from pydantic import Field

from app.contracts.answers import Model


class ListText(Model):
    text: str = Field(
        description="One row a line, as every field that takes a list of people accepts it",
        examples=["Okafor, Ada\n0000-0002-1825-0097"],
    )
