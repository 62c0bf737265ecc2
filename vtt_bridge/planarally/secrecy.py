"""Whether an outcome's card may go to chat. It was written then, and tokens are hidden now."""

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.parts import changed, parts_of, secret_targets
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.tokens import uuid_of
from vtt_bridge.protocol.frames import Message


async def reason_to_withhold(outcome: Message, board: Board, progress: Progress) -> str | None:
    event = outcome["event"]
    if event["id"] in progress.withheld:
        return "its first card was kept out"
    names = dict.fromkeys(changed(outcome))
    names |= {part["target"]: part["target_name"] for part in parts_of(outcome)}
    for creature_id in secret_targets(outcome):  # they are not on the card
        del names[creature_id]
    names[event["attacker"]] = event["attacker_name"]
    for creature_id, name in names.items():
        if not (uuid := uuid_of(creature_id)):
            continue
        token = await board.find(uuid) or board.last_seen.get(uuid)
        if not token:
            return "one of its tokens is gone, and may have been hidden"
        if token.is_hidden:
            return f"{token.label} is hidden"
        if name not in (None, token.name, token.label):
            return f"{token.label} had another name"
    return None
