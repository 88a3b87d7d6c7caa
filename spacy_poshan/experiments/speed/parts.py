"""The parts of a benchmark run. Apart from the rest, so that the command's help can list them."""

from enum import StrEnum


class Part(StrEnum):
    THROUGHPUT = "throughput"
    STAGES = "stages"
    ACCURACY = "accuracy"
    COMPONENTS = "components"
    START = "start"
    GROWTH = "growth"
