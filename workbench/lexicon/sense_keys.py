"""What a sense key says of its sense (senseidx(5)). A table's id says nothing."""

import re

from workbench.lexicon.names import LEXICOGRAPHER_FILES, POS_OF_KEY_DIGIT

_LEXICOGRAPHER_FILE = re.compile(r"%[1-5]:([0-3]\d|4[0-4]):")


def pos_of_key(key: str) -> str:
    """
    >>> pos_of_key("bank%2:40:00::"), pos_of_key("bank.1")
    ('VERB', '')
    """
    return POS_OF_KEY_DIGIT.get(key.partition("%")[2][:1], "")


def supersense_of(key: str) -> str:
    """Its lexicographer file.

    >>> supersense_of("bank%1:17:01::"), supersense_of("tweet%2:own:5f3a9c::")
    ('noun.object', '')
    """
    found = _LEXICOGRAPHER_FILE.search(key)
    return LEXICOGRAPHER_FILES[int(found[1])] if found else ""
