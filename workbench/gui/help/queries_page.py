"""Examples of queries, to run and to change."""

from workbench.gui.widgets.table import Column, TableView

EXAMPLES = (
    ("Any form of a word", '[lemma="give"]'),
    ("Forms that fit a regular expression", '"un.*able"%c'),
    ("And, or, not", '[lemma="state" & upos!="VERB"]'),
    ("Adjectives before a word, which @ marks", '[upos="ADJ"]+ @[lemma="power"]'),
    ("A person, at most two words later", '[lemma="give"] []{0,2} [isa="person#n#1"]'),
    ("One of two phrases", '"in" "fact" | "indeed"'),
    ("A sense", '[sense="bank#n#2"]'),
    ("A class of senses", '[supersense="noun.food"]'),
    ("Senses that a person gave", '[source="human.*"]'),
    ("Names, or multiwords", '[unit="name|multiword"]'),
    ("A feature", '[upos="VERB" & Tense="Past"]'),
    ("The start of a sentence", '<s> "But"'),
    ("Only where a field has a value", '"the" within <doc document="18.*"/>'),
    ("The objects of a verb", "pattern { N[]; V[lemma=give]; V -[obj]-> N }"),
    ("Passives with get", "pattern { V[upos=VERB]; A[lemma=get]; V -[aux:pass]-> A }"),
    ("A verb with no object", "pattern { V[lemma=give] } without { V -[obj]-> O }"),
    ("A subject after its verb", "pattern { V[]; V -[nsubj]-> S; V << S }"),
    ("Agreement that fails", "pattern { V[]; V -[nsubj]-> S; S.Number <> V.Number }"),
    ("A link of the linkage", "pattern { V[lemma=give]; V -[O]-> N }"),
)


def query_examples() -> TableView:
    columns = [
        Column("To find", lambda example: example[0], 28, colour="quiet"),
        Column("Type this CQL or Grew pattern, or double-click it", lambda example: example[1]),
    ]
    table = TableView("Examples of queries", columns)
    table.show_rows(EXAMPLES)
    return table
