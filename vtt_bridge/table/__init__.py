"""One table: the life of its events, and what goes into its journal. No sockets."""
