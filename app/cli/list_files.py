"""Readers for the options that name a file."""

from pathlib import Path


def people_file(path: Path) -> list[str]:
    from app.directory.list_files import read_list

    return read_list(path)


# For the `files` of any command whose request holds a PeopleFilter.
FILTER_FILES = {"only": people_file, "exclude": people_file}
