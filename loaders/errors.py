"""What loading can refuse."""


class InputError(Exception):
    """A file, correction or data folder that cannot be used. The message gives the cause and the next step."""
