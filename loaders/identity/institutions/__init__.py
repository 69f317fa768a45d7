"""Which written addresses are one institution, and which institutions are parts of others."""

from loaders.identity.institutions.ids import UNNAMED, institution_id, name_key

__all__ = ["UNNAMED", "institution_id", "name_key"]
