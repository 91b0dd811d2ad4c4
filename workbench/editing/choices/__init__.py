"""What a user can choose about a sentence, each as the one edit that carries it out.

A choice also takes back the decisions that it contradicts, in the same undo step.
"""

from workbench.editing.choices.links import (
    accept_link,
    accept_linkage,
    add_link,
    delete_link,
    draw_link,
    invalidate_linkage,
    mark_no_parse,
    reject_link,
    relabel_link,
)
from workbench.editing.choices.senses import add_sense, choose_senses, confirm_rest, give_verdict
from workbench.editing.choices.sentences import sentence_edit, set_status, take_back
from workbench.editing.choices.trees import (
    accept_tree,
    reject_arc,
    reject_relation,
    reopen_tree,
    set_head,
)
from workbench.editing.choices.words import (
    clear_morphology,
    join_collocation,
    join_tokens,
    reject_pos,
    set_lemma,
    set_morphology,
    set_note,
    set_pos,
    split_collocation,
)

__all__ = [
    "accept_link",
    "accept_linkage",
    "accept_tree",
    "add_link",
    "add_sense",
    "choose_senses",
    "clear_morphology",
    "confirm_rest",
    "delete_link",
    "draw_link",
    "give_verdict",
    "invalidate_linkage",
    "join_collocation",
    "join_tokens",
    "mark_no_parse",
    "reject_arc",
    "reject_link",
    "reject_pos",
    "reject_relation",
    "relabel_link",
    "reopen_tree",
    "sentence_edit",
    "set_head",
    "set_lemma",
    "set_morphology",
    "set_note",
    "set_pos",
    "set_status",
    "split_collocation",
    "take_back",
]
