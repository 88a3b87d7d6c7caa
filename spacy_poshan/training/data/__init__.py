"""Corpora, and the labelled sets that are made from them."""
