"""Runs the simulation of three people who merge: python -m tests.changes.simulation --merges 10000"""

import argparse
import gc
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from benchmarks import release
from tests.changes.simulation.running import FAULTS, Run, earlier_release


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--merges", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first run; each further run has the next")
    parser.add_argument("--logs", type=Path, help="a folder in which to write the story of each run")
    args, counts = parser.parse_args(), Counter(dict.fromkeys(("merges", *FAULTS), 0))
    gc.set_threshold(100_000)  # Each merge makes many small objects, and few circles of them.
    with tempfile.TemporaryDirectory() as folder, earlier_release(release.unpack(Path(folder))) as old_update:
        for seed in count(args.seed):
            run = Run(seed, old_update).play()
            counts.update(run.counts)
            if args.logs:
                (args.logs / f"{seed}.txt").write_text("\n".join(run.log))
            for line in (line for line in run.log if "FAULT" in line):
                print(f"Seed {seed}: {line.strip()}", flush=True)
            if counts["merges"] >= args.merges:
                break
    for what, number in counts.items():
        print(f"{number:>8,} {what}")
    return int(any(counts[kind] for kind in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
