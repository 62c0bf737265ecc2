// The keys of an odds answer that are about a whole line.

import type { Answers, Figures } from "../protocol.js";

declare module "../protocol.js" {
  interface Forecast {
    /** Of a full attack, or else empty. `made` is the chance that the round gets that far. */
    attacks: (Figures & { name: string; made: number })[];
  }
}

/** `choices` are the line's alternatives, if it has several. */
export type OddsAnswer = Answers["odds"] & { choices?: string[] };
