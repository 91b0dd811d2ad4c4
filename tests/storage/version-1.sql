-- A project as release 0.1.0 saved it, dumped by SQLite. It must never be edited.
PRAGMA application_id = 1463963718;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL  -- JSON
);
INSERT INTO "change" VALUES(1,'{"sentences":[],"token":null,"documents":[1],"lemmas":[]}');
INSERT INTO "change" VALUES(2,'{"sentences":[1],"token":null,"documents":[],"lemmas":["bank"]}');
INSERT INTO "change" VALUES(3,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(4,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(5,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(6,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(7,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(8,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(9,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(10,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(11,'{"sentences":[1],"token":null,"documents":[],"lemmas":["bank"]}');
INSERT INTO "change" VALUES(12,'{"sentences":[1],"token":null,"documents":[],"lemmas":["give_up"]}');
INSERT INTO "change" VALUES(13,'{"sentences":[1],"token":null,"documents":[],"lemmas":["zoë"]}');
INSERT INTO "change" VALUES(14,'{"sentences":[1],"token":null,"documents":[],"lemmas":["🐟"]}');
INSERT INTO "change" VALUES(15,'{"sentences":[1],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(16,'{"sentences":[],"token":null,"documents":[],"lemmas":["toot"]}');
INSERT INTO "change" VALUES(17,'{"sentences":[2],"token":null,"documents":[],"lemmas":["toot"]}');
INSERT INTO "change" VALUES(18,'{"sentences":[2],"token":null,"documents":[],"lemmas":["noon"]}');
INSERT INTO "change" VALUES(19,'{"sentences":[2],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(20,'{"sentences":[2],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(21,'{"sentences":[3],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(22,'{"sentences":[3,2],"token":null,"documents":[1],"lemmas":["toot","noon"]}');
INSERT INTO "change" VALUES(23,'{"sentences":[3],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(24,'{"sentences":[3],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(25,'{"sentences":[3],"token":null,"documents":[],"lemmas":[]}');
INSERT INTO "change" VALUES(26,'{"sentences":[],"token":null,"documents":[2],"lemmas":[]}');
INSERT INTO "change" VALUES(27,'{"sentences":[],"token":null,"documents":[3],"lemmas":["bass"]}');
INSERT INTO "change" VALUES(28,'{"sentences":[],"token":null,"documents":[4],"lemmas":["give_up"]}');
INSERT INTO "change" VALUES(29,'{"sentences":[],"token":null,"documents":[2,1],"lemmas":[]}');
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
INSERT INTO "decision" VALUES(1,'collocation 3,4','collocation','{"tokens":[3,4],"lemma":"give_up","pos":"VERB","joined":true}',NULL,'first','2027-01-02T07:30:16.389128+00:00',1);
INSERT INTO "decision" VALUES(1,'collocation 4,5','collocation','{"tokens":[4,5],"lemma":"up_near","pos":"ADV","joined":false}',NULL,'first','2027-01-02T07:30:16.389950+00:00',1);
INSERT INTO "decision" VALUES(1,'head 7','head','{"token":7,"head":3,"relation":"obl"}',NULL,'first','2027-01-02T07:30:16.387532+00:00',1);
INSERT INTO "decision" VALUES(1,'lemma 3','lemma','{"token":3,"lemma":"give"}',NULL,'first','2027-01-02T07:30:16.388341+00:00',1);
INSERT INTO "decision" VALUES(1,'link 3,5,MV','link','{"left":3,"right":5,"label":"MV","accepted":true}',NULL,'first','2027-01-02T07:30:16.384122+00:00',1);
INSERT INTO "decision" VALUES(1,'link 4,5,','link','{"left":4,"right":5,"label":"","accepted":false}',NULL,'first','2027-01-02T07:30:16.384937+00:00',1);
INSERT INTO "decision" VALUES(1,'note 7','note','{"token":7,"text":"A river’s,\nsurely."}',NULL,'first','2027-01-02T07:30:16.394265+00:00',1);
INSERT INTO "decision" VALUES(1,'pos 5 not ADJ','pos','{"token":5,"pos":"ADJ","accepted":false}',NULL,'first','2027-01-02T07:30:16.386718+00:00',1);
INSERT INTO "decision" VALUES(1,'pos 7','pos','{"token":7,"pos":"NOUN","accepted":true}',NULL,'first','2027-01-02T07:30:16.385848+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 1','sense','{"tokens":[1],"lemma":"zoë","pos":"NOUN","verdict":"name","keys":[],"wordnet":"3.0","bulk":false}','zoë','first','2027-01-02T07:30:16.392519+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 2','sense','{"tokens":[2],"lemma":"🐟","pos":"NOUN","verdict":"untagged","keys":[],"wordnet":"3.0","bulk":false}','🐟','first','2027-01-02T07:30:16.393387+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 3,4','sense','{"tokens":[3,4],"lemma":"give_up","pos":"VERB","verdict":"senses","keys":["give_up%2:40:00::"],"wordnet":"3.0","bulk":true}','give_up','first','2027-01-02T07:30:16.391693+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 7','sense','{"tokens":[7],"lemma":"bank","pos":"NOUN","verdict":"senses","keys":["bank%1:17:01::","bank%1:17:00::"],"wordnet":"3.0","bulk":false}','bank','first','2027-01-02T07:30:16.390821+00:00',1);
INSERT INTO "decision" VALUES(1,'sense 7','sense','{"tokens":[7],"lemma":"bank","pos":"NOUN","verdict":"senses","keys":["bank%1:14:00::"],"wordnet":"3.0","bulk":false}','bank','second','2027-01-02T07:30:16.383035+00:00',0);
INSERT INTO "decision" VALUES(2,'no parse','no-parse','{}',NULL,'first','2027-01-02T07:30:16.397565+00:00',1);
INSERT INTO "decision" VALUES(2,'sense 3','sense','{"tokens":[3],"lemma":"toot","pos":"VERB","verdict":"senses","keys":["toot%2:own:5f3a9c::"],"wordnet":"3.0","bulk":false}','toot','first','2027-01-02T07:30:16.395972+00:00',1);
INSERT INTO "decision" VALUES(2,'sense 5','sense','{"tokens":[5],"lemma":"noon","pos":"NOUN","verdict":"no-sense","keys":[],"wordnet":"3.0","bulk":false}','noon','first','2027-01-02T07:30:16.396802+00:00',1);
INSERT INTO "decision" VALUES(2,'status','status','{"status":"skipped","note":"unclear"}',NULL,'first','2027-01-02T07:30:16.398392+00:00',1);
INSERT INTO "decision" VALUES(3,'lapsed lemma old for “Old”','lapsed','{"description":"lemma old for “Old”"}',NULL,'first','2027-01-02T07:30:16.399180+00:00',1);
INSERT INTO "decision" VALUES(3,'linkage','linkage','{"links":[{"left":0,"right":2,"label":"Wd"},{"left":1,"right":2,"label":"A"},{"left":2,"right":3,"label":"Sp"}],"accepted":true}',NULL,'first','2027-01-02T07:30:16.402126+00:00',1);
INSERT INTO "decision" VALUES(3,'linkage 1,3,A 2,3,AN','linkage','{"links":[{"left":1,"right":3,"label":"A"},{"left":2,"right":3,"label":"AN"}],"accepted":false}',NULL,'first','2027-01-02T07:30:16.402971+00:00',1);
INSERT INTO "decision" VALUES(3,'status','status','{"status":"done","note":""}',NULL,'first','2027-01-02T07:30:16.403818+00:00',1);
INSERT INTO "decision" VALUES(4,'head 1','head','{"token":1,"head":2,"relation":"nsubj"}',NULL,'tree.conllu','2027-01-02T07:30:16.504638+00:00',1);
INSERT INTO "decision" VALUES(4,'head 2','head','{"token":2,"head":0,"relation":"root"}',NULL,'tree.conllu','2027-01-02T07:30:16.504650+00:00',1);
INSERT INTO "decision" VALUES(4,'head 3','head','{"token":3,"head":2,"relation":"punct"}',NULL,'tree.conllu','2027-01-02T07:30:16.504658+00:00',1);
INSERT INTO "decision" VALUES(4,'lemma 1','lemma','{"token":1,"lemma":"heron"}',NULL,'tree.conllu','2027-01-02T07:30:16.504614+00:00',1);
INSERT INTO "decision" VALUES(4,'lemma 2','lemma','{"token":2,"lemma":"wade"}',NULL,'tree.conllu','2027-01-02T07:30:16.504643+00:00',1);
INSERT INTO "decision" VALUES(4,'lemma 3','lemma','{"token":3,"lemma":"."}',NULL,'tree.conllu','2027-01-02T07:30:16.504652+00:00',1);
INSERT INTO "decision" VALUES(4,'pos 1','pos','{"token":1,"pos":"NOUN","accepted":true}',NULL,'tree.conllu','2027-01-02T07:30:16.504633+00:00',1);
INSERT INTO "decision" VALUES(4,'pos 2','pos','{"token":2,"pos":"VERB","accepted":true}',NULL,'tree.conllu','2027-01-02T07:30:16.504647+00:00',1);
INSERT INTO "decision" VALUES(4,'pos 3','pos','{"token":3,"pos":"PUNCT","accepted":true}',NULL,'tree.conllu','2027-01-02T07:30:16.504655+00:00',1);
INSERT INTO "decision" VALUES(5,'sense 2','sense','{"tokens":[2],"lemma":"bass","pos":"NOUN","verdict":"senses","keys":["bass%1:13:02::"],"wordnet":"3.0","bulk":false}','bass','gold.data.xml','2027-01-02T07:30:16.679302+00:00',1);
INSERT INTO "decision" VALUES(6,'collocation 1,2','collocation','{"tokens":[1,2],"lemma":"give_up","pos":"VERB","joined":true}',NULL,'brown.xml','2027-01-02T07:30:16.681326+00:00',1);
INSERT INTO "decision" VALUES(6,'sense 1,2','sense','{"tokens":[1,2],"lemma":"give_up","pos":"VERB","verdict":"senses","keys":["give_up%2:40:00::"],"wordnet":"3.0","bulk":false}','give_up','brown.xml','2027-01-02T07:30:16.681326+00:00',1);
CREATE TABLE document (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    source TEXT NOT NULL,  -- the file that it was read from, or '' if it was typed
    fields TEXT NOT NULL,  -- JSON: names and values that its file had, kept for export
    text TEXT NOT NULL     -- as read
);
INSERT INTO "document" VALUES(1,1,'café notes','','[]','Zoë 🐟 gave up near the bank.'||char(13)||''||char(10)||''||char(13)||''||char(10)||'She will toot at noon. Big dogs bark.'||char(10)||'');
INSERT INTO "document" VALUES(2,0,'tree','/texts/tree.conllu','[["conllu graph","enhanced"]]','Herons wade.'||char(10)||'');
INSERT INTO "document" VALUES(3,2,'d0','/texts/gold.data.xml','[]','The bass'||char(10)||'');
INSERT INTO "document" VALUES(4,3,'brown','/texts/brown.xml','[["context filename","brown"],["contextfile concordance","ours"]]','Give up !'||char(10)||'');
CREATE TABLE own_sense (
    key TEXT PRIMARY KEY,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    gloss TEXT NOT NULL
);
INSERT INTO "own_sense" VALUES('toot%2:own:5f3a9c::','toot','VERB','post a short message');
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
INSERT INTO "sentence" VALUES(1,1,0,28,8,X'081F3E0DCC6CECCD1D55D004','Zoë 🐟 gave up near the bank.','[["Zoë",0,3,[]],["🐟",4,5,[]],["gave",6,10,[]],["up",11,13,[]],["near",14,18,[]],["the",19,22,[]],["bank",23,27,[]],[".",27,28,[]]]','','null','[]');
INSERT INTO "sentence" VALUES(2,1,32,54,6,X'AE9BEDE0F3C2A6EF2B7306A7','She will toot at noon.','[["She",0,3,[]],["will",4,8,[]],["toot",9,13,[]],["at",14,16,[]],["noon",17,21,[]],[".",21,22,[]]]','','null','[]');
INSERT INTO "sentence" VALUES(3,1,55,69,4,X'A902E46CEDB617AB272623AC','Big dogs bark.','[["Big",0,3,[]],["dogs",4,8,[]],["bark",9,13,[]],[".",13,14,[]]]','','null','[]');
INSERT INTO "sentence" VALUES(4,2,0,12,3,X'98B3E01739D80946EA7D1163','Herons wade.','[["Herons",0,6,[["conllu row","1\tHerons\theron\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t2:nsubj\tGloss=birds"]]],["wade",7,11,[["conllu row","2\twade\twade\tVERB\tVBP\t_\t0\troot\t0:root\tSpaceAfter=No"]]],[".",11,12,[["conllu row","3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t2:punct\t_"]]]]','t-1','null','[["conllu comment","# newdoc id = tree"],["conllu comment","# sent_id = t-1"],["conllu comment","# text = Herons wade."],["conllu comment","# speaker = B"],["conllu text","Herons wade."]]');
INSERT INTO "sentence" VALUES(5,3,0,8,2,X'4202C1423B9361A4111A8A27','The bass','[["The",0,3,[["raganato lemma","the"],["raganato pos","DET"]]],["bass",4,8,[["raganato lemma","bass"],["raganato pos","NOUN"]]]]','d0.s0','[{"id":"d0.s0.t0","tokens":[2],"lemma":"bass","pos":"NOUN"}]','[]');
INSERT INTO "sentence" VALUES(6,4,0,9,3,X'0056760711DF2510B0B74282','Give up !','[["Give",0,4,[["semcor","wf Give_up"],["wf cmd","done"],["wf pos","VB"],["wf lemma","give_up"],["wf wnsn","1"],["wf lexsn","2:40:00::"]]],["up",5,7,[]],["!",8,9,[["semcor","punc !"]]]]','','null','[["s snum","1"],["p pnum","1"]]');
CREATE TABLE setting (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "setting" VALUES('annotator','first');
INSERT INTO "setting" VALUES('id','4cd7659144d84e0084bc14aa3f39aaff');
INSERT INTO "setting" VALUES('place','1 7');
CREATE INDEX sentence_order ON sentence (document, start, stop, length, digest);
CREATE INDEX decision_lemma ON decision (lemma, time) WHERE lemma IS NOT NULL AND standing;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('document',4);
INSERT INTO "sqlite_sequence" VALUES('sentence',6);
INSERT INTO "sqlite_sequence" VALUES('change',29);
COMMIT;
