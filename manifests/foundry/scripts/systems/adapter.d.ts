// What the module needs of a game system. An adapter only reads and writes: no rule lives in one.
// Keys in snake_case are the protocol's, and go to the bridge as they are.

/** A creature's keys as in docs/protocol.md, apart from `id`, `name`, `role` and `seq`. */
export interface Sheet {
  hp: number;
  max_hp: number;
  temp_hp: number;
  nonlethal: number;
  /** Only where a condition says more than hit points do. The bridge works out the rest. */
  state?: "dead" | "stable" | "unconscious";
  /** True if its numbers include its buffs and conditions. */
  totals?: boolean;
  /** Those whose modifiers to armour class the totals lack, by the packs' names. */
  conditions?: string[];
  /** Free text, by key, for the bridge to read. */
  typed?: Record<string, string>;
  [key: string]: unknown;
}

export interface Vitals {
  hp: number;
  temp_hp: number;
  nonlethal: number;
  state: "up" | "staggered" | "unconscious" | "disabled" | "dying" | "stable" | "dead";
}

/** One die of a total. */
export interface Face {
  sides: number;
  face: number;
}

export interface DamagePart {
  formula?: string;
  total?: number;
  crit_total?: number;
  faces?: Face[];
  crit_faces?: Face[];
  [key: string]: unknown;
}

/** An event's keys, apart from `id`, `attacker`, `target`, `group` and `secret`. */
export interface Roll {
  type: "attack" | "damage" | "heal" | "effect" | "first_aid" | "rest";
  name?: string;
  source?: "weapon" | "spell" | "other";
  bonus?: number;
  ranged?: boolean;
  damage?: DamagePart[];
  [key: string]: unknown;
}

/** One chat message's rolls. */
export interface Use {
  /** Null only where the message names nobody, as for a trap. */
  attacker: Actor | null;
  /** As the message stores them. Empty if it stores none, or if one of them is gone. */
  targets: TokenDocument[];
  /** The uuid of the template that was placed with it. */
  template?: string;
  /** In order: every attack of a full attack. */
  rolls: Roll[];
  /** Whether the attacks are made from a distance. */
  ranged: boolean;
  /** Whether base attack earns this weapon further attacks, as it doesn't for a claw or a ray. */
  iterative: boolean;
  /** True for a spell that allows no spell resistance. */
  ignoresResistance?: boolean;
}

export type SaveKind = "fortitude" | "reflex" | "will";

/** A saving throw as the system rolled it. */
export interface RolledSave {
  kind: SaveKind;
  /** These two are of the card whose button rolled it, if the system stores them. */
  dc?: number;
  card?: string;
  /** The keys of the protocol's `save`. Null if its die can't be read. */
  answer: { roll: number; modifier: number } | null;
}

/** What a target's numbers depend on. */
export type Circumstances = Pick<Use, "ignoresResistance">;

export interface Adapter {
  /** The book that the game system plays by, if it is one of the bridge's. */
  book: "srd35" | "pf1" | null;

  /** Selects the system's own buttons that apply a chat card's damage or healing. */
  applyButtons: string;

  /** If the system marks a creature dead by itself, the hit points at which it does. */
  marksDeadAt?: number;

  /** Whether a new message leaves out its roller's targets, which are then put in our flags. */
  omitsTargets?(message: ChatMessage): boolean;

  /**
   * Null for a message that deals no hit point damage or healing: talk, a skill check, a combat
   * manoeuvre, ability damage. Throws `Unreadable` for one that may, but can't be read.
   */
  readMessage(message: ChatMessage): Use | null;

  /** Null for a message that is no saving throw. */
  readSave?(message: ChatMessage): RolledSave | null;

  /** For the system's own card that offers a turn's regeneration or fast healing: whose it is. */
  offersHealingTo?(message: ChatMessage): Actor | null;

  /**
   * The live sheet, with the system's totals as they are.
   * Throws `Unreadable`, naming what is missing, if there are no hit points to read.
   */
  readSheet(actor: Actor): Sheet;

  /** The flat keys of one `actor.update` that writes these numbers. */
  numbersUpdate(actor: Actor, vitals: Vitals): Record<string, unknown>;

  /**
   * After that update: shows `after.state` with the system's conditions, clears those of
   * `before.state`, and leaves others, such as prone, alone. Doing it twice does no harm.
   */
  showState(actor: Actor, before: Pick<Vitals, "state">, after: Vitals): Promise<void>;
}
