"""A folder a feature, with its models, use cases, routes and commands."""
