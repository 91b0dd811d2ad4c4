"""What the colours and marks mean."""

from workbench.gui.widgets.table import Column, TableView

_MARKS = (
    ("Diagram", "Grey arc", "quiet", "An arc that is at least 90% likely, or punctuation"),
    ("Diagram", "Orange arc, 62%", "doubt", "An arc in doubt, and how likely it is"),
    ("Diagram", "Orange arc, ?", "doubt", "It links a noun as a verb, or a verb as a noun"),
    ("Diagram", "Green arc ✓", "accepted", "You accepted it. If dashed, the grammar lacks it"),
    ("Diagram", "Dotted red arc", "rejected", "You rejected it. A click takes that back"),
    ("Diagram", "Dashed blue curve", "accent", "A rival of the arc under the pointer"),
    ("Diagram", "2: obl 31%", "accent", "A rival in the tree. Its number picks it"),
    ("Diagram", "Red arc !", "rejected", "It breaks a rule of UD, which the notice names"),
    ("Diagram", "said ›   ‹ said", "quiet", "The arc goes to this word, on another line"),
    ("Diagram", "Arrows under words", "quiet", "The UD tree, from each head to its dependent"),
    ("Diagram", "punct", "quiet", "Punctuation in the tree. Point at it to see its head"),
    ("Diagram", "wall", "quiet", "The start of the sentence, which links to its main words"),
    ("Diagram", "[word]", "quiet", "The grammar leaves this word unlinked"),
    ("Diagram", "bank#1", "text", "A sense that is at least 80% likely"),
    ("Diagram", "bank#1?", "doubt", "A less likely sense"),
    ("Diagram", "bank#1✓", "accepted", "A sense that you confirmed"),
    ("Diagram", "bank#1✓✓", "accepted", "A sense that was confirmed in bulk"),
    ("Diagram", "✎", "quiet", "The word has a note"),
    ("Text", "Green shade", "accepted", "You confirmed its sense"),
    ("Text", "Dotted underline", "quiet", "Its suggested sense is at least 80% likely"),
    ("Text", "Solid underline", "doubt", "From 50% to 80% likely"),
    ("Text", "Wavy underline", "rejected", "Under 50% likely"),
    ("Senses", "★", "text", "The likeliest sense"),
    ("Links", "★ ask next", "accent", "The link that is least certain"),
    ("Toolbar", "Linkage", "text", "One whole parse: a set of links that the grammar allows"),
    ("Toolbar", "~3,300", "text", "An estimate"),
    ("Sentences", "Doubt", "text", "How many senses and arcs are expected to be wrong"),
    ("Sentences", "✓ 0.4", "text", "Its senses are confirmed, but not yet its parse"),
    ("Sentences", "done", "text", "Its senses and parse are decided, or you marked it as done"),
    ("Documents", "Senses", "text", "The share of its senses that are confirmed"),
    ("Documents", "Done", "text", "The share of its sentences that are done"),
    ("Concordance", "✓✓", "accepted", "Confirmed in bulk"),
)


def legend() -> TableView:
    columns = [
        Column("Where", lambda row: row[0], 9, colour="quiet"),
        Column("You see", lambda row: row[1], 14, colour=lambda row: row[2]),
        Column("It means", lambda row: row[3]),
    ]
    table = TableView("Colours and marks", columns)
    table.show_rows(_MARKS)
    return table
