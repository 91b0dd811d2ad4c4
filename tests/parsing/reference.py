"""The C library, our reference. It can abort, so it runs in a child process: this file."""

import ctypes
import ctypes.util
import json
import re
import subprocess
import sys
from dataclasses import dataclass

LIBRARY = ctypes.util.find_library("link-grammar")


@dataclass
class Reference:
    level: int
    """The number of unlinked words."""
    complete: bool
    """Whether `linkages` is all of them, and not a sample."""
    linkages: list
    """Best first: the cost, and links as the offsets of their two words and their label."""


def reference_parses(texts, dictionary, limit=1000):
    result = subprocess.run(
        [sys.executable, __file__, str(dictionary), str(limit)],
        input=json.dumps(texts), capture_output=True, text=True, check=True,
    )  # fmt: skip
    return [Reference(*parse) for parse in json.loads(result.stdout.splitlines()[-1])]


def _main(dictionary_folder, limit):
    library = ctypes.CDLL(LIBRARY)

    def call(name, *arguments, gives=ctypes.c_int):
        function = getattr(library, name)
        function.restype = gives
        result = function(*arguments)
        return ctypes.c_void_p(result) if gives is ctypes.c_void_p else result

    def read(linkage):
        last = call("linkage_get_num_words", linkage) - 1
        starts = [-1] + [call("linkage_get_word_char_start", linkage, w) for w in range(1, last)]
        links = []
        for link in range(call("linkage_get_num_links", linkage)):
            left, right = (call(f"linkage_get_link_{end}word", linkage, link) for end in "lr")
            label = call("linkage_get_link_label", linkage, link, gives=ctypes.c_char_p).decode()
            if right != last:
                links.append((starts[left], starts[right], re.sub("^_I.*", "ID", label)))
        cost = call("linkage_disjunct_cost", linkage, gives=ctypes.c_float)
        call("linkage_delete", linkage)
        return round(cost, 3), links

    dictionary = call("dictionary_create_lang", dictionary_folder.encode(), gives=ctypes.c_void_p)
    options = call("parse_options_create", gives=ctypes.c_void_p)
    settings = {"linkage_limit": limit, "spell_guess": 0, "verbosity": 0, "max_parse_time": 30}
    for name, value in settings.items():
        call(f"parse_options_set_{name}", options, value)
    parses = []
    for text in json.load(sys.stdin):
        sentence = call("sentence_create", text.encode(), dictionary, gives=ctypes.c_void_p)
        call("parse_options_reset_resources", options)
        call("parse_options_set_max_null_count", options, 250)
        valid = call("sentence_parse", sentence, options)
        linkages = [
            read(call("linkage_create", number, sentence, options, gives=ctypes.c_void_p))
            for number in range(valid)
        ]
        complete = valid > 0 and call("sentence_num_linkages_found", sentence) <= limit
        level = call("sentence_null_count", sentence) if valid > 0 else -1
        parses.append((level, complete, linkages))
        call("sentence_delete", sentence)
    print(json.dumps(parses))


if __name__ == "__main__":
    _main(sys.argv[1], int(sys.argv[2]))
