PRAGMA application_id = 1212237644;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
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
INSERT INTO "answers" VALUES(1,1,'singles.beat',1.79859949638370943073e+09,'opened','[]','','','','class',0);
INSERT INTO "answers" VALUES(2,2,'singles.beat',1.79859949671172475818e+09,'opened','[]','','','','class',0);
INSERT INTO "answers" VALUES(3,3,'singles.beat',1.79859949676752400391e+09,'opened','[]','','','','class',0);
INSERT INTO "answers" VALUES(4,1,'singles.beat',1.79859949679883074757e+09,'wrong','["3r"]','Single 3','A single 3 is lower than the single 6 on the table; play a single 7 or higher.','haggis.trick.higher','class',0);
INSERT INTO "answers" VALUES(5,1,'singles.beat',1.79859949682319355005e+09,'solved','["9b"]','Single 9','','','class',0);
INSERT INTO "answers" VALUES(6,1,'singles.race',1.79859949684873890876e+09,'opened','[]','','','','class',0);
INSERT INTO "answers" VALUES(7,1,'singles.race',1.79859949689751791954e+09,'moved','["10g"]','Single 10','','','class',0);
INSERT INTO "answers" VALUES(8,2,'singles.beat',1.79859949692376589773e+09,'wrong','["3r"]','Single 3','A single 3 is lower than the single 6 on the table; play a single 7 or higher.','haggis.trick.higher','class',0);
INSERT INTO "answers" VALUES(9,4,'singles.beat',1798233604.0,'wrong','["3r"]','Single 3','A single 3 is lower than the single 6 on the table; play a single 7 or higher.','haggis.trick.higher','file',0);
INSERT INTO "answers" VALUES(10,4,'singles.beat',1798233608.0,'solved','["9b"]','Single 9','','','file',0);
INSERT INTO "answers" VALUES(11,4,'singles.race',1798233612.0,'hinted','[]','','','','file',0);
INSERT INTO "answers" VALUES(12,4,'singles.race',1798233616.0,'moved','["10g = set:1:10"]','Single 10','','','file',0);
INSERT INTO "answers" VALUES(13,4,'singles.race',1798233620.0,'solved','["4r = set:1:4"]','Single 4','','','file',0);
INSERT INTO "answers" VALUES(14,4,'odds.card',1798233620.0,'solved','[]','','','','reported',3);
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    levels TEXT NOT NULL,                 -- their ids, as JSON
    due REAL
);
INSERT INTO "assignments" VALUES(1,1,'Week 1','["singles.beat", "singles.race"]',3786998340.0);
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
INSERT INTO "classes" VALUES(1,'9b','B5JP6G','["Student", "ID"]','Student','45bdd3ca77cf14045ed72ea55c5f50189ad5d0dddc92562544b24f221fb260db',0,'#table?seating=1',1.79859949753820252417e+09,4,'',10);
CREATE TABLE devices (
    token_hash TEXT NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    student_id INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    admitted INTEGER NOT NULL,            -- 0 while it waits for the teacher
    since REAL NOT NULL,
    followed REAL NOT NULL DEFAULT 0,     -- the last sent_at that it obeyed
    PRIMARY KEY (token_hash, class_id)
) WITHOUT ROWID;
INSERT INTO "devices" VALUES('3cb5a29b1a38406c80bcd134189426fadf7b55735d1de53eabb6202e3fd48545',1,3,1,1.79859949672515034672e+09,1.79859949753820252417e+09);
INSERT INTO "devices" VALUES('720228e4b7b018b5e0c8c5dcc15b8955175fa5e5826c7e80c267f2a2d397d0e0',1,2,1,1.79859949668565821646e+09,1.79859949753820252417e+09);
INSERT INTO "devices" VALUES('97daac0ee9998dfcad6c9c0970da5ca411c86233a944c25b47566f6a7bc1ddd5',1,1,1,1.79859949624498653415e+09,1.79859949753820252417e+09);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    batch INTEGER NOT NULL,
    name TEXT NOT NULL,
    hand TEXT                    -- counts by colour, as JSON; NULL removes the name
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
, room_id INTEGER REFERENCES rooms (id), fair INTEGER, rule_cards INTEGER, expected TEXT NOT NULL DEFAULT '[]', refused TEXT NOT NULL DEFAULT '[]', class_id INTEGER REFERENCES classes (id) ON DELETE CASCADE);
INSERT INTO "games" VALUES(1,'Haggle',1.79859949704638218872e+09,'version = 1
name = "Original Haggle"
description = "Sid Sackson''s fifteen rule cards, in our own words."
cards_per_player = 10
order = [9, 15, 1, 2, 3, 4, 5, 13, 14, 12, 8, 10, 11, 6, 7]

[[colours]]
name = "red"
letter = "r"
hex = "#d0342c"
symbol = "heart"
value = 3

[[colours]]
name = "yellow"
letter = "y"
hex = "#f4c430"
symbol = "star"
value = 1

[[colours]]
name = "blue"
letter = "b"
hex = "#2563c9"
symbol = "drop"
value = 2

[[colours]]
name = "orange"
letter = "o"
hex = "#ee8422"
symbol = "triangle"
value = 4

[[colours]]
name = "white"
letter = "w"
hex = "#f8f6f0"
symbol = "circle"
value = 5

[[rules]]
number = 1
title = "Orange''s value"
kind = "value"
clues = ["orange = 4", "orange = red + yellow"]
scores = ["orange", "red"]

[[rules]]
number = 2
title = "White''s value"
kind = "value"
clues = ["white is highest", "white = red + blue"]
scores = ["white"]

[[rules]]
number = 3
title = "Blue''s value"
kind = "value"
clues = ["blue = 2 yellow", "2 blue = orange"]
scores = ["blue", "yellow"]

[[rules]]
number = 4
title = "Too many whites"
kind = "void"
colour = "white"
when = "white > 3"

[[rules]]
number = 5
title = "Oranges need blues"
kind = "cap"
colour = "orange"
by = "blue"

[[rules]]
number = 6
title = "Blue attack"
kind = "attack"
when = "blue >= 5"
points = 10

[[rules]]
number = 7
title = "Red shield"
kind = "shield"
set = "3 red"
against = 6

[[rules]]
number = 8
title = "Most yellows"
kind = "majority"
colour = "yellow"
who = "most"
ties = "next"
points = "squared"

[[rules]]
number = 9
title = "Seven and out"
kind = "eliminate"
when = "largest >= 7"

[[rules]]
number = 10
title = "All five colours"
kind = "set_bonus"
set = "one of each"
points = 10

[[rules]]
number = 11
title = "Pyramid"
kind = "multiplier"
shape = [4, 3, 2, 1]
multiply = 2

[[rules]]
number = 12
title = "Most reds"
kind = "majority"
colour = "red"
who = "most"
ties = "nobody"
multiply = 2

[[rules]]
number = 13
title = "Yellows boost white"
kind = "boost"
set = "2 yellow"
colour = "white"
multiply = 2

[[rules]]
number = 14
title = "Blues boost orange"
kind = "boost"
set = "3 blue"
colour = "orange"
multiply = 4

[[rules]]
number = 15
title = "Thirteen at most"
kind = "limit"
cards = 13
','160215742132725',1,'[{"name": "North, Ann", "cards": {"red": 0, "yellow": 3, "blue": 3, "orange": 2, "white": 2}, "rules": [], "spare": false}, {"name": "South, Bo", "cards": {"red": 0, "yellow": 3, "blue": 3, "orange": 2, "white": 2}, "rules": [], "spare": false}, {"name": "Cy", "cards": {"red": 6, "yellow": 0, "blue": 0, "orange": 2, "white": 2}, "rules": [], "spare": false}]',1200.0,1.79859949736956381801e+09,NULL,NULL,1,1,NULL,'["Cy", "North, Ann", "South, Bo", "Zoë North"]','[]',1);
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
INSERT INTO "haggis_tables" VALUES(2,1,'BMDG',2,57809292781251295,1,1,1,1.79859949753586220743e+09,1);
INSERT INTO "haggis_tables" VALUES(3,1,'F6FB',2,57809292781251295,1,1,2,1.79859949753746294976e+09,1);
CREATE TABLE places (
    student_id INTEGER NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    level TEXT NOT NULL,
    bookmark TEXT NOT NULL,
    PRIMARY KEY (student_id, level)
) WITHOUT ROWID;
INSERT INTO "places" VALUES(1,'singles.beat','{"at": 1798599496823, "moves": ["3r", "9b"], "mistakes": 1, "asked": 0, "nudged": false, "told": false, "solved": true, "lasting": false}');
INSERT INTO "places" VALUES(1,'singles.race','{"at": 1798599496898, "moves": ["10g"], "mistakes": 0, "asked": 0, "nudged": false, "told": false, "solved": false, "lasting": false}');
INSERT INTO "places" VALUES(2,'singles.beat','{"at": 1798599496924, "moves": ["3r"], "mistakes": 1, "asked": 0, "nudged": false, "told": false, "solved": false, "lasting": false}');
INSERT INTO "places" VALUES(3,'singles.beat','{"at": 1798599496768, "moves": [], "mistakes": 0, "asked": 0, "nudged": false, "told": false, "solved": false, "lasting": false}');
CREATE TABLE polls (
    room_id INTEGER PRIMARY KEY REFERENCES rooms (id),
    class_id INTEGER NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    question TEXT NOT NULL                -- as JSON
);
INSERT INTO "polls" VALUES(4,1,'{"level": "singles.beat"}');
CREATE TABLE room_moves (
    room_id INTEGER NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (room_id, number)
) WITHOUT ROWID;
INSERT INTO "room_moves" VALUES(1,0,'{"move": "join", "name": "North, Ann"}');
INSERT INTO "room_moves" VALUES(1,1,'{"move": "join", "name": "South, Bo"}');
INSERT INTO "room_moves" VALUES(1,2,'{"move": "join", "name": "Cy"}');
INSERT INTO "room_moves" VALUES(1,3,'{"move": "deal", "seat": 0, "cards": "3y 3b 2o 2w", "rules": [2, 11]}');
INSERT INTO "room_moves" VALUES(1,4,'{"move": "deal", "seat": 1, "cards": "3y 3b 2o 2w", "rules": [1, 13]}');
INSERT INTO "room_moves" VALUES(1,5,'{"move": "deal", "seat": 2, "cards": "6r 2o 2w", "rules": [7, 10]}');
INSERT INTO "room_moves" VALUES(2,0,'["seat", 0, "person"]');
INSERT INTO "room_moves" VALUES(2,1,'["seat", 1, "person"]');
INSERT INTO "room_moves" VALUES(2,2,'["deal"]');
INSERT INTO "room_moves" VALUES(2,3,'["play", 0, "6g 7r 7o 7g 8r 8g J Q K = seq:3x3:8"]');
INSERT INTO "room_moves" VALUES(2,4,'["play", 1, "3g 5o 7b 9r = bomb:1"]');
INSERT INTO "room_moves" VALUES(2,5,'["play", 0, "pass"]');
INSERT INTO "room_moves" VALUES(2,6,'["play", 1, "2r 3r 5r 6r J Q K = seq:1x7:8"]');
INSERT INTO "room_moves" VALUES(2,7,'["play", 0, "pass"]');
INSERT INTO "room_moves" VALUES(2,8,'["play", 1, "10r 10b = set:2:10"]');
INSERT INTO "room_moves" VALUES(2,9,'["play", 0, "pass"]');
INSERT INTO "room_moves" VALUES(2,10,'["play", 1, "2o = set:1:2"]');
INSERT INTO "room_moves" VALUES(2,11,'["play", 0, "3b = set:1:3"]');
INSERT INTO "room_moves" VALUES(2,12,'["play", 1, "5g = set:1:5"]');
INSERT INTO "room_moves" VALUES(2,13,'["play", 0, "9g = set:1:9"]');
INSERT INTO "room_moves" VALUES(2,14,'["play", 1, "pass"]');
INSERT INTO "room_moves" VALUES(2,15,'["play", 0, "4o 4g 4b = set:3:4"]');
INSERT INTO "room_moves" VALUES(2,16,'["play", 1, "pass"]');
INSERT INTO "room_moves" VALUES(2,17,'["play", 0, "2g = set:1:2"]');
INSERT INTO "room_moves" VALUES(2,18,'["play", 1, "6o = set:1:6"]');
INSERT INTO "room_moves" VALUES(2,19,'["play", 0, "10o = set:1:10"]');
INSERT INTO "room_moves" VALUES(2,20,'["play", 1, "pass"]');
INSERT INTO "room_moves" VALUES(2,21,'["play", 0, "5b = set:1:5"]');
INSERT INTO "room_moves" VALUES(3,0,'["seat", 0, "person"]');
INSERT INTO "room_moves" VALUES(3,1,'["deal"]');
INSERT INTO "room_moves" VALUES(3,2,'["play", 0, "6g 7r 7o 7g 8r 8g J Q K = seq:3x3:8"]');
INSERT INTO "room_moves" VALUES(3,3,'["play", 1, "3g 5o 7b 9r = bomb:1"]');
INSERT INTO "room_moves" VALUES(3,4,'["play", 0, "pass"]');
INSERT INTO "room_moves" VALUES(3,5,'["play", 1, "3r = set:1:3"]');
INSERT INTO "room_moves" VALUES(3,6,'["play", 0, "4o = set:1:4"]');
INSERT INTO "room_moves" VALUES(3,7,'["play", 1, "8o = set:1:8"]');
INSERT INTO "room_moves" VALUES(3,8,'["play", 0, "9g = set:1:9"]');
INSERT INTO "room_moves" VALUES(3,9,'["play", 1, "10r = set:1:10"]');
INSERT INTO "room_moves" VALUES(3,10,'["play", 0, "pass"]');
INSERT INTO "room_moves" VALUES(3,11,'["play", 1, "2r 2o = set:2:2"]');
INSERT INTO "room_moves" VALUES(3,12,'["play", 0, "4g 4b = set:2:4"]');
INSERT INTO "room_moves" VALUES(3,13,'["play", 1, "10b J = set:2:10"]');
INSERT INTO "room_moves" VALUES(3,14,'["play", 0, "pass"]');
INSERT INTO "room_moves" VALUES(3,15,'["play", 1, "5r 5g 6r 6o Q K = seq:3x2:6"]');
INSERT INTO "room_moves" VALUES(4,0,'["vote", 0, "9b"]');
INSERT INTO "room_moves" VALUES(4,1,'["vote", 1, "3r"]');
INSERT INTO "room_moves" VALUES(4,2,'["counted"]');
INSERT INTO "room_moves" VALUES(4,3,'["again"]');
INSERT INTO "room_moves" VALUES(4,4,'["vote", 1, "9b"]');
INSERT INTO "room_moves" VALUES(4,5,'["revealed"]');
CREATE TABLE room_seats (
    room_id INTEGER NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    code TEXT,
    code_expires REAL,
    PRIMARY KEY (room_id, seat),
    UNIQUE (room_id, token_hash)
) WITHOUT ROWID;
INSERT INTO "room_seats" VALUES(1,0,'a1c7072023fb5f848c3b94e1e4263e672f7e21f512d88174f951f3a4cec98f63',NULL,NULL);
INSERT INTO "room_seats" VALUES(1,1,'90c552df61bb992893f2a4e67c1dba82ea30990db5bdcbc8985db5b7038a08f1',NULL,NULL);
INSERT INTO "room_seats" VALUES(1,2,'0bd28e8020285cf0b1cfb101e5efa9f2721d42c3abad530287c07f4920583349',NULL,NULL);
INSERT INTO "room_seats" VALUES(2,0,'0bd28e8020285cf0b1cfb101e5efa9f2721d42c3abad530287c07f4920583349',NULL,NULL);
INSERT INTO "room_seats" VALUES(2,1,'90c552df61bb992893f2a4e67c1dba82ea30990db5bdcbc8985db5b7038a08f1',NULL,NULL);
INSERT INTO "room_seats" VALUES(3,0,'a1c7072023fb5f848c3b94e1e4263e672f7e21f512d88174f951f3a4cec98f63',NULL,NULL);
INSERT INTO "room_seats" VALUES(4,0,'a1c7072023fb5f848c3b94e1e4263e672f7e21f512d88174f951f3a4cec98f63',NULL,NULL);
INSERT INTO "room_seats" VALUES(4,1,'90c552df61bb992893f2a4e67c1dba82ea30990db5bdcbc8985db5b7038a08f1',NULL,NULL);
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,               -- which game reads the log
    beat INTEGER NOT NULL DEFAULT 0,  -- the bots' last turn, so that one kernel gives the next
    beat_at REAL NOT NULL DEFAULT 0   -- when that was, in seconds since 1970
);
INSERT INTO "rooms" VALUES(1,'haggle',0,0.0);
INSERT INTO "rooms" VALUES(2,'haggis',0,0.0);
INSERT INTO "rooms" VALUES(3,'haggis',0,0.0);
INSERT INTO "rooms" VALUES(4,'poll',0,0.0);
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('secret','c5af1285073b72b20c5295d5eb254aa9');
INSERT INTO "settings" VALUES('class','1');
INSERT INTO "settings" VALUES('phones of class 1','1');
INSERT INTO "settings" VALUES('current of class 1','1');
INSERT INTO "settings" VALUES('draft of class 1','');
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
INSERT INTO "students" VALUES(1,1,'North, Ann','North, Ann','{"Student": "North, Ann", "ID": "007"}','4NB3JT','5a2d6784c2706522797a0c3265345f21cae9561e37fa7c7a','a1c7072023fb5f848c3b94e1e4263e672f7e21f512d88174f951f3a4cec98f63');
INSERT INTO "students" VALUES(2,1,'South, Bo','South, Bo','{"Student": "South, Bo", "ID": "008"}','DCME9G','2978752d27a483e51618d3dc89fcd8c5f9a7335b8dfa9c7d','90c552df61bb992893f2a4e67c1dba82ea30990db5bdcbc8985db5b7038a08f1');
INSERT INTO "students" VALUES(3,1,'Cy','','{}','KEVESF','c040f9cfca625f2486b8ac5d98c2fff6a3b3433b28865afa','0bd28e8020285cf0b1cfb101e5efa9f2721d42c3abad530287c07f4920583349');
INSERT INTO "students" VALUES(4,1,'Zoë North','','{}','W4DVEJ','4165a8d45f77fbc7104832923a1fe93586aec7343b8a415c','b7e5e13087c05aed47bb4024f8b1e6f62479dad6bec656ce62e773f63049799d');
CREATE INDEX entries_by_game ON entries (game_id, batch);
CREATE TRIGGER games_close_their_rooms AFTER DELETE ON games BEGIN
    DELETE FROM rooms WHERE id = old.room_id;
END;
CREATE INDEX students_by_class ON students (class_id);
CREATE INDEX devices_by_student ON devices (student_id);
CREATE INDEX answers_by_student ON answers (student_id, level);
CREATE TRIGGER polls_close_their_rooms AFTER DELETE ON polls BEGIN
    DELETE FROM rooms WHERE id = old.room_id;
END;
CREATE TRIGGER haggis_tables_close_their_rooms AFTER DELETE ON haggis_tables BEGIN
    DELETE FROM rooms WHERE id = old.room_id;
END;
CREATE INDEX room_seats_by_token ON room_seats (token_hash);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',4);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',4);
INSERT INTO "sqlite_sequence" VALUES('assignments',1);
INSERT INTO "sqlite_sequence" VALUES('answers',14);
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
