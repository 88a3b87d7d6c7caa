"""Fitting the decision on labelled sets, and the table of its accuracy."""
