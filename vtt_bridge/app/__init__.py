"""The self-contained app, for a GM who has no Python."""
