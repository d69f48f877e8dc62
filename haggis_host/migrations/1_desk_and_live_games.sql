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

-- A live game is its market's log. Every kernel replays it, and appends under the write lock.
CREATE TABLE live_moves (
    game_id INTEGER NOT NULL REFERENCES games(id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- The device that each person's seat answers to, and the code that would move it to another.
CREATE TABLE live_seats (
    game_id INTEGER NOT NULL REFERENCES games(id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    code TEXT,
    code_expires REAL,
    PRIMARY KEY (game_id, seat),
    UNIQUE (game_id, token_hash)
) WITHOUT ROWID;

-- When the bots last had a turn, so that only one kernel gives them the next.
CREATE TABLE live_beats (
    game_id INTEGER PRIMARY KEY REFERENCES games(id) ON DELETE CASCADE,
    beat INTEGER NOT NULL,
    played_at REAL NOT NULL
);
