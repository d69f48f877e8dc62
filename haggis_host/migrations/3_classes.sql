-- Times are in seconds since 1970.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,            -- names the class in a link
    columns TEXT NOT NULL DEFAULT '[]',   -- the headings kept from the class list, as JSON
    name_column TEXT NOT NULL DEFAULT '', -- the first of them that holds names
    list_hash TEXT NOT NULL DEFAULT '',   -- of the names last loaded
    listed_only INTEGER NOT NULL DEFAULT 0,
    sent TEXT NOT NULL DEFAULT '',        -- the address that the room was last sent to
    sent_at REAL NOT NULL DEFAULT 0,
    poll INTEGER,                         -- the room of the question that is on the phones
    showing TEXT NOT NULL DEFAULT '',     -- on the projector
    revision INTEGER NOT NULL DEFAULT 0   -- counts the changes that every page must look at
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    listed_as TEXT NOT NULL DEFAULT '',   -- the name on the class list, if it is there
    cells TEXT NOT NULL DEFAULT '{}',     -- from the class list, by heading, as JSON
    code TEXT NOT NULL,                   -- lets another device in
    token TEXT NOT NULL,                  -- holds the student's seats in rooms; no page sees it
    token_hash TEXT NOT NULL UNIQUE
);
CREATE INDEX students_by_class ON students (class_id);

CREATE TABLE devices (
    token_hash TEXT NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    student_id INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    admitted INTEGER NOT NULL,            -- 0 while it waits for the teacher
    since REAL NOT NULL,
    followed REAL NOT NULL DEFAULT 0,     -- the last sent_at that it obeyed
    PRIMARY KEY (token_hash, class_id)
) WITHOUT ROWID;
CREATE INDEX devices_by_student ON devices (student_id);

-- A log. Marks are not stored: they follow from it, in the order of id.
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student_id INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    level TEXT NOT NULL,
    at REAL NOT NULL,
    outcome TEXT NOT NULL,                -- opened, moved, wrong, hinted, told or solved
    moves TEXT NOT NULL,                  -- as JSON
    meaning TEXT NOT NULL,
    reason TEXT NOT NULL,
    clause TEXT NOT NULL,
    source TEXT NOT NULL,                 -- class, file or reported
    stars INTEGER NOT NULL                -- only where they are reported
);
CREATE INDEX answers_by_student ON answers (student_id, level);

-- Where a student is in a level, as an entry of the record of attempts.
CREATE TABLE places (
    student_id INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    level TEXT NOT NULL,
    bookmark TEXT NOT NULL,
    PRIMARY KEY (student_id, level)
) WITHOUT ROWID;

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    levels TEXT NOT NULL,                 -- their ids, as JSON
    due REAL
);

CREATE TABLE polls (
    room_id INTEGER PRIMARY KEY REFERENCES rooms (id),
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    question TEXT NOT NULL                -- as JSON
);
CREATE TRIGGER polls_close_their_rooms AFTER DELETE ON polls BEGIN
    DELETE FROM rooms WHERE id = old.room_id;
END;

-- The tables of one seating have the same seed, and so the same deals.
CREATE TABLE haggis_tables (
    room_id INTEGER PRIMARY KEY REFERENCES rooms (id),
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    code TEXT NOT NULL,
    players INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    deals INTEGER NOT NULL,               -- 0: a whole game
    seating INTEGER NOT NULL,             -- counts from 1 in each class; 0 if a student opened it
    number INTEGER NOT NULL,              -- within its seating
    opened REAL NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,    -- 1 once it is over, given up or ended by the teacher
    UNIQUE (class_id, code)
);
CREATE TRIGGER haggis_tables_close_their_rooms AFTER DELETE ON haggis_tables BEGIN
    DELETE FROM rooms WHERE id = old.room_id;
END;
CREATE INDEX room_seats_by_token ON room_seats (token_hash);

-- NULL for a game of "haggle host".
ALTER TABLE games ADD COLUMN class_id INTEGER REFERENCES classes (id) ON DELETE CASCADE;
