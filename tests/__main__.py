"""`python -m tests`: installs what the tests need, then runs them. Arguments go to pytest."""

import os
import sys

from vtt_bridge.launch.environment import run

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile everything again
sys.exit(run("dev", "pytest", "--numprocesses=4", "--dist=worksteal", *sys.argv[1:]))
