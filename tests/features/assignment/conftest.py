from tests.features.calls.field import field  # noqa: F401
