"""Where each piece of language data is."""

from pathlib import Path

from workbench.model.progress import Progress, silent


def wordnet_folder(progress: Progress = silent) -> Path:
    """The folder of WordNet 3.0's database files."""
    return Path("/usr/share/wordnet")


def link_dictionary_folder(progress: Progress = silent) -> Path:
    """The folder that holds the English `4.0.dict` and its `words/`."""
    return Path("/usr/share/link-grammar/en")


def encoder_folder(hub_name: str, progress: Progress = silent) -> Path:
    """The folder of an encoder's configuration, tokenizer and `model.safetensors`."""
    from huggingface_hub import snapshot_download

    files = ["config.json", "model.safetensors", "tokenizer.json"]
    try:
        return Path(snapshot_download(hub_name, allow_patterns=files, local_files_only=True))
    except OSError:
        return Path(snapshot_download(hub_name, allow_patterns=files))
