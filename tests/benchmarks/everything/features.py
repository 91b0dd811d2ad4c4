"""The features that `everything` times through several doors, in the order of its table."""

EVERYTHING = "Parse, contexts and senses"
SEARCHABLE = "Senses and trees: searchable"
SENSES = "Senses"
BEST = "Senses by `best`"
TREES = "Dependency trees"
TREES_ALONE = "Trees without links"
LINKAGES = "Linkages by cost"
LESK = "Senses by Lesk"
IMPORT = "Import: sentences and tokens"
EXPORT = "Export CoNLL-U once analysed"
FIND_RAW = "Find a rare word in raw text"
FIND = "Find *be* once analysed"
COUNT = "Count nouns by lemma"
SKETCH = "Word sketch of *be*"
WHATS_NEW = "What Is New"
EVALUATE = "Score tags"
AGREE = "Agreement"
WUP = "Wu-Palmer, a pair for 100 words"
SIMILARITY = "Default similarity, the same"
GROUPS = "Noun groups, one for 500 words"

ON_A_TEXT = (
    EVERYTHING,
    SEARCHABLE,
    SENSES,
    BEST,
    TREES,
    TREES_ALONE,
    LINKAGES,
    LESK,
    IMPORT,
    EXPORT,
    FIND_RAW,
)
_SEARCHES = (FIND, COUNT, SKETCH, WHATS_NEW)
IN_ORDER = (*ON_A_TEXT, *_SEARCHES, EVALUATE, AGREE, WUP, SIMILARITY, GROUPS)
ON_A_PROJECT = (EXPORT, *_SEARCHES, EVALUATE, AGREE)

COMMON_WORD = "be"
COMMON_QUERY, RARE_QUERY, NOUNS = f'[lemma="{COMMON_WORD}"]', '[lemma="bank"]', '[upos="NOUN"]'
