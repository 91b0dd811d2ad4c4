"""Personal names and pronouns, which stand for `man`, `woman` or `person` in a context."""

from functools import cache, lru_cache

from workbench.analysis.contexts.syntax import SyntaxIndex
from workbench.analysis.english import word_lists
from workbench.data.sources import link_dictionary_folder
from workbench.lexicon.wordnet import WordNet

_LISTS = word_lists("contexts")
_PRONOUNS, _TITLES, _OWN_NAMES = (
    {word: noun for noun, words in _LISTS[section].items() for word in words}
    for section in ("pronouns", "titles", "given_names")
)
_NAME_FILES = {"male": "man", "female": "woman", "bisex": "person"}


@cache
def given_names() -> dict[str, str]:
    """The link dictionary's lists, whose entries are written `Alice.f`, and our corrections."""
    folder = link_dictionary_folder() / "words"
    return {
        entry.rpartition(".")[0].lower(): noun
        for file, noun in _NAME_FILES.items()
        for entry in (folder / f"entities.given-{file}.sing").read_text("utf-8").split()
    } | _OWN_NAMES


@lru_cache(1 << 14)
def _known_as(wordnet: WordNet, name: str) -> str:
    """What WordNet takes a name for: a `person`, a `common` other thing, or else ""."""
    if name in _LISTS["names"]["impersonal"]:
        return "common"
    for sense in wordnet.senses(name, "NOUN"):
        if wordnet.written(sense.ordinal)[0].isupper():
            human = wordnet.synset(sense.synset).lexicographer_file == "noun.person"
            if human and wordnet.is_instance(sense.ordinal):
                return "person"
            return "common" if sense.count and name not in _OWN_NAMES else ""
    return ""


def person_noun(wordnet: WordNet, syntax: SyntaxIndex, token: int, collocation: str) -> str:
    """`man`, `woman` or `person` where a token is a person's name or pronoun, and otherwise "".

    `collocation` is the lemma of the joined collocation that the token is in, if any.
    """
    tag = syntax.tags[token]
    if tag != "PROPN":
        return _PRONOUNS.get(syntax.forms[token], "") if tag in ("PRON", "DET") else ""
    dependents = syntax.dependents[token]
    parts = [token, *dependents.get("flat", ()), *dependents.get("compound", ())]
    parts += [part for part in dependents.get("nmod", ()) if syntax.subtypes[part] == "nmod:desc"]
    words = [syntax.forms[part].rstrip(".") for part in sorted(parts)]
    titles = [_TITLES[word] for word in words[:-1] if word in _TITLES]
    names = [word for word in words[:-1] if word not in _TITLES] + words[-1:]
    given = given_names().get(names[0], "")
    known = _known_as(wordnet, collocation or names[-1])
    if collocation and known != "person":
        return ""
    if titles:
        return titles[0] if titles[0] != "person" else given or "person"
    if collocation:
        return given or "person"
    if "det" in dependents:
        return ""
    if len(names) == 1:
        return "" if known == "common" else given or ("person" if known == "person" else "")
    # `Victoria Station` is a compound of a common noun, and `Victoria Baker` is a flat name.
    if "flat" in dependents or known == "person" or not wordnet.ordinals(names[-1], "NOUN"):
        return given or ("person" if known == "person" else "")
    return ""
