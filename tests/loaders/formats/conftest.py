import pytest

from loaders.reading import read_paths


@pytest.fixture
def read(tmp_path):
    """Everything that a file with this content yields. Its name gives no hint of the format."""

    def read_content(content, **options):
        path = tmp_path / "export.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_paths([path], **options))

    return read_content
