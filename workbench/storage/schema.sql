-- A project: documents, and what people decided about them. Suggestions are cached elsewhere.
PRAGMA application_id = 1463963718;  -- "WBPF"
PRAGMA user_version = 1;

CREATE TABLE setting (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE document (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    source TEXT NOT NULL,  -- the file that it was read from, or '' if it was typed
    fields TEXT NOT NULL,  -- JSON: names and values that its file had, kept for export
    text TEXT NOT NULL     -- as read
);

CREATE TABLE sentence (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    start INTEGER NOT NULL,   -- code points into the document's text
    stop INTEGER NOT NULL,
    length INTEGER NOT NULL,  -- in tokens
    digest BLOB NOT NULL,     -- of text, tokens and instances: names it in the suggestion cache
    text TEXT NOT NULL,
    tokens TEXT NOT NULL,     -- JSON: [text, start, end, fields] each, from the sentence's start
    corpus_id TEXT NOT NULL,  -- the id that an imported corpus gave it
    instances TEXT NOT NULL,  -- JSON: the targets that an imported corpus named, or null
    fields TEXT NOT NULL
);
CREATE INDEX sentence_order ON sentence (document, start, stop, length, digest);

CREATE TABLE decision (
    sentence INTEGER NOT NULL REFERENCES sentence ON DELETE CASCADE,
    subject TEXT NOT NULL,      -- what it settles, such as 'pos 3' or 'link 2,5,MV'
    kind TEXT NOT NULL,         -- one of KIND_NAMES in model/decisions.py
    body TEXT NOT NULL,         -- JSON: that kind's fields
    lemma TEXT,                 -- of a sense decision, to find it by
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,         -- ISO 8601, UTC
    standing INTEGER NOT NULL,  -- 1 for the one on its subject that is in force
    PRIMARY KEY (sentence, subject, annotator)
) WITHOUT ROWID;
CREATE INDEX decision_lemma ON decision (lemma, time) WHERE lemma IS NOT NULL AND standing;

-- Senses that WordNet lacks.
CREATE TABLE own_sense (
    key TEXT PRIMARY KEY,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    gloss TEXT NOT NULL
);

-- What the latest edits touched, so that two windows on one file can follow each other.
CREATE TABLE change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- JSON
);
