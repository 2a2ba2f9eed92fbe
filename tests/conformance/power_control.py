"""Run DMTF's PowerControl use case checks against one simulated BMC. Takes about a minute.

Needs the `conformance` extra.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from rackspread.simulator.service import Simulator

RESETS = ["ForceOff", "ForceRestart", "PowerCycle", "On", "ForceOn"]


def main():
    checker = Path(sysconfig.get_path("scripts"), "rf_use_case_checkers")
    if not checker.exists():
        return "DMTF's checker is missing: pip install -e '.[conformance]'"
    with (
        Simulator(1, powered_on=True, power_delay_seconds=1) as simulator,
        tempfile.TemporaryDirectory() as reports,
    ):
        command = [checker, "--test-list", "PowerControl", "--report-dir", reports]
        command += ["-r", simulator.bmcs["r1-n1"].origin]
        command += ["-u", simulator.username, "-p", simulator.password]
        environment = os.environ | {"no_proxy": "127.0.0.1"}
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    print(ran.stdout, ran.stderr, sep="")
    if ran.returncode:
        return f"the checker exited with {ran.returncode}"
    # The checker also exits with 0 when it skips everything, or only warns.
    if simulator.log.resets() != RESETS:
        return f"the simulator accepted {simulator.log.resets()}, not {RESETS}"
    return 0


if __name__ == "__main__":
    sys.exit(main())
