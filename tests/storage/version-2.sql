-- A project as release 0.3.0 saved it, dumped by SQLite. It must never be edited.
PRAGMA application_id = 1463963718;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE authored (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    time TEXT NOT NULL,
    PRIMARY KEY (document, time)
) WITHOUT ROWID;
INSERT INTO "authored" VALUES(1,'2027-01-02T19:09:23.991557+00:00');
INSERT INTO "authored" VALUES(1,'2027-01-02T19:09:24.005260+00:00');
CREATE TABLE change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- JSON
);
INSERT INTO "change" VALUES(1,'{"sentences":[],"token":null,"documents":[1],"lemmas":[],"inventory":false}');
INSERT INTO "change" VALUES(2,'{"sentences":[],"token":null,"documents":[2],"lemmas":[],"inventory":false}');
INSERT INTO "change" VALUES(3,'{"sentences":[2,3,1],"token":null,"documents":[1],"lemmas":[],"inventory":false}');
INSERT INTO "change" VALUES(4,'{"sentences":[],"token":null,"documents":[],"lemmas":[],"inventory":true}');
INSERT INTO "change" VALUES(5,'{"sentences":[],"token":null,"documents":[],"lemmas":[],"inventory":true}');
INSERT INTO "change" VALUES(6,'{"sentences":[],"token":null,"documents":[],"lemmas":["toot"],"inventory":false}');
INSERT INTO "change" VALUES(7,'{"sentences":[],"token":null,"documents":[],"lemmas":["toot"],"inventory":false}');
INSERT INTO "change" VALUES(8,'{"sentences":[],"token":null,"documents":[],"lemmas":["toot"],"inventory":false}');
INSERT INTO "change" VALUES(9,'{"sentences":[1],"token":2,"documents":[],"lemmas":["heron"],"inventory":false}');
INSERT INTO "change" VALUES(10,'{"sentences":[1,2,3],"token":null,"documents":[],"lemmas":["bank","toot"],"inventory":false}');
INSERT INTO "change" VALUES(11,'{"sentences":[],"token":null,"documents":[1],"lemmas":[],"inventory":false}');
INSERT INTO "change" VALUES(12,'{"sentences":[],"token":null,"documents":[],"lemmas":[],"inventory":false}');
INSERT INTO "change" VALUES(13,'{"sentences":[],"token":null,"documents":[1,2],"lemmas":[],"inventory":false}');
CREATE TABLE correction (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    id TEXT NOT NULL,    -- random, and the same in every copy that has merged it
    body TEXT NOT NULL,  -- JSON: Correction in history.py
    UNIQUE (document, id)
);
INSERT INTO "correction" VALUES(1,'22BB84589B9FD7D31EE42E8B','{"index":1,"removed":["aa5c7ca57397c5c5"],"added":["e6ba376fd24feb09"]}');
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
INSERT INTO "decision" VALUES(1,'head 2','head','{"token":2,"head":3,"relation":""}',NULL,'first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(1,'head 5 not 3 obl','rejected-head','{"token":5,"head":3,"relation":"obl"}',NULL,'first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(1,'link 3,5,O','link','{"left":3,"right":5,"label":"O","accepted":true,"by_hand":true}',NULL,'first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 2','sense','{"tokens":[2],"lemma":"heron","pos":"NOUN","verdict":"senses","keys":["heron-bird"],"wordnet":"senses","bulk":false,"groups":[]}','heron','first','2027-01-02T19:09:23.991557+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 5','sense','{"tokens":[5],"lemma":"bank","pos":"NOUN","verdict":"senses","keys":["bank%1:17:01::","bank%1:17:00::"],"wordnet":"3.0","bulk":false,"groups":["shore"]}','bank','first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(2,'feats 3','feats','{"token":3,"feats":"VerbForm=Inf"}',NULL,'first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(2,'sense 3','sense','{"tokens":[3],"lemma":"toot","pos":"VERB","verdict":"senses","keys":["toot%2:own:644458::"],"wordnet":"3.0","bulk":false,"groups":[]}','toot','first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(2,'xpos 3','xpos','{"token":3,"xpos":"VB"}',NULL,'first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(3,'tree','tree','{"arcs":[[2,"amod"],[3,"nsubj"],[0,"root"],[3,"punct"]]}',NULL,'first','2027-01-02T19:09:24.005260+00:00',1);
INSERT INTO "decision" VALUES(4,'feats 1','feats','{"token":1,"feats":"Number=Plur"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'feats 2','feats','{"token":2,"feats":"_"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'feats 3','feats','{"token":3,"feats":"_"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'head 1','head','{"token":1,"head":2,"relation":"nsubj"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'head 2','head','{"token":2,"head":0,"relation":"root"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'head 3','head','{"token":3,"head":2,"relation":"punct"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'lemma 1','lemma','{"token":1,"lemma":"goose"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'lemma 2','lemma','{"token":2,"lemma":"honk"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'lemma 3','lemma','{"token":3,"lemma":"."}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'pos 1','pos','{"token":1,"pos":"NOUN","accepted":true}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'pos 2','pos','{"token":2,"pos":"VERB","accepted":true}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'pos 3','pos','{"token":3,"pos":"PUNCT","accepted":true}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'xpos 1','xpos','{"token":1,"xpos":"NNS"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'xpos 2','xpos','{"token":2,"xpos":"VBP"}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
INSERT INTO "decision" VALUES(4,'xpos 3','xpos','{"token":3,"xpos":"."}',NULL,'talk.conllu','2027-01-02T19:09:22.917795+00:00',1);
CREATE TABLE described (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    name TEXT NOT NULL,
    time TEXT NOT NULL,
    UNIQUE (document, name)
);
INSERT INTO "described" VALUES(1,'genre','2027-01-02T19:09:24.009146+00:00');
INSERT INTO "described" VALUES(1,'year','2027-01-02T19:09:24.009146+00:00');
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
INSERT INTO "document" VALUES(1,0,'notes','','[]','The heron left the bank. She will toot at noon. Big dogs bark.
',X'B306751B3480ED79695CD501','[["year","1850"],["genre","diary"]]');
INSERT INTO "document" VALUES(2,1,'talk','/texts/talk.conllu','[["conllu metadata","read"]]','Geese honk.
',X'2B3F2D7997CC2FBC9AE0F819','[]');
CREATE TABLE import (
    document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
    annotator TEXT NOT NULL,  -- the name given to its unsigned tags
    body TEXT NOT NULL,       -- JSON: ImportRecord in history.py
    UNIQUE (document, annotator)
);
INSERT INTO "import" VALUES(2,'talk.conllu','{"content":"8af50a7dfced6c15","tags":["b7fb76a3cc138587","f15c1521b5218bdb","ab9711bf2485ebf5","b14630310279e4b2","6bc652955300e750","65c3289e365e59c4","8b08bc3f7b38226a","8a4834719b69663f","df37ceb93f1a45f0","29a5ceaa6721cb8e","c026a834ecce1ba1","0afe9e543a7fdb5f","ddf49e5bde185fc2","d89c0587ff478b62","c3c03587601d17ff"],"times":["2027-01-02T19:09:22.917795+00:00"],"metadata":[],"described":["86280af5fdda8dbd"]}');
CREATE TABLE own_sense (
    key TEXT PRIMARY KEY,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    gloss TEXT NOT NULL,
    examples TEXT NOT NULL DEFAULT ''  -- one on a line
);
INSERT INTO "own_sense" VALUES('toot%2:own:644458::','toot','VERB','post a short message','They toot daily.');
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
INSERT INTO "sentence" VALUES(1,1,0,24,6,X'FA35E63CC6B0B1FAA24A013B','The heron left the bank.','[["The",0,3,[]],["heron",4,9,[]],["left",10,14,[]],["the",15,18,[]],["bank",19,23,[]],[".",23,24,[]]]','','null','[]','[]');
INSERT INTO "sentence" VALUES(2,1,25,47,6,X'77D453609B1B1FFE9C6D5A89','She will toot at noon.','[["She",0,3,[]],["will",4,8,[]],["toot",9,13,[]],["at",14,16,[]],["noon",17,21,[]],[".",21,22,[]]]','','null','[]','[]');
INSERT INTO "sentence" VALUES(3,1,48,62,4,X'A902E46CEDB617AB272623AC','Big dogs bark.','[["Big",0,3,[]],["dogs",4,8,[]],["bark",9,13,[]],[".",13,14,[]]]','','null','[]','[]');
INSERT INTO "sentence" VALUES(4,2,0,11,3,X'74A6A6411DFE53BF47119B34','Geese honk.','[["Geese",0,5,[["conllu row","1\tGeese\tgoose\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t_\t_"]]],["honk",6,10,[["conllu row","2\thonk\thonk\tVERB\tVBP\t_\t0\troot\t_\tSpaceAfter=No"]]],[".",10,11,[["conllu row","3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_"]]]]','t1','null','[["conllu comment","# newdoc id = talk"],["conllu comment","# sent_id = t1"],["conllu comment","# speaker = B"],["conllu comment","# text = Geese honk."],["conllu text","Geese honk."]]','[["speaker","B"]]');
CREATE TABLE setting (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "setting" VALUES('annotator','first');
INSERT INTO "setting" VALUES('grain','{"sense_map":null,"groups":[["bank","NOUN","bank%1:17:01::","shore"],["bank","NOUN","bank%1:17:00::","shore"]]}');
INSERT INTO "setting" VALUES('id','ce605eb743ef4fd29a8827e7b84580c8');
INSERT INTO "setting" VALUES('inventory','{"base":{"name":"senses","digest":"f5369dceceaf69b41be3ad3080d85f97","kind":"table"},"additions":[]}');
INSERT INTO "setting" VALUES('layers','trees');
INSERT INTO "setting" VALUES('retired senses','{"toot%2:own:e37868::": "toot%2:own:644458::"}');
INSERT INTO "setting" VALUES('samples','[{"query":{"kind":"query","text":"[lemma=\"bank\"]","pos":"","relation":"","lemma":""},"size":1,"seed":7,"by":""}]');
INSERT INTO "setting" VALUES('subcorpora','{"early":"year<1900"}');
CREATE TABLE source (
    digest TEXT PRIMARY KEY,
    packed BLOB NOT NULL  -- gzip of WN-LMF, or of JSON: see lexicon/sources.py
);
INSERT INTO "source" VALUES('f5369dceceaf69b41be3ad3080d85f97',X'1F8B08000000000004038B8E56CA482DCACFD34DCA2C4A51D2817080B49F7FA81F904A54284F4CC9CC4B57804847C7EA2829C5EAC0F464E6E561D192A7001687A88D05006D725AD961000000');
CREATE INDEX sentence_order ON sentence (document, start, stop, length, digest);
CREATE INDEX sentence_described ON sentence (document) WHERE metadata != '[]';
CREATE INDEX decision_lemma ON decision (lemma, time) WHERE lemma IS NOT NULL AND standing;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('document',2);
INSERT INTO "sqlite_sequence" VALUES('sentence',4);
INSERT INTO "sqlite_sequence" VALUES('change',13);
COMMIT;
