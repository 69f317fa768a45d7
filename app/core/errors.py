"""What the numeric core can refuse."""


class MethodError(Exception):
    """The data or the parameters do not allow a computation. The message says what to change."""
