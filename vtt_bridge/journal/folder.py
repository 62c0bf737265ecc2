"""What the data folder holds. All of it is for its owner's eyes alone."""

from contextlib import suppress
from pathlib import Path
from stat import S_IRWXU

from vtt_bridge.files import PRIVATE_FOLDER

PACKS = "packs"  # the GM's own pack files
BACKUPS = "backups"
TEMPORARY = "uploads"  # also replies that wait for their client
ADDRESS = "address.txt"
OWNER_KEY = "owner.key"
LOCK = "server.lock"
SEQS = "seqs.json"
INCIDENTS = "incidents.json"
GAMES = "planarally.json"  # with their passwords

_OURS = (
    *("journal*.sqlite3*", "tables.lock", "bridge.log*"),
    *(PACKS, BACKUPS, TEMPORARY, ADDRESS, OWNER_KEY, LOCK, SEQS, INCIDENTS, GAMES),
)


def make_private(data: Path) -> None:
    """A folder that has other things in it, as a home folder does, is left open: not its files.

    Windows takes no notice of `chmod`. There, `mkdir` with this mode is what shuts others out.
    """
    data.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    found = [each for each in data.iterdir() if not each.name.startswith(".")]
    ours = [each for each in found if any(map(each.match, _OURS))]
    for each in ours + [data] * (ours == found):
        with suppress(OSError):  # it is another account's, or its disk has no permissions
            each.chmod(each.stat().st_mode & S_IRWXU)


def has_been_played_in(data: Path) -> bool:
    return (data / ADDRESS).exists() or any(data.glob(f"{BACKUPS}/*.backup"))
