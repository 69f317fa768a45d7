"""Settings, read from `COLLABCAST_*` environment variables and checked at start-up."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.contracts.errors import RequestError, describe_invalid

PREFIX = "COLLABCAST_"


def _split(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


CommaSeparated = BeforeValidator(_split)
Keys = Annotated[list[Annotated[SecretStr, Field(min_length=16)]], NoDecode, CommaSeparated]
Names = Annotated[list[str], NoDecode, CommaSeparated]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    home: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_data_path("collabcast", appauthor=False),
        description="The data folder. Default: the platform's user data folder",
    )
    neo4j_uri: SecretStr | None = Field(None, description="Use this Neo4j. Unset: the embedded store")
    neo4j_user: str = Field("neo4j", description="The Neo4j user")
    neo4j_password: SecretStr = Field(SecretStr(""), description="That user's password")
    neo4j_database: str | None = Field(None, description="The database. Unset: the server's default")
    read_only: bool = Field(False, description="Be a replica: refuse imports and corrections")
    max_team_size: int = Field(10, ge=2, description="Papers with more authors enter no layer")
    read_keys: Keys = Field([], description="API keys that may read and run analyses, separated by commas")
    write_keys: Keys = Field([], description="API keys that may also change data")
    cors_origins: Names = Field(
        [], description="Other sites whose pages may call the API, separated by commas"
    )
    max_upload_mb: int = Field(1024, ge=1, description="The largest upload")
    max_queued_jobs: int = Field(16, ge=1, description="Jobs that may be waiting or running at once")
    max_cached_periods: int = Field(4, ge=1, description="Periods whose layers and scorers stay in memory")
    dask_scheduler: str | None = Field(None, description="Run evaluations and batches on this Dask cluster")
    encoder: str = Field(
        "Xenova/all-MiniLM-L6-v2",
        description="The sentence encoder that matches texts: a folder, or a model's name on the Hugging Face hub",
    )
    openalex_url: str = Field("https://api.openalex.org", description="Where `fetch openalex` asks")
    openalex_api_key: SecretStr = Field(
        SecretStr(""), description="An OpenAlex key, which raises the daily allowance"
    )

    @property
    def keys_required(self) -> bool:
        return bool(self.read_keys or self.write_keys)


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = [((f"{PREFIX}{problem['loc'][0]}".upper(),), problem["msg"]) for problem in error.errors()]
        raise RequestError(f"A setting is wrong. {describe_invalid(list(problems))}") from None
