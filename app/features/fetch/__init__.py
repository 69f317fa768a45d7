"""Downloading records from OpenAlex."""
