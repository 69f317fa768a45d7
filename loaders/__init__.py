"""From files to records, to the ledger, to a graph of who wrote what."""
