"""Where the app starts. A double-click serves; with arguments, it is the `vtt-bridge` command."""

import ctypes
import runpy
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def main() -> None:
    match sys.argv[1:]:
        case ["-m", module, *arguments] if module.startswith("vtt_bridge."):
            sys.argv[1:] = arguments  # the bridge starts its workers as if it were Python
            runpy.run_module(module, run_name="__main__")
        case []:
            sys.argv[1:] = ["serve", "--browser"]
            _command(has_no_window=not sys.stderr.isatty())
        case _:
            _command(has_no_window=False)


def _command(*, has_no_window: bool) -> None:
    opener = webbrowser.GenericBrowser([sys.executable, "-m", "vtt_bridge.app.browser", "%s"])
    webbrowser.register("system", None, opener, preferred=True)
    try:
        runpy.run_module("vtt_bridge.__main__")
    except SystemExit as stop:
        if not stop.code:
            return
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
            if has_no_window:
                _show_in_browser(stop.code)
        if _window_closes_with_us():
            with suppress(EOFError, KeyboardInterrupt):
                input("\nPress Enter to close this window.")
        sys.exit(stop.code if isinstance(stop.code, int) else 1)


def _show_in_browser(failure: str) -> None:
    """A Linux desktop gives a program no terminal."""
    with NamedTemporaryFile("w", encoding="utf-8-sig", suffix=".txt", delete=False) as file:
        file.write(f"vtt-bridge is not running.\n\n{failure}\n")
    webbrowser.open(Path(file.name).as_uri())


def _window_closes_with_us() -> bool:
    """Whether no shell shares it. The app is two processes, of which one unpacks the other."""
    if sys.platform == "win32":
        processes = (ctypes.c_ulong * 3)()
        return 0 < ctypes.windll.kernel32.GetConsoleProcessList(processes, len(processes)) <= 2
    return False


if __name__ == "__main__":
    main()
