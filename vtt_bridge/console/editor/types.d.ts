// What the bridge says about packs that are written here.

export interface Recipe {
  group: string;
  title: string;
  about: string;
  text: string;
}

export interface Topic {
  title: string;
  is_example?: boolean;
  rows: [word: string, meaning: string][];
}

export interface Fault {
  text: string;
  line: number | null;
}

export interface Sound {
  fault: null;
  advice: string[];
  /** Markdown. */
  handout: string;
  changes: { title: string; before: string[]; after: string[] }[];
}

/** `text` and `notes` come after a file or a recipe. */
export type Checked = (Sound | { fault: Fault }) & { text?: string; notes?: string[] };

declare module "../protocol.js" {
  interface Rules {
    /** The revision of each of the table's own packs, by name. */
    own: Record<string, number>;
    unlisted: boolean;
    from_file: boolean;
  }

  interface Answers {
    pack: { name: string | null; text: string; revision: number | null };
    recipes: { recipes: Recipe[]; reference: Topic[]; keys: Topic[] };
    draft: Checked;
  }
}
