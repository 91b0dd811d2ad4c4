"""The one interface to a sense inventory: a wordnet, with any sense tables laid over it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain

from workbench.lexicon.multiwords import MultiwordTrie, TrieNode, words_of
from workbench.lexicon.new_senses import same_new_senses
from workbench.lexicon.sense_table import SenseTable, load_table, modern_senses
from workbench.lexicon.wordnet import WordNet, load_wordnet, split_key
from workbench.model.decisions import SenseDecision
from workbench.model.inventory import MODERN, DictionarySense, InventorySpec
from workbench.model.progress import Progress, silent
from workbench.model.text import REMEMBERED_WORDS


class Inventory:
    """The senses on offer for each word."""

    def __init__(self, spec: InventorySpec, wordnet: WordNet, wordnet30: WordNet) -> None:
        self.spec, self.name = spec, spec.name
        self.wordnet = wordnet
        """For relations and similarity, and the words that no table replaces."""
        self.wordnet30 = wordnet30
        """The one that the shipped weights were trained on."""
        replacing = spec.base if spec.base and spec.base.kind == "table" else None
        self._replacing = load_table(replacing) if replacing else SenseTable("", ())
        self._additions = list(map(load_table, spec.additions))
        self.tables = [self._replacing, *self._additions] if replacing else self._additions
        self.senses = lru_cache(REMEMBERED_WORDS)(self._senses)

    @cached_property
    def lexicon(self) -> WordNet:
        """The wordnet with the tables' words in it, for finding lemmas, multiwords and targets."""
        return _Lexicon(self) if self.tables else self.wordnet

    def _of_wordnet(self, ordinal: int) -> DictionarySense:
        wordnet = self.wordnet
        sense = wordnet.sense(ordinal)
        key, lemma, pos, synset = sense.key, sense.lemma, sense.pos, wordnet.synset(sense.synset)
        synonyms = tuple(word.replace("_", " ") for word in synset.words if word.lower() != lemma)
        same = wordnet.wordnet30_key(ordinal)
        return DictionarySense(
            key, lemma, pos, synset.definition, synset.examples, "", synonyms, wordnet.name, same
        )

    def _of_table(self, table: SenseTable, lemma: str, pos: str) -> Iterator[DictionarySense]:
        """A row whose id is one of the word's own keys in WordNet 3.0 is that sense."""
        known = self.wordnet30.keys(lemma, pos)
        for sense in table.senses(lemma, pos):
            yield replace(sense, wordnet_key=sense.key) if sense.key in known else sense

    def _senses(self, lemma: str, pos: str) -> tuple[DictionarySense, ...]:
        """An entry's senses: the base's, commonest first, and then the added ones."""
        base = list(self._of_table(self._replacing, lemma, pos))
        base = base or list(map(self._of_wordnet, self.wordnet.ordinals(lemma, pos)))
        found: dict[str, DictionarySense] = {}
        for sense in chain(base, *(self._of_table(t, lemma, pos) for t in self._additions)):
            found.setdefault(sense.key, sense)
        repeated = self.repeated(lemma, pos) if MODERN in self.spec.additions else {}
        return tuple(sense for key, sense in found.items() if key not in repeated)

    def repeated(self, lemma: str, pos: str) -> dict[str, str]:
        """The supplement's senses that a newer wordnet has too, each with that one's key."""
        wordnet = self.wordnet
        if wordnet is self.wordnet30 or not (modern := modern_senses().senses(lemma, pos)):
            return {}
        newer = [
            replace(self._of_wordnet(n), group=wordnet.synset(synset).lexicographer_file)
            for n in wordnet.ordinals(lemma, pos)
            if not wordnet.wordnet30_key(n)
            for synset in [wordnet.sense_synsets[n]]
        ]
        return same_new_senses(modern, newer, new_word=not self.wordnet30.keys(lemma, pos))

    def in_table(self, lemma: str, pos: str) -> bool:
        return any((lemma, pos) in table.entries for table in self.tables)

    def keys(self, lemma: str, pos: str) -> tuple[str, ...]:
        if self.in_table(lemma, pos):
            return tuple(sense.key for sense in self.senses(lemma, pos))
        return self.wordnet.keys(lemma, pos)

    def is_wordnet(self, lemma: str, pos: str) -> bool:
        """Whether the entry's senses are just WordNet 3.0's, with its keys and in its order."""
        if self.wordnet is self.wordnet30 and not self.in_table(lemma, pos):
            return True
        senses = self.senses(lemma, pos)
        same = all(sense.key == sense.wordnet_key for sense in senses)
        return same and self.keys(lemma, pos) == self.wordnet30.keys(lemma, pos)

    def withheld(self, lemma: str, pos: str) -> list[DictionarySense]:
        """The supplement's senses that are not on offer: evidence that no sense fits."""
        if MODERN in self.spec.additions or (lemma, pos) in self._replacing.entries:
            return []
        modern = modern_senses().senses(lemma, pos)
        # A newer wordnet's or a user's own sense of the word may be the very same one.
        return modern if modern and all(s.wordnet_key for s in self.senses(lemma, pos)) else []

    def sense(self, key: str, lemma: str = "", pos: str = "") -> DictionarySense | None:
        """The sense on offer under this key. Give its word, as tables may share ids among words."""
        entries = [(lemma, pos), *(table.entry_of(key) for table in self.tables)]
        if (ordinal := self.wordnet.ordinal(key)) is not None:
            entries.append(split_key(self.wordnet.sense_keys[ordinal]))
        found = (s for entry in entries if entry for s in self.senses(*entry) if s.key == key)
        return next(found, None)

    def knows(self, key: str) -> bool:
        """Whether it is a key of a table, of the wordnet, or of WordNet 3.0, whose tags move."""
        listed = (wordnet.ordinal(key) is not None for wordnet in (self.wordnet, self.wordnet30))
        return any(listed) or any(table.entry_of(key) for table in self.tables)

    def source_of(self, decision: SenseDecision) -> str:
        """The name of the wordnet or table that a decision's senses are from."""
        senses = self.senses(decision.lemma, decision.pos)
        sources = (sense.source for sense in senses if sense.key in decision.keys)
        return next(sources, decision.wordnet if decision.keys else self.name)

    def entries(self) -> list[tuple[str, str]]:
        """Every lemma and part of speech, sorted."""
        return sorted({*self.wordnet.entries(), *(e for t in self.tables for e in t.entries)})


