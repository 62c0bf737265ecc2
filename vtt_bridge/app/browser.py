"""Opens a link for the app, in a process of its own.

The app's processes load libraries from the app first, and its workers need that. A browser that
inherited it would load the app's libraries in place of its own.
"""

import ctypes
import os
import sys
import webbrowser

if __name__ == "__main__":
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    sys.exit(not webbrowser.open(sys.argv[1]))
