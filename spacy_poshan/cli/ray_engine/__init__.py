"""`poshan check --engine ray`: an archive's shards, checked on a Ray cluster."""
