"""The rules of a screen, which are data: a preset, or the same TOML edited."""

import tomllib
from calendar import monthrange
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from app.contracts.answers import Provenance
from app.contracts.errors import RequestError, describe_invalid
from app.directory.list_files import read_text
from app.features.conflicts.models import OWN_RULES, PRESETS_HELP, Preset, Presets, Rules, Window

_ADVICE = f"Give {PRESETS_HELP}, or edit a preset: `collabcast conflict-rules nsf` prints one."
_OTHER_NAMES = dict.fromkeys(["cihr", "nserc", "sshrc", "cfi", "tri-agency"], "canada") | {"ukri-mrc": "mrc"}


@cache
def _preset_texts() -> dict[str, str]:
    found = sorted(files(__package__).joinpath("presets").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file.read_text(encoding="utf-8") for file in found}


def _preset_text(name: str) -> str | None:
    key = name.strip().lower()
    return _preset_texts().get(_OTHER_NAMES.get(key, key))


def presets() -> Presets:
    listed = [Preset(rules=rules_of(name), text=text) for name, text in _preset_texts().items()]
    return Presets(presets=listed, provenance=Provenance(data_version=None))


def read_rules(path: Path) -> str:
    """The text of a preset by its name, or of a file."""
    if preset := _preset_text(str(path)):
        return preset
    if not path.exists():
        raise RequestError(f"'{path}' is neither a preset nor a file. {_ADVICE}")
    return read_text(path)


def rules_of(text: str) -> Rules:
    """An edited preset loses the funder's name, title and source, since it no longer says what they do."""
    rules = _parsed(_preset_text(text) or text)
    for preset in map(_parsed, _preset_texts().values()):
        if rules == preset:
            break
        if _preset_text(rules.name) == _preset_text(preset.name):
            rules = rules.model_copy(update={"name": OWN_RULES})
        inherited = [
            field for field in ("title", "source") if getattr(rules, field) == getattr(preset, field)
        ]
        rules = rules.model_copy(update=dict.fromkeys(inherited))
    return rules


def _parsed(text: str) -> Rules:
    try:
        rules = Rules.model_validate(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RequestError(f"The rules are neither a preset nor TOML ({error}). {_ADVICE}") from error
    except ValidationError as error:
        faults = describe_invalid([(one["loc"], one["msg"]) for one in error.errors()])
        raise RequestError(f"In the rules, {faults} {_ADVICE}") from error
    if not (rules.coauthorship or rules.coediting or rules.institution or rules.supervision):
        raise RequestError(f"The rules have no section, so they would check nothing. {_ADVICE}")
    return rules


def first_day(window: Window, on: date) -> date:
    year, month = divmod(on.year * 12 + on.month - 1 - (window.months or 0), 12)
    if window.months is None or year < 1:
        return date.min
    return date(year, month + 1, min(on.day, monthrange(year, month + 1)[1]))
