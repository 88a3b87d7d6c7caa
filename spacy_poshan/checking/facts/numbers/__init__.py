"""The exact reader's way with numbers: point at the article's figure, then compare."""
