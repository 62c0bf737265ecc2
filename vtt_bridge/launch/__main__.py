import sys

from vtt_bridge.launch.environment import run

if sys.argv[1:2] == ["build-app"]:
    sys.exit(run("app", "vtt_bridge.app.build", *sys.argv[2:]))
sys.exit(run("planarally", "vtt_bridge", *sys.argv[1:]))
