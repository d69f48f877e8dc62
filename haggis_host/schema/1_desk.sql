-- The host's key, and which game is on the desk.
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    created REAL NOT NULL,       -- seconds since 1970
    rules TEXT NOT NULL,         -- the whole rule set, as TOML
    seed TEXT NOT NULL,          -- a whole number of any size
    live INTEGER NOT NULL,       -- 1: played on phones
    envelopes TEXT NOT NULL,     -- the deal, as JSON
    timer_length REAL NOT NULL,  -- seconds
    timer_ends REAL,             -- set while the timer runs, and once it has run out
    timer_held REAL,             -- the seconds left, while it is paused
    reveal_step INTEGER          -- NULL until the host starts the reveal
);

-- A log: the last row for a name counts, and undo removes the last batch.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    batch INTEGER NOT NULL,
    name TEXT NOT NULL,
    hand TEXT                    -- counts by colour, as JSON; NULL removes the name
);
CREATE INDEX entries_by_game ON entries (game_id, batch);
