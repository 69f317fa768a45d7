"""Queries and published suggestions for Neo4j Browser."""