class _Multiwords(MultiwordTrie):
    """A wordnet's multiwords and the tables'."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory.wordnet.folder)
        self._added: dict[str, list[tuple[list[str], tuple[str, str]]]] = {}
        for entry in dict.fromkeys(entry for t in inventory.tables for entry in t.entries):
            if len(words := words_of(entry[0])) > 1:
                self._added.setdefault(words[0], []).append((words[1:], entry))

    def _starting(self, first: str) -> TrieNode | None:
        root = super()._starting(first)
        for words, entry in self._added.get(first, ()):
            node = root = root or TrieNode()
            for word in words:
                node = node.following.setdefault(word, TrieNode())
            if entry not in node.entries:
                node.entries.append(entry)
        return root


class _Lexicon(WordNet):
    """A wordnet whose `keys`, `base_forms` and `multiwords` are a whole inventory's."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory.wordnet.folder, inventory.wordnet.name)
        self._inventory = inventory
        self.multiwords = _Multiwords(inventory)

    def _keys(self, lemma: str, pos: str) -> tuple[str, ...]:
        return self._inventory.keys(lemma, pos)

    def has(self, lemma: str, pos: str) -> bool:
        return super().has(lemma, pos) or self._inventory.in_table(lemma, pos)


_opened: dict[tuple[InventorySpec, WordNet], Inventory] = {}


def load_inventory(spec: InventorySpec | None = None, progress: Progress = silent) -> Inventory:
    """By default WordNet 3.0 alone. Asking again costs nothing."""
    spec = spec or InventorySpec()
    wordnet = wordnet30 = load_wordnet(progress)
    if (spec, wordnet30) not in _opened:
        if spec.wordnet:
            from workbench.lexicon.lmf import load_lmf

            wordnet = load_lmf(spec.wordnet, wordnet30, progress)
        _opened[spec, wordnet30] = Inventory(spec, wordnet, wordnet30)
    return _opened[spec, wordnet30]
