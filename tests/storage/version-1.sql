CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE drafts (id TEXT PRIMARY KEY, saved REAL NOT NULL, sheet TEXT NOT NULL);
CREATE TABLE series (
    id TEXT PRIMARY KEY, payoffs TEXT, turns INTEGER, endings TEXT, player_1 TEXT, player_2 TEXT
);
CREATE TABLE rounds (
    series TEXT REFERENCES series, round INTEGER, played TEXT, ending INTEGER,
    payoff_1 TEXT, payoff_2 TEXT, PRIMARY KEY (series, round)
);
INSERT INTO settings VALUES ('theme', '"ccq-light"');
INSERT INTO drafts VALUES ('cd34', 1.0,
    '{"cells": [[["1/", "2"]]], "labels": [["U"], ["L"]], "players": ["Row", "Column"], "title": "", "story": ""}');
INSERT INTO series VALUES ('ab12', 'linear', 2, '', 'person', 'perfect');
INSERT INTO rounds VALUES ('ab12', 1, '2027-01-02T09:00:00+00:00', 2, '0', '1');
PRAGMA user_version = 1;
