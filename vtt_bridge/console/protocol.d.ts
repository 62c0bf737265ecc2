// The parts of docs/protocol.md that the browser code reads and writes.

export type Message = Record<string, unknown>;
export type Value = boolean | number | string | string[];

export interface Settings {
  rules: string;
  book: string | null;
  approval: string;
  never_ask: string[];
  saves: string;
  apply: boolean;
}

/** A creature's keys without its `id`, as a stat block or the library gives them. */
export interface Sheet {
  name?: string;
  role?: string;
  size?: string;
  type?: string;
  hp?: number;
  max_hp?: number;
  temp_hp?: number;
  nonlethal?: number;
  state?: string;
  ac?: number;
  immunities?: string[];
  never_ask?: string[];
  hp_formula?: string;
  attacks?: string[];
  /** Keys as a person typed them, for the bridge to read. It never sends this back. */
  typed?: Record<string, string>;
  [key: string]: unknown;
}

export interface Creature extends Sheet {
  id: string;
}

/** A number that a rule lacks. `text` asks the GM for it, and `label` names it. */
export interface Missing {
  creature: string;
  key: string;
  label: string;
  text: string;
}

export type Traits = Partial<Creature>;

/** In a command, null removes an override. */
export type Overrides = Record<string, Value | null>;

/** What can differ from one target of an event to the next. */
export interface Part {
  secret: boolean;
  target: string;
  target_name: string;
  overrides: Overrides;
  status: "applied" | "watched" | "held" | "save" | "undone";
  holds: { kind: string; text: string }[];
  amendment: boolean;
  /** One without a `kind` is the Fortitude save that damage forces. */
  save: {
    /** With 100 `sides`, the percent chance of success. */
    dc: number;
    bonus: number;
    kind?: "fortitude" | "reflex" | "will" | "stabilise";
    sides?: number;
  } | null;
}

/** With `targets`, `target` is only the first, `status` the most pressing, and `save` null. */
export interface TableEvent extends Part {
  id: string;
  type: "attack" | "damage" | "heal" | "turn" | "effect" | "first_aid" | "rest" | "observe";
  name: string;
  group: string | null;
  attacker: string | null;
  attacker_name: string | null;
  targets?: string[];
  /** These two are a hand edit's. */
  former_state?: Vitals["state"];
  state?: Vitals["state"];
}

export interface Save {
  threshold: number;
  dc: number;
  saved: boolean | null;
}

export interface Card {
  audience: "all" | "gm";
  html: string;
  text: string;
}

export interface Vitals {
  hp: number;
  temp_hp: number;
  nonlethal: number;
  state: "up" | "staggered" | "unconscious" | "disabled" | "dying" | "stable" | "dead";
}

export interface Update {
  creature: string;
  before: Vitals;
  after: Vitals;
}

export interface Effect {
  name: string;
  does: string;
  text: string;
  /** Whether players may know that its bearer has it. */
  shown?: boolean;
}

/** One of a table's own, such as hero points. */
export interface Counter {
  name: string;
  label: string;
  amount: number;
  max: number | null;
  /** To players. */
  shown: boolean;
}

/** A value that the client must get from the GM, and put into the message at `path`. */
export type Question = { label: string; path: string[] } & (
  | { kind: "number"; min?: number; max?: number }
  | { kind: "creature" }
);

export interface Button {
  label: string;
  /** The client adds a fresh `id`, and the event's id as `of`. */
  send: Message;
  /** Only a toggle has it. */
  on?: boolean;
  style?: "primary" | "danger";
  asks?: Question;
  /** Sent with only a fresh `id` added, once `send` has its outcome. */
  then?: Message;
}

export interface ButtonGroup {
  title: string;
  /** The console's own, to show in place of the title. */
  heading?: string;
  place: "main" | "more" | "amend";
  buttons: Button[];
}

/** An override that takes one click. */
export interface Call {
  label: string;
  key: string;
  value: Value;
}

/** A later event whose card no longer stands. The text is for the GM alone. */
export interface Restatement {
  id: string;
  text: string;
  /** The players' card as it now stands, if they have one. */
  card: Card | null;
}

export interface Outcome {
  type: "outcome";
  id: string;
  seq: number;
  at: number;
  answers: string;
  repeat?: true;
  pending: "approval" | "save" | null;
  event: TableEvent | null;
  result: {
    hit: boolean;
    damage: number;
    massive: Save | null;
    saving_throw?: { saved: boolean | null } | null;
    resisted?: boolean;
    knockout?: Save;
    extra_attacks?: number[];
  } | null;
  /** They have the keys of a `Part` only if the event has `targets`. */
  parts: (Part & { result: Outcome["result"] })[];
  updates: Update[];
  steps: { rule: string; kind: string; text: string }[];
  cards: Card[];
  /** An outcome that an earlier version stored has none of these four. */
  effects?: { creature: string; effects: Effect[]; counters?: Counter[] }[];
  choices?: ButtonGroup[];
  previews?: Preview[];
  restated?: Restatement[];
  /** Of a move of the initiative order: the id of the move that it takes back. */
  undoes?: string | null;
}

