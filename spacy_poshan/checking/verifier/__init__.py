"""The verifier: retrieving passages for a claim, encoding the pair, and running an entailment model."""
