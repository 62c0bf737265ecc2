"""What a table plays under: its settings, options, traits and pack, and the `set` command."""
