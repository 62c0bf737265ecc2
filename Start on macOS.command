#!/bin/sh
# Double-click this to start vtt-bridge. Typed with words after it, it runs that command.
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

stop() { # Terminal can be set to close the window at once
  if [ -t 0 ] && [ -n "$double_clicked" ]; then
    printf '\nPress Return to close. '
    read -r _
  fi
  exit "$1"
}

is_usable() {
  # Without Apple's developer tools, /usr/bin/python3 only puts up an offer to install them.
  if [ "$(command -v "$1")" = /usr/bin/python3 ] && [ -x /usr/bin/xcode-select ]; then
    /usr/bin/xcode-select --print-path || return 1
  fi
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))'
} </dev/null >/dev/null 2>&1

double_clicked=
if [ $# -eq 0 ]; then
  double_clicked=yes
  set -- serve
fi

if [ ! -f "$here/vtt_bridge/launch/__main__.py" ]; then
  echo "This file needs the rest of the vtt-bridge folder beside it."
  echo "Double-click the zip to unpack it, and start this file in the folder that appears."
  stop 1
fi

for python in python3 /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
  /opt/homebrew/bin/python3 /opt/homebrew/bin/python3.?? \
  /usr/local/bin/python3 /usr/local/bin/python3.??; do
  if is_usable "$python"; then
    PYTHONPATH=$here PYTHONSAFEPATH=1 "$python" -m vtt_bridge.launch "$@" || stop $?
    exit 0
  fi
done

cat <<'END'
vtt-bridge needs Python 3.11 or later, and none was found on this computer.

  1. Go to https://www.python.org/downloads/macos/
  2. Under Stable Releases, click the first "macOS installer".
  3. Open the file, and click Continue and Install.
  4. Double-click this file again.
END
stop 1
