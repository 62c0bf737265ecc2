"""`python -m tests`: installs what the tests need, then runs them. Arguments go to pytest."""

import sys
from compileall import compile_dir

from vtt_bridge.launch import CHECKOUT, prepared_python, run

compile_dir(CHECKOUT / "vtt_bridge", quiet=1)  # once, as the tests start it a hundred times
pytest = [prepared_python("[dev]"), "-m", "pytest", "--numprocesses=2", "--dist=worksteal"]
sys.exit(run([*pytest, *sys.argv[1:]]))
