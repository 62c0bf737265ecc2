"""Keeps a campaign: automatic backups, and finding and repairing damage to the journal."""
