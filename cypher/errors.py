"""What a store can refuse."""


class StoreError(Exception):
    """The store cannot be reached, read or written. The message gives the cause and the next step."""


class ForeignGraphError(StoreError):
    """The database holds a graph that this ledger does not own."""
