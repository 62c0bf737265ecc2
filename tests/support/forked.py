"""The command in a process that starts at once, as a fork of one that has done its imports."""

import multiprocessing
import os
import sys
from importlib import import_module
from subprocess import TimeoutExpired

import vtt_bridge.cli.serve  # noqa: F401 - or each fork would import the server for itself
from vtt_bridge.cli.app import main
from vtt_bridge.table import table

IS_POSSIBLE = sys.platform == "linux"  # Windows has no fork, and that of macOS is not safe


class Forked:
    """As much of `Popen` as a `Bridge` needs, with stderr in `stdout`."""

    def __init__(self, arguments, patches):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])
        ours, theirs = context.Pipe(duplex=False)
        with ours, theirs:
            given = (arguments, patches, dict(os.environ), theirs)
            self._process = context.Process(target=_command, args=given, daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.pid, self.kill = self._process.pid, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def communicate(self, timeout):
        self._process.join(timeout)
        if self.returncode is None:
            raise TimeoutExpired("vtt-bridge", timeout)
        with self.stdout:
            return self.stdout.read(), None


def _command(arguments, patches, environment, output):
    sys.stdout, sys.stderr = (os.fdopen(os.dup2(output.fileno(), fd), "w") for fd in (1, 2))
    os.environ.clear()
    os.environ.update(environment)
    table._generator.seed()  # or every fork would throw the same dice
    for name, source in patches.items():
        _patch(*f"vtt_bridge.{name}".rsplit(".", 1), eval(str(source)))
    sys.argv = ["vtt-bridge", *arguments]
    main()


def _patch(home, name, value):
    """Also in the modules that have imported the name."""
    former = getattr(import_module(home), name)
    for path, module in sys.modules.items():
        if path.startswith("vtt_bridge.") and vars(module).get(name) is former:
            setattr(module, name, value)
