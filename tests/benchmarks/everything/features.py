"""The features that `everything` times through several doors, in the order of its table."""

EVERYTHING = "Parse, contexts and senses"
SENSES = "Senses"
BEST = "Senses by `best`"
TREES = "Dependency trees"
LINKAGES = "Linkages by cost"
LESK = "Senses by Lesk"
IMPORT = "Import: sentences and tokens"
EXPORT = "Export CoNLL-U once analysed"
EVALUATE = "Score tags"
AGREE = "Agreement"
WUP = "Wu-Palmer, a pair for 100 words"
SIMILARITY = "Default similarity, the same"
GROUPS = "Noun groups, one for 500 words"

ON_A_TEXT = (EVERYTHING, SENSES, BEST, TREES, LINKAGES, LESK, IMPORT, EXPORT)
IN_ORDER = (*ON_A_TEXT, EVALUATE, AGREE, WUP, SIMILARITY, GROUPS)
ON_A_PROJECT = (EXPORT, EVALUATE, AGREE)
