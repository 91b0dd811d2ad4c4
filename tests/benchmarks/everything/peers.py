"""The peers that `everything` times, perhaps in another interpreter. See `warm` for the form."""

from tests.benchmarks.everything import features
from tests.benchmarks.everything.warm import read, rows, serve

BERT_TOKENS = 128


def spacy_small():
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    return lambda text: list(nlp.pipe(read(text).split("\n\n")))


def bert_base():
    """One float32 pass on every core, with no padding to speak of and no work on the result."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "google-bert/bert-base-uncased"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    def call(text):
        pieces = tokenizer(
            read(text), truncation=True, max_length=BERT_TOKENS, return_overflowing_tokens=True,
            padding=True, return_tensors="pt",
        )  # fmt: skip
        with torch.inference_mode():
            for ids, mask in zip(pieces.input_ids.split(8), pieces.attention_mask.split(8)):  # noqa: B905
                model(ids, mask)

    return call


def nltk_tokens():
    import nltk

    return lambda text: list(map(nltk.word_tokenize, nltk.sent_tokenize(read(text))))


def nltk_lesk():
    import nltk
    from nltk.wsd import lesk

    classes, tokens = {"N": "n", "V": "v", "J": "a", "R": "r"}, nltk_tokens()
    return lambda text: [
        lesk(words, word, classes[tag[0]])
        for words in tokens(text)
        for word, tag in nltk.pos_tag(words)
        if tag[0] in classes
    ]


def pywsd_lesk():
    import nltk
    from pywsd import disambiguate

    return lambda text: list(map(disambiguate, nltk.sent_tokenize(read(text))))


def nltk_wup():
    from nltk.corpus import wordnet

    def closest(*words):
        ones, others = (wordnet.synsets(word, "n") for word in words)
        return max(one.wup_similarity(other) for one in ones for other in others)

    return lambda text: [closest(*pair) for pair in rows(text, ".pairs")]


PEERS = {
    bert_base: (features.SENSES, "*a BERT-base pass*"),
    spacy_small: (features.TREES_ALONE, "*spaCy, small*"),
    nltk_lesk: (features.LESK, "*NLTK*"),
    pywsd_lesk: (features.LESK, "*pywsd*"),
    nltk_tokens: (features.IMPORT, "*NLTK, storing nothing*"),
    nltk_wup: (features.WUP, "*NLTK*"),
}

if __name__ == "__main__":
    serve(PEERS)
