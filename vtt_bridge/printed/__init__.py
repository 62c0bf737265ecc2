"""The one reader of what books print and GMs type: lines, defences and stat blocks."""
