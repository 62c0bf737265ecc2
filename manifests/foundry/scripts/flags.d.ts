// What the module keeps in Foundry's settings and on its documents.

import type { Asked } from "./chat/questions.js";
import type { Place } from "./combat/places.js";
import type { Followed } from "./combat/records.js";
import type { Request } from "./requests.js";
import type { Ask } from "./saves.js";
import type { Progress } from "./settings.js";

declare global {
  interface SettingConfig {
    "vtt-bridge.connection": string;
    "vtt-bridge.holder": string;
    "vtt-bridge.progress": Progress;
    "vtt-bridge.turns": boolean;
    "vtt-bridge.combats": Record<string, Followed>;
  }

  interface FlagConfig {
    Actor: {
      "vtt-bridge": {
        applied?: { epoch: string; seq: number };
        /** Numbers that the sheet lacked when a rule needed them, as the GM gave them. */
        filled?: Record<string, number | string | null>;
      };
    };
    ActiveEffect: {
      /** It is only the icon of one of the bridge's effects. */
      "vtt-bridge": { icon?: boolean };
    };
    ChatMessage: {
      "vtt-bridge": {
        /** On a roll: the status of each of its events. */
        events?: Record<string, string>;
        asked?: boolean;
        /** On a roll whose system stored none: the roller's targets of that moment. */
        targets?: string[];
        /** On a roll: the turn in which it was made. */
        during?: Place;
        /** On an attack: it is a coup de grace. */
        coup?: boolean;
        command?: { line: string; targets: string[]; open?: boolean };
        /** On a player's d20: the event whose save it answers. */
        save?: string;
        /** With `save`: whose save, and which. */
        ask?: Ask;
        /** On our cards: "gm:" or "all:", and then the group. */
        card?: string;
        question?: Asked;
        request?: Request;
      };
    };
  }
}
