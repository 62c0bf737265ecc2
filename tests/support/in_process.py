"""The command without a process of its own, which takes far longer to start than to answer."""

import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from subprocess import CompletedProcess
from unittest.mock import patch

from vtt_bridge.cli.app import main


def call(*arguments, stdin=""):
    """Like `process.run`, for tests of what a command says, and not of its streams or signals."""
    argv, err, code = ["vtt-bridge", *map(str, arguments)], StringIO(), 0
    out = TextIOWrapper(BytesIO(), encoding="utf-8", newline="", write_through=True)
    typed = TextIOWrapper(BytesIO(stdin.encode()), encoding="utf-8")
    with patch.multiple(sys, argv=argv, stdin=typed), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    if isinstance(code, str):  # as the interpreter does
        print(code, file=err)
        code = 1
    return CompletedProcess(argv, code, out.buffer.getvalue().decode(), err.getvalue())
