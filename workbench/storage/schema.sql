-- A project: documents, and what people decided about them. Suggestions are cached elsewhere.
PRAGMA application_id = 1463963718;  -- "WBPF"
PRAGMA user_version = 2;  -- A change here needs its statements in migrations.py.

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
    text TEXT NOT NULL,    -- with its corrections
    original BLOB,         -- a hash of the text as read, or NULL if format 1 stored it
    metadata TEXT NOT NULL DEFAULT '[]'  -- JSON: names and values, such as its author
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
    fields TEXT NOT NULL,
    metadata TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX sentence_order ON sentence (document, start, stop, length, digest);
CREATE INDEX sentence_described ON sentence (document) WHERE metadata != '[]';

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

-- When decisions were made in this file, as against merged or imported. One that has such a time
-- in another copy, and is not here, was taken back.
CREATE TABLE authored (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    time TEXT NOT NULL,
    PRIMARY KEY (document, time)
) WITHOUT ROWID;

-- Corrections of the text, in the order of their rows.
CREATE TABLE correction (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    id TEXT NOT NULL,    -- random, and the same in every copy that has merged it
    body TEXT NOT NULL,  -- JSON: Correction in history.py
    UNIQUE (document, id)
);

-- What a document's file held when it was last imported.
CREATE TABLE import (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    annotator TEXT NOT NULL,  -- the name given to its unsigned tags
    body TEXT NOT NULL,       -- JSON: ImportRecord in history.py
    UNIQUE (document, annotator)
);

-- When each metadata field of a document was last set or cleared. In a merge the later edit wins.
CREATE TABLE described (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    name TEXT NOT NULL,
    time TEXT NOT NULL,
    UNIQUE (document, name)
);

-- Senses that WordNet lacks.
CREATE TABLE own_sense (
    key TEXT PRIMARY KEY,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    gloss TEXT NOT NULL,
    examples TEXT NOT NULL DEFAULT ''  -- one on a line
);

-- Copies of the wordnet, sense tables and sense map that the settings 'inventory' and 'grain' name.
CREATE TABLE source (
    digest TEXT PRIMARY KEY,
    packed BLOB NOT NULL  -- gzip of WN-LMF, or of JSON: see lexicon/sources.py
);

-- What the latest edits touched, so that two windows on one file can follow each other.
CREATE TABLE change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- JSON
);
