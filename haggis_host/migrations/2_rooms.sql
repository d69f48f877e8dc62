-- Anything played across devices is a room.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,               -- which game reads the log
    beat INTEGER NOT NULL DEFAULT 0,  -- the bots' last turn, so that one kernel gives the next
    beat_at REAL NOT NULL DEFAULT 0   -- when that was, in seconds since 1970
);

-- The log. Every kernel replays it, and appends under the write lock.
CREATE TABLE room_moves (
    room_id INTEGER NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (room_id, number)
) WITHOUT ROWID;

-- The device that each person's seat answers to, and the code that would move it to another.
CREATE TABLE room_seats (
    room_id INTEGER NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    code TEXT,
    code_expires REAL,
    PRIMARY KEY (room_id, seat),
    UNIQUE (room_id, token_hash)
) WITHOUT ROWID;

-- A live game is played in a room, which goes when the game does.
ALTER TABLE games ADD COLUMN room_id INTEGER REFERENCES rooms (id);
CREATE TRIGGER games_close_their_rooms AFTER DELETE ON games BEGIN
    DELETE FROM rooms WHERE id = old.room_id;
END;

-- How the envelopes are dealt. NULL: the host did not say.
ALTER TABLE games ADD COLUMN fair INTEGER;
ALTER TABLE games ADD COLUMN rule_cards INTEGER;

-- The class list of a game on phones, as JSON.
ALTER TABLE games ADD COLUMN expected TEXT NOT NULL DEFAULT '[]';

-- The typed lines that were refused, as JSON.
ALTER TABLE games ADD COLUMN refused TEXT NOT NULL DEFAULT '[]';

INSERT INTO rooms
SELECT id, 'haggle', coalesce(beat, 0), coalesce(played_at, 0)
FROM games LEFT JOIN live_beats ON game_id = id WHERE live;
UPDATE games SET room_id = id WHERE live;
INSERT INTO room_moves SELECT * FROM live_moves;
INSERT INTO room_seats SELECT * FROM live_seats;
DROP TABLE live_beats;
DROP TABLE live_moves;
DROP TABLE live_seats;
