"""Outcomes in, tokens and cards out. A connection may be lost between any two steps."""

import logging

from attrs import define

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat, who_on_whom
from vtt_bridge.planarally.console_edits import write_console_edit
from vtt_bridge.planarally.effects import ENDED
from vtt_bridge.planarally.link import Link
from vtt_bridge.planarally.memory import Declared, Memory
from vtt_bridge.planarally.parts import changed, has_several, open_saves, parts_of, secret_targets
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.secrecy import reason_to_withhold
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token, uuid_of
from vtt_bridge.planarally.turns import TURN
from vtt_bridge.planarally.updates import write_updates
from vtt_bridge.planarally.writing import write_state
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.replies import card_text

FIRST_SIGHT, HAND_EDIT = "planarally:seen:", "planarally:edit:"

# Up to version 0.2.0, a retraction was an undo with such an id. One can come in a catch-up.
_OLD_RETRACTION = "planarally:unwritten:"

_log = logging.getLogger(__name__)


@define
class Outcomes:
    board: Board
    chat: Chat
    link: Link
    stats: Stats
    progress: Progress
    memory: Memory

    async def apply(self, outcome: Message) -> None:
        """Chat comes last, as it can't be read back: a card may be lost, but is never doubled."""
        if outcome["seq"] <= self.progress.seq:
            return
        token = await self._token_of(outcome)
        if token and outcome["event"]["type"] != "observe":
            await self._apply_roll(outcome)
            return
        if token:
            await self._apply_edit(outcome, token)
        await self._advance_past(outcome)

    async def _apply_roll(self, outcome: Message) -> None:
        is_public = await self._is_public(outcome)
        faults = await write_updates(outcome, self.board, self.link)
        await self._advance_past(outcome)
        if is_public:
            await self._show(outcome, faults)
        await self._explain_the_silence(outcome, has_a_card=is_public)
        await self._explain_the_wait(outcome)
        await self._close_the_wait(outcome)

    async def _show(self, outcome: Message, faults: dict[str, str]) -> None:
        """With several targets, the card still holds for those that were written."""
        secret = secret_targets(outcome)
        notes = list({text: None for creature, text in faults.items() if creature not in secret})
        if faults and not has_several(outcome):
            return await self.chat.say(*notes)
        for part in open_saves(outcome):
            if uuid_of(part["target"]) and part["target"] not in faults:
                what = "to stabilise" if part["save"].get("kind") == "stabilise" else "the save"
                notes.append(f"To roll {what}, type: !save {part['target_name']}")
        notes += _only_a_label(outcome)
        await self.chat.show_card(card_text(outcome, "all"), *notes)

    async def _apply_edit(self, outcome: Message, token: Token) -> None:
        event = outcome["event"]
        if outcome["id"].startswith(HAND_EDIT):
            if event["status"] != "watched" and "state" in event:  # older outcomes have none
                await write_state(self.board, token, event["former_state"], event["state"])
        elif outcome["answers"] == "observe" or event["status"] == "undone":
            await write_console_edit(self.stats, self.memory, token, outcome["id"])

    async def _advance_past(self, outcome: Message) -> None:
        await self.progress.advance_to(self.link.welcome["table"], outcome["seq"])

    async def _token_of(self, outcome: Message) -> Token | None:
        """One that the outcome is about. Each will be compared with the table again."""
        if (
            not outcome["event"]
            or outcome["id"].startswith(FIRST_SIGHT)
            or _is_a_retraction(outcome)
            or _is_idle(outcome)
        ):
            return None
        creatures = [part["target"] for part in parts_of(outcome)] + changed(outcome)
        if not is_a_report(outcome):
            for creature_id in creatures:
                self.memory.reported.pop(creature_id, None)
        uuids = dict.fromkeys(filter(None, map(uuid_of, creatures)))
        tokens = [token for uuid in uuids if (token := await self.board.find(uuid))]
        self.board.touched |= {token.uuid for token in tokens}
        return next(iter(tokens), None)

    async def _is_public(self, outcome: Message) -> bool:
        event = outcome["event"]
        if not card_text(outcome, "all") or outcome["answers"] == "withdraw":
            return False  # after a withdrawal, the card that chat has still stands
        if reason := await reason_to_withhold(outcome, self.board, self.progress):
            _log.info("The card for %s stays out of chat: %s.", event["target_name"], reason)
            if event["id"] not in self.progress.withheld:
                self.progress.withheld.append(event["id"])
        return not reason

    async def _explain_the_silence(self, outcome: Message, *, has_a_card: bool) -> None:
        """Of what was declared in chat, and has no card there."""
        event, declared = outcome["event"], self.memory.last_sent
        if not (declared and outcome["id"].startswith(declared.typed.event_id)):
            return
        if event["secret"]:
            await self.chat.say(f"{who_on_whom(event)}: the GM has the result.")
        elif held := _held_in_sight(outcome, declared):
            if has_several(outcome) or event["id"] in self.progress.withheld:
                await self.chat.say(f"{', '.join(held)}: this waits for the GM.")
            else:
                self.progress.held.append(event["id"])
                await self.chat.say(f"{who_on_whom(event)}: this waits for the GM.")
        elif not has_a_card and outcome["id"] == event["id"]:
            await self.chat.say(f"{declared.typed.caption}: the GM has the result.")

    async def _explain_the_wait(self, outcome: Message) -> None:
        """Of what the initiative list has set off. It names nobody, who may be in fog."""
        is_held = outcome["pending"] == "approval" and not outcome["event"]["secret"]
        if is_held and outcome["id"].startswith((TURN, ENDED)):
            what = "turn" if outcome["answers"] == "turn" else "effect's end"
            await self.chat.say(f"That {what} waits for the GM, in the console.")

    async def _close_the_wait(self, outcome: Message) -> None:
        event = outcome["event"]
        if event["id"] in self.progress.held and event["status"] != "held":
            self.progress.held.remove(event["id"])
            if event["status"] == "undone":
                await self.chat.say(f"{who_on_whom(event)}: the GM has dropped that one.")


def is_a_report(outcome: Message) -> bool:
    """Whether it only answers what the adapter has told the table of a token."""
    return not outcome["event"] or outcome["id"].startswith((FIRST_SIGHT, HAND_EDIT))


def _held_in_sight(outcome: Message, declared: Declared) -> list[str]:
    """The event's other targets may be hidden."""
    held = [part["target"] for part in parts_of(outcome) if part["status"] == "held"]
    return [t.label for t in declared.targets if t.creature_id in held and not t.is_hidden]


def _only_a_label(outcome: Message) -> list[str]:
    """Or a slip such as "Hast" would pass for the spell."""
    name, bearers = outcome["event"]["name"], outcome.get("effects", ())
    given = (each for bearer in bearers for each in bearer["effects"] if each["name"] == name)
    is_a_label = outcome["answers"] == "effect" and any(not each["does"] for each in given)
    return [f"{name} is only a label, and changes no numbers."] * is_a_label


def _is_idle(outcome: Message) -> bool:
    """Most turns are. To look for the tokens of such a breather could load every map."""
    return outcome["answers"] in ("turn", "rest") and not (outcome["cards"] or changed(outcome))


def _is_a_retraction(outcome: Message) -> bool:
    """Its updates take back what was never written, so they are not for the tokens."""
    return bool(outcome["answers"] == "retract" or outcome["id"].startswith(_OLD_RETRACTION))