export type EventOutcome = Outcome & { event: TableEvent };

/** An event as it stands now. In the answer to a query, `id` is the query's: use `event.id`. */
export interface Preview
  extends Pick<Outcome, "id" | "pending" | "result" | "parts" | "steps" | "cards"> {
  event: TableEvent;
  choices: ButtonGroup[];
}

export interface Welcome {
  type: "welcome";
  table: string;
  seq: number;
  settings: Settings;
  warnings?: Warning[];
}

/** Something that befell the journal. */
export interface Warning {
  id: string;
  text: string;
}

export interface Progress {
  type: "progress";
  id: string;
  done: number;
  total: number;
  text: string;
  /** A piece of a backup, in Base64. */
  data?: string;
}

export type Reply =
  | Welcome
  | Progress
  | Outcome
  | { type: "seats"; seats: string[] }
  | { type: "answer"; id: string; text?: string }
  | ({ type: "error"; id: string | null; code: string; message: string; text?: string } & Details);

/** What a refusal may say beside its reason. */
export interface Details {
  /** The path of the key at fault, such as `changes.dr[0]`. */
  key?: string;
  /** A number to get from the GM, before the message is sent again. */
  missing?: Missing;
  /** The reason is a question. If the GM means it, send the message again without `careful`. */
  doubt?: boolean;
}

export interface TableState {
  seq: number;
  settings: Settings;
  options: Record<string, Value>;
  next: Overrides | null;
  traits: Record<string, Traits>;
  calls: Call[];
  waiting: EventOutcome[];
  /** One for each of `waiting`, in the same order, if the query says `previews: true`. */
  previews: Preview[];
  creatures: Creature[];
  /** By id, of every creature that has traits, listed or not. */
  names: Record<string, string>;
  /** By creature id, for those that have any. */
  effects: Record<string, Effect[]>;
  counters: Record<string, Counter[]>;
  /** By creature id, where effects have changed it. */
  max_hp: Record<string, number>;
  order: Order | null;
  switches: Switch[];
  /** What each kind of hold is about. */
  holds: Record<string, string>;
}

export interface RuleValue {
  path: string;
  only_for: string | null;
  value: Value;
  pack_value: Value;
  changed: boolean;
  /** For an option, the values that its creatures would have without it. */
  beats: { only_for: string | null; value: Value }[];
  /** The roles, sizes and types whose own value wins over this one. */
  beaten_by: string[];
}

export interface RuleKey {
  path: string;
  title: string;
  description: string;
  kind: "flag" | "number" | "formula" | "choice" | "words";
  choices?: string[];
  values: RuleValue[];
}

export interface RuleSection {
  name: string;
  title: string;
  keys: RuleKey[];
}

export interface Described {
  name: string;
  description: string;
}

export interface Rules {
  packs: Described[];
  books: Described[];
  book: string;
  sections: RuleSection[];
  /** `needs` are the keys of an `effect` that it can use beside `rounds`. */
  effects: { name: string; does: string; needs: string[] }[];
}

export interface PrintedAttack extends Message {
  type: "attack" | "damage" | "heal";
  name?: string;
  bonus?: number;
  coup_de_grace?: boolean;
}

export interface Routine {
  text: string;
  attacks: PrintedAttack[];
}

/** One way to use a line: one of its alternatives. */
export interface Action {
  text: string;
  label: string;
  line: string;
  /** Which of its line's alternatives it is. */
  choice: number;
  /** Of a creature's, the one that it uses if nothing else is said. */
  usual?: boolean;
  /** What it does to a target, such as "Attack", "Damage" or "Heal". */
  verb: string;
  /** Whether it can have several targets, and whether it usually has. */
  several: "never" | "may" | "usually";
  /** `dice` is its first part of damage or its healing, if that is rolled. */
  rolls: { place: number; key: number; label: string; dice: string; d20: boolean }[];
  /** The names of those that suit it. */
  switches: string[];
}

export interface Switch {
  name: string;
  label: string;
  /** It takes a number. */
  counts: boolean;
  /** It stays on for the creature's next roll. */
  lasts: boolean;
  /** It needn't be in view. */
  rare: boolean;
  /** It turns an attack on one target into one on several. */
  spreads: boolean;
  /** It goes with one attack, not a full one. */
  single: boolean;
  /** The names of those that can't be on beside it. */
  excludes: string[];
}

/** The answer goes into `called`, under `key` of the roll's entry. */
export interface DieQuestion {
  title: string;
  text: string;
  label: string;
  min: number;
  max: number | null;
  called: Message[];
  roll: number;
  key: string;
}

