PRAGMA application_id = 1212237644;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    batch INTEGER NOT NULL,
    name TEXT NOT NULL,
    hand TEXT                    -- counts by colour, as JSON; NULL removes the name
);
INSERT INTO "entries" VALUES(1,1,1,'North','{"red": 0, "yellow": 1, "blue": 0, "orange": 0, "white": 0}');
INSERT INTO "entries" VALUES(2,1,1,'Équipe Sud','{"red": 0, "yellow": 0, "blue": 5, "orange": 0, "white": 0}');
INSERT INTO "entries" VALUES(3,1,2,'West','{"red": 0, "yellow": 0, "blue": 0, "orange": 0, "white": 2}');
INSERT INTO "entries" VALUES(4,1,3,'West',NULL);
INSERT INTO "entries" VALUES(5,1,4,'North','{"red": 0, "yellow": 4, "blue": 3, "orange": 2, "white": 1}');
INSERT INTO "entries" VALUES(6,1,5,'=1+1','{"red": 5, "yellow": 3, "blue": 3, "orange": 2, "white": 3}');
INSERT INTO "entries" VALUES(7,2,1,'North','{"apple": 0, "banana": 5, "lime": 0, "plum": 3}');
INSERT INTO "entries" VALUES(8,2,1,'South','{"apple": 4, "banana": 0, "lime": 4, "plum": 0}');
INSERT INTO "entries" VALUES(9,2,1,'Fox bot','{"apple": 2, "banana": 1, "lime": 2, "plum": 3}');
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
INSERT INTO "games" VALUES(1,'Period 3',1.79819172812097811701e+09,'version = 1
name = "Original Haggle"
description = "Sid Sackson''s fifteen rule cards, in our own words."
cards_per_player = 10
order = [9, 15, 1, 2, 3, 4, 5, 13, 14, 12, 8, 10, 11, 6, 7]

[rulings]
pyramid_doubles_attacks = true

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
','7',0,'[{"name": "North", "cards": {"red": 4, "yellow": 1, "blue": 0, "orange": 3, "white": 2}, "rules": [5, 6], "spare": false}, {"name": "Équipe Sud", "cards": {"red": 2, "yellow": 0, "blue": 3, "orange": 3, "white": 2}, "rules": [7, 12], "spare": false}, {"name": "=1+1", "cards": {"red": 0, "yellow": 5, "blue": 3, "orange": 0, "white": 2}, "rules": [8, 13], "spare": false}, {"name": "Spare 1", "cards": {"red": 2, "yellow": 2, "blue": 2, "orange": 2, "white": 2}, "rules": [1, 2], "spare": true}]',900.0,NULL,90.0,4);
INSERT INTO "games" VALUES(2,'Period 4',1.79819172818663883207e+09,'version = 1
name = "Fruit market"
description = "Eight short rules for young players and for people learning English. Nobody is knocked out."
cards_per_player = 8
order = [1, 2, 3, 4, 7, 5, 6, 8]

[[colours]]
name = "apple"
plural = "apples"
letter = "a"
hex = "#d0342c"
symbol = "heart"
value = 2

[[colours]]
name = "banana"
plural = "bananas"
letter = "b"
hex = "#f4c430"
symbol = "moon"
value = 3

[[colours]]
name = "lime"
plural = "limes"
letter = "l"
hex = "#3f9b46"
symbol = "circle"
value = 1

[[colours]]
name = "plum"
plural = "plums"
letter = "p"
hex = "#7b4bb7"
symbol = "drop"
value = 5

[[rules]]
number = 1
title = "Apples"
kind = "value"
clues = "apple = 2"
scores = "apple"
text = "One apple is 2 points."

[[rules]]
number = 2
title = "Bananas"
kind = "value"
clues = "banana = 3"
scores = "banana"
text = "One banana is 3 points."

[[rules]]
number = 3
title = "Limes"
kind = "value"
clues = "lime = 1"
scores = "lime"
text = "One lime is 1 point."

[[rules]]
number = 4
title = "Plums"
kind = "value"
clues = "plum = 5"
scores = "plum"
text = "One plum is 5 points."

[[rules]]
number = 5
title = "Most limes"
kind = "majority"
colour = "lime"
who = "most"
ties = "all"
points = 10
text = "Who has the most limes? That player gets 10 more points. In a tie, they all get 10."

[[rules]]
number = 6
title = "Fruit salad"
kind = "set_bonus"
set = "one of each"
points = 5
text = "An apple, a banana, a lime and a plum make a salad. Each salad is 5 more points."

[[rules]]
number = 7
title = "Too many plums"
kind = "void"
colour = "plum"
when = "plum >= 4"
text = "Do you have 4 or more plums? Then all your plums are 0 points."

[[rules]]
number = 8
title = "Apple pie"
kind = "set_bonus"
set = "3 apples"
points = 8
text = "Three apples make a pie. Each pie is 8 more points."
','11',1,'[{"name": "North", "cards": {"apple": 0, "banana": 5, "lime": 0, "plum": 3}, "rules": [], "spare": false}, {"name": "South", "cards": {"apple": 4, "banana": 0, "lime": 4, "plum": 0}, "rules": [], "spare": false}, {"name": "Fox bot", "cards": {"apple": 2, "banana": 1, "lime": 2, "plum": 3}, "rules": [], "spare": false}]',1200.0,1.79819172828620481492e+09,NULL,NULL);
CREATE TABLE live_beats (
    game_id INTEGER PRIMARY KEY REFERENCES games(id) ON DELETE CASCADE,
    beat INTEGER NOT NULL,
    played_at REAL NOT NULL
);
INSERT INTO "live_beats" VALUES(2,1,1.79819172827964472768e+09);
CREATE TABLE live_moves (
    game_id INTEGER NOT NULL REFERENCES games(id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "live_moves" VALUES(2,0,'{"move": "join", "name": "North"}');
INSERT INTO "live_moves" VALUES(2,1,'{"move": "join", "name": "South"}');
INSERT INTO "live_moves" VALUES(2,2,'{"move": "join", "name": "Fox bot", "bot": true}');
INSERT INTO "live_moves" VALUES(2,3,'{"move": "deal", "seat": 0, "cards": "5b 3p", "rules": [1, 4]}');
INSERT INTO "live_moves" VALUES(2,4,'{"move": "deal", "seat": 1, "cards": "4a 4l", "rules": [3, 5]}');
INSERT INTO "live_moves" VALUES(2,5,'{"move": "deal", "seat": 2, "cards": "2a 1b 2l 3p", "rules": [2, 8]}');
INSERT INTO "live_moves" VALUES(2,6,'{"move": "propose", "seat": 0, "to": 1, "give": "new peek", "want": ""}');
INSERT INTO "live_moves" VALUES(2,7,'{"move": "accept", "seat": 1, "offer": 1}');
INSERT INTO "live_moves" VALUES(2,8,'{"move": "handin", "seat": 2, "cards": "2a 1b 2l 3p"}');
INSERT INTO "live_moves" VALUES(2,9,'{"move": "close"}');
CREATE TABLE live_seats (
    game_id INTEGER NOT NULL REFERENCES games(id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    token_hash TEXT NOT NULL,
    code TEXT,
    code_expires REAL,
    PRIMARY KEY (game_id, seat),
    UNIQUE (game_id, token_hash)
) WITHOUT ROWID;
INSERT INTO "live_seats" VALUES(2,0,'97daac0ee9998dfcad6c9c0970da5ca411c86233a944c25b47566f6a7bc1ddd5',NULL,NULL);
INSERT INTO "live_seats" VALUES(2,1,'720228e4b7b018b5e0c8c5dcc15b8955175fa5e5826c7e80c267f2a2d397d0e0','57RUH7',1.79819232827890586852e+09);
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('secret','sample-key');
INSERT INTO "settings" VALUES('current','2');
CREATE INDEX entries_by_game ON entries (game_id, batch);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
