"""`poshan benchmark`: speed, start-up and memory, as ratios to peers timed in the same run."""
