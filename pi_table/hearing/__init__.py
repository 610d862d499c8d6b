"""Whether a player made the call that was owed. See docs/develop/hearing.md. Importing this imports numpy."""

import os

# Read when numpy loads. OpenBLAS would start a thread for each core, which spin for longer than a turn's sums take.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pi_table.hearing.caller import Caller
from pi_table.hearing.spectrum import RATE, Samples
from pi_table.hearing.weigher import Opinion, verdict

__all__ = ["RATE", "Caller", "Opinion", "Samples", "verdict"]
