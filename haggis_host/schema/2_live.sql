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
