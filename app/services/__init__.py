"""Each use case, written once for REST and the command line."""
