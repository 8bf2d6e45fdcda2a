"""Where the files and databases that each release wrote are kept."""

from pathlib import Path

FORMATS = (1, 2)
RULEBOOKS = ("thresholds", "pressure", "chains", "hellsgate")


def fixtures(number):
    return Path(__file__).parents[1] / "transfer" / "fixtures" / f"format-{number}"