/** The answer to an `act`. */
export interface Acted {
  id: string;
  /** The places of the rolls that were left, for a fall or for a question. */
  unplayed: number[];
  asks: DieQuestion | null;
}

export interface Place {
  creature: string;
  initiative: number;
  flat_footed: boolean;
  secret: boolean;
}

export interface Order {
  name: string;
  round: number;
  current: string | null;
  places: Place[];
}

/** When in the campaign something happened. */
export interface Moment {
  at: number;
  encounter: string | null;
  round?: number | null;
}

export interface Entry extends Outcome, Moment {
  rules: string;
  later: "undone" | "amended" | "approved" | "answered" | "withdrawn" | null;
  /** The same by creature id, for an event with several targets. */
  later_parts: Record<string, string>;
  /** What stands in place of its result, since an earlier event was corrected. */
  now: string | null;
  edit: { creature: string; from: number; to: number } | null;
  edit_text: string | null;
  /** By creature id, with namesakes numbered. */
  names: Record<string, string>;
}

export interface Fight extends Moment {
  fight: number;
}

export interface Named {
  id: string;
  name: string;
}

export interface Tally extends Named {
  role: string;
  dealt: number;
  taken: number;
  healed: number;
  attacks: number;
  hits: number;
  criticals: number;
  fumbles: number;
  hit_rate: number | null;
  critical_rate: number | null;
  saves_made: number;
  saves_failed: number;
  downed: number;
  stabilised: number;
  deaths: number;
  kills: number;
  d20s: number[] | null;
}

export interface Statistics {
  events: number;
  watched: number;
  damage: number;
  biggest_hit: {
    damage: number;
    attacker: string | null;
    target: string;
    name: string | null;
  } | null;
  house_rules: Record<string, number>;
  rule_titles: Record<string, string>;
  creatures: Tally[];
  hit_points: Record<string, [seq: number, hp: number][]> | null;
}

export interface Difference extends Moment {
  title: string;
  changes: string[];
}

export type Figure =
  | "hit"
  | "critical"
  | "fumble"
  | "resisted"
  | "saved"
  | "massive"
  | "down"
  | "dead"
  | "mean_damage"
  | "mean_healed";

export interface Figures extends Record<Figure, number> {
  exact: Record<Figure, string>;
  damage: [amount: number, chance: number][];
}

export interface Forecast extends Figures {
  rules: string | null;
  title: string;
  parts: (Figures & { target: string; name: string })[];
  by_ac: (Record<Figure, number> & { ac: number })[];
}

/** Creatures that were read from text, each with the sentences on what was not understood. */
export interface Readings {
  creatures: Sheet[];
  unread_each: string[][];
}

export interface Keyed {
  name: string;
  key: string;
}

export interface AutomaticBackup {
  file: string;
  table: string;
  at: number;
  outcomes: number;
  has_table: boolean;
}

/** A PlanarAlly game that the bridge has been told to join. */
export interface JoinedGame {
  /** Its address. */
  game: string;
  name: string;
  account: string;
  menu: boolean;
  remember: boolean;
  state: "joining" | "connected" | "waiting" | "failed";
  problem: string | null;
  /** What the adapter has had to tell the GM, latest last. */
  notes: string[];
}

export interface OwnerStatus {
  folder: string;
  tables: (Keyed & { outcomes: number; rules: string })[];
  /** Latest first. */
  backups: AutomaticBackup[];
  warnings: Warning[];
  phone: string | null;
  planarally: Record<string, JoinedGame>;
}

/** The answers by the message's `type`. All but the first two are the owner's alone. */
export interface Requests {
  upload: { bytes: number };
  import: { count: number; added: number; known: number; unread: string[]; more: number };
  status: OwnerStatus;
  add_table: Keyed;
  replace_key: Keyed;
  remove_table: { backup: string };
  restore: Keyed & { notice: string | null };
  sample: Keyed;
  phone: { origin: string | null };
  join_planarally: unknown;
  leave_planarally: unknown;
  quit: unknown;
}

/** By the query's `about`. */
export interface Answers {
  table: TableState;
  outcomes: { outcomes: Outcome[] };
  event: Preview;
  sheet: { sheet: Creature | null; before: Creature | null };
  rules: Rules;
  line: { routines: Routine[] };
  actions: { actions: Action[]; faults?: string[] };
  encounter: { encounter: string };
  counters: { counters: Counter[] };
  stat_block: Readings & { unread: string[] };
  library: Readings & { more: boolean; count: number };
  history: { entries: Entry[]; more: boolean };
  fights: { fights: Fight[]; more: boolean };
  creatures: { creatures: Named[]; more: boolean };
  statistics: Statistics;
  odds: { results: Forecast[]; remark: string | null };
  export: { text: string; warning?: string | null };
  backup: { bytes: number };
  qr: { rows: string[] };
  recap: { pieces: string[]; more: boolean };
  replay: { summary: string; differences: Difference[]; more: number };
}
