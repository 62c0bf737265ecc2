"""A table's own rules: when this happens, if that holds, do this. See `docs/own-rules.md`."""
