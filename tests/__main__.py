"""`python -m tests`: installs what the tests need, then runs them. Arguments go to pytest."""

import os
import sys

from vtt_bridge.launch import prepared_python, run

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile everything again
pytest = [prepared_python("[dev]"), "-m", "pytest", "--numprocesses=4", "--dist=worksteal"]
sys.exit(run([*pytest, *sys.argv[1:]]))
