-- The terminal game's database at schema version 1. Every later release must open it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE best_scores (board TEXT NOT NULL, day TEXT NOT NULL, score INTEGER CHECK (typeof(score) = 'integer'), PRIMARY KEY (board, day));
INSERT INTO "best_scores" VALUES('2048 4x4','',20000);
INSERT INTO "best_scores" VALUES('drop 4x6 daily','2026-12-25',700);
CREATE TABLE games (board TEXT PRIMARY KEY, save TEXT CHECK (typeof(save) = 'text'));
INSERT INTO "games" VALUES('2048 4x4','{
  "format": "dropmerge",
  "version": 1,
  "game": "2048",
  "size": 4,
  "seed": 482137,
  "score": 4,
  "board": [[0, 0, 0, 0], [0, 0, 0, 2], [0, 0, 0, 0], [4, 2, 0, 0]],
  "undos_left": 2,
  "moves": "LD"
}
');
INSERT INTO "games" VALUES('drop 4x6 daily','{
  "format": "dropmerge",
  "version": 1,
  "game": "drop",
  "columns": 4,
  "rows": 6,
  "seed": 669510666,
  "day": "2026-12-25",
  "score": 0,
  "stacks": [[2, 4], [], [], []],
  "now": 2,
  "next": 2,
  "discards_left": 0,
  "undos_left": 2,
  "moves": "00X"
}
');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT CHECK (typeof(value) = 'text'));
INSERT INTO "settings" VALUES('last board','drop 4x6 daily');
CREATE TABLE unread_games (board TEXT, save TEXT);
COMMIT;
