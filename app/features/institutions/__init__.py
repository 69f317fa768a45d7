"""The loaded institutions, and those that may be one."""
