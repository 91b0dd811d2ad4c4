"""Encoders with random weights, and few synsets, so that training takes seconds."""

import json
import shutil

import numpy as np
import torch
import transformers

from workbench.data.encoders import encoder_folder
from workbench.training.encoder.recipe import read_recipe
from workbench.training.encoder.synsets import SynsetIndex

torch.set_num_threads(1)  # More would spin, waiting for a core that other tests are using.

_SIZES = {"hidden_size": 24, "intermediate_size": 48, "num_attention_heads": 2}
_SIZES |= {"num_hidden_layers": 3, "vocab_size": 30522, "pad_token_id": 0, "initializer_range": 0.2}
_MODERNBERT = {"local_attention": 4, "global_attn_every_n_layers": 3}
_MODERNBERT |= {"local_rope_theta": 1e4, "global_rope_theta": 1.6e5}


def save_encoder(kind, folder):
    """A `bert`, `roberta` or `modernbert` as its makers' library saves it, with our tokenizer."""
    special = _MODERNBERT if kind == "modernbert" else {}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **_SIZES, **special)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer = encoder_folder(read_recipe("fast").encoder) / "tokenizer.json"
    shutil.copyfile(tokenizer, folder / "tokenizer.json")
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | special))
    return folder


def synsets_of(noun, wordnet):
    """As if it were WordNet's only ambiguous word."""
    synsets = SynsetIndex(wordnet)
    synsets.numbers = np.unique(wordnet.sense_synsets[list(wordnet.ordinals(noun, "NOUN"))])
    kept = np.isin(wordnet.sense_synsets, synsets.numbers)
    synsets.sense_rows = np.where(kept, synsets.numbers.searchsorted(wordnet.sense_synsets), -1)
    return synsets
