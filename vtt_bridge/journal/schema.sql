CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    key_hash TEXT NOT NULL,
    uid TEXT NOT NULL -- random: tells a client whether its seqs are from this table
);

-- One row for each outcome. It has no index, so that a roll waits for as few pages as can be.
CREATE TABLE IF NOT EXISTS entries (
    entry INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    id TEXT NOT NULL,
    at REAL NOT NULL,      -- seconds since 1970, UTC
    about TEXT,            -- for a command, the id of its event
    did TEXT,              -- and what it did to it: see entry.py
    pending TEXT,
    fight INTEGER,
    round INTEGER,
    marks TEXT NOT NULL,   -- letters for the kinds that history looks up: see marks.py
    parties TEXT NOT NULL, -- JSON: whether each creature that it involved was a target, by id
    pack TEXT NOT NULL,    -- the digest of the rules that it was judged under
    body BLOB NOT NULL     -- the message, its outcome, the record and the moments: see entry.py
);

-- An encounter or, where the VTT names none, a stretch of play without a long pause.
CREATE TABLE IF NOT EXISTS fights (
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL, -- of its first entry; entries.fight refers to this
    at REAL NOT NULL,
    encounter TEXT,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS encounters ON fights (table_id, encounter, seq);

-- A table's settings from each entry that changed them; seq 0 is how the table was made.
CREATE TABLE IF NOT EXISTS states (
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    state TEXT NOT NULL, -- JSON, whose last key is a checksum of the rest
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;

-- Every set of rules that was ever in force, with all its values spelled out.
CREATE TABLE IF NOT EXISTS packs (
    digest TEXT PRIMARY KEY,
    document TEXT NOT NULL -- JSON
);

-- Each table's own creatures, from which the GM adds to a fight.
CREATE TABLE IF NOT EXISTS library (
    table_id INTEGER NOT NULL,
    folded TEXT NOT NULL,   -- the name, as it is searched
    name TEXT NOT NULL,
    digest TEXT NOT NULL,   -- of its keys before it was numbered, by which an import knows it
    creature TEXT NOT NULL, -- JSON: its keys but the name
    unread TEXT NOT NULL,   -- JSON: sentences
    UNIQUE (table_id, folded)
);

-- The packs that each table has written itself, as they were last saved.
CREATE TABLE IF NOT EXISTS own_packs (
    table_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    seq INTEGER NOT NULL, -- of the entry that saved it, or deleted it
    description TEXT NOT NULL,
    text TEXT,            -- null once it is deleted
    UNIQUE (table_id, name)
);

-- The rest is the catalogue, which catalogue.py makes from the entries.
CREATE TABLE IF NOT EXISTS catalogued (up_to INTEGER NOT NULL);
INSERT INTO catalogued SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM catalogued);

-- The first columns of each entry.
CREATE TABLE IF NOT EXISTS facts (
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    id TEXT NOT NULL,
    at REAL NOT NULL,
    about TEXT,
    did TEXT,
    pending TEXT,
    fight INTEGER,
    round INTEGER,
    marks TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
CREATE UNIQUE INDEX IF NOT EXISTS ids ON facts (table_id, id);
CREATE INDEX IF NOT EXISTS by_fight ON facts (table_id, fight, seq);
CREATE INDEX IF NOT EXISTS commands ON facts (table_id, about, seq) WHERE about IS NOT NULL;
CREATE INDEX IF NOT EXISTS pending ON facts (table_id, seq) WHERE pending IS NOT NULL;
CREATE INDEX IF NOT EXISTS moves ON facts (table_id, seq) WHERE instr(marks, 'n');

-- The entries that involve each creature.
CREATE TABLE IF NOT EXISTS parties (
    table_id INTEGER NOT NULL,
    creature TEXT NOT NULL,
    seq INTEGER NOT NULL,
    is_target INTEGER NOT NULL,
    PRIMARY KEY (table_id, creature, seq)
) WITHOUT ROWID;

-- Each creature's moments as they now stand: see moment.py. Its latest is the present.
CREATE TABLE IF NOT EXISTS moments (
    table_id INTEGER NOT NULL,
    creature TEXT NOT NULL,
    seq INTEGER NOT NULL,
    event TEXT,
    marks TEXT NOT NULL,
    hp_before INTEGER,
    hp_after INTEGER,
    moment BLOB NOT NULL, -- JSON
    PRIMARY KEY (table_id, creature, seq)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS timed ON moments (table_id, seq) WHERE instr(marks, 't');

-- The parts of events that now stand, each at the entry from which it counts.
CREATE TABLE IF NOT EXISTS parts (
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    part INTEGER NOT NULL,  -- below 0 for what befalls another than its target
    last INTEGER NOT NULL,  -- the seq of its last change
    entry INTEGER NOT NULL, -- the one with its latest record
    event TEXT NOT NULL,
    attacker TEXT,
    target TEXT NOT NULL,
    marks TEXT NOT NULL,
    figures BLOB NOT NULL,  -- JSON: see figures.py
    PRIMARY KEY (table_id, seq, part)
) WITHOUT ROWID;

-- Each name that a creature has had, and the number that it keeps among those that share it.
CREATE TABLE IF NOT EXISTS numbers (
    table_id INTEGER NOT NULL,
    creature TEXT NOT NULL,
    folded TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (table_id, creature, folded)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_number ON numbers (table_id, folded, number);

-- Each creature's latest name, with that number.
CREATE TABLE IF NOT EXISTS names (
    table_id INTEGER NOT NULL,
    creature TEXT NOT NULL,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (table_id, creature)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_name ON names (table_id, folded, number);

-- Each creature that has been a PC or came from an `add`, and whether it is still on the list.
CREATE TABLE IF NOT EXISTS roster (
    table_id INTEGER NOT NULL,
    creature TEXT NOT NULL,
    is_added INTEGER NOT NULL,
    stays INTEGER NOT NULL,
    PRIMARY KEY (table_id, creature)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS staying ON roster (table_id, is_added) WHERE stays;
