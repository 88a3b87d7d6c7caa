"""The POSHAN model for transformers."""
