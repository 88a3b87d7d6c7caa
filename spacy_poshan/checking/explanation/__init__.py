"""Wording what was decided, and offering corrections. Nothing here changes a status."""
