"""From a bare checkout to a running command: `python -m vtt_bridge.launch serve`.

It makes `.venv` and installs the bridge there, so it may import only the standard library.
"""
