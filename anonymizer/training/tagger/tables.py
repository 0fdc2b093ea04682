"""Builds the tagger's fixed tables: the lexicon, and subword vectors from a pretrained model."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import regex
import torch

from anonymizer.models.lexicon import STEPS
from anonymizer.models.word_hashes import MAX_LETTERS, HashTable, Spellings, normal
from anonymizer.models.words import is_unspaced
from anonymizer.training.name_data.chinese import traditional

_MAIN_LANGUAGES = {"es", "fr", "de", "pt", "ru", "tr", "ar", "hi", "zh", "ja", "id"}
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def build_lexicon(given: Mapping[str, float], family: Mapping[str, float]) -> HashTable:
    """From name words with their commonness (0 to 1), and wordfreq's lists."""
    import wordfreq

    columns: list[tuple[np.ndarray, np.ndarray]] = []
    for names in (given, family):
        # People often type their names without the accents.
        words = [*names, *(regex.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", n)) for n in names)]
        words += map(traditional, names)
        columns.append((_hashes(words), np.array([*names.values()] * 3)))
    for language in sorted(wordfreq.available_languages(), key=lambda each: (each != "en", each)):
        floor = 1.6 if language == "en" else 2.7 if language in _MAIN_LANGUAGES else 3.4
        bands = wordfreq.get_frequency_list(language)[: round((9 - floor) * 100)]
        zipf = {word: 9 - n / 100 for n, band in enumerate(bands) for word in band if _WORD.fullmatch(word)}
        if language == "zh":
            zipf = {traditional(word): value for word, value in zipf.items()} | zipf
        columns.append((_hashes(list(zipf)), np.array(list(zipf.values()))))
        wordfreq.get_frequency_list.cache_clear()
    keys = np.unique(np.concatenate([hashes for hashes, _ in columns]))
    table = np.zeros((len(keys), len(columns)), dtype=np.float32)
    for column, (hashes, values) in enumerate(columns):
        np.maximum.at(table[:, column], keys.searchsorted(hashes), values.astype(np.float32))
    foreign = np.sort(table[:, 3:], axis=1)[:, [-1, -4]]
    return HashTable.build(keys, np.rint(np.hstack([table[:, :3], foreign]) / STEPS).astype(np.uint8))


def build_pieces(model: str, width: int) -> tuple[HashTable, torch.Tensor]:
    """A SentencePiece model's subwords, and their vectors cut to `width` by PCA."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    vocabulary = json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_bytes())["model"]["vocab"]
    with safe_open(hf_hub_download(model, "model.safetensors"), "pt") as weights:
        vectors = weights.get_tensor("embeddings.word_embeddings.weight")
    kept: list[int] = []
    slots: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for index, (piece, _) in sorted(enumerate(vocabulary), key=lambda each: -each[1][1]):
        text = piece.removeprefix("▁")
        if not (len(text) == 1 or (_WORD.fullmatch(text) and len(text) <= MAX_LETTERS)):
            continue
        if piece != text:
            wanted = [1] if text.istitle() else [0] if text == text.lower() else []
        elif text != text.lower():
            wanted = []
        else:
            # Without spaces, a word can start anywhere.
            wanted = [0, 2] if is_unspaced(text) or not text.isalpha() else [2]
        if wanted := [slot for slot in wanted if not slots[normal(text)][slot]]:
            kept.append(index)
            for slot in wanted:
                slots[normal(text)][slot] = len(kept)
    centred = vectors[kept] - vectors[kept].mean(0)
    reduced = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:]
    table = HashTable.build(Spellings(list(slots)).whole(), np.array(list(slots.values()), dtype=np.int32))
    return table, torch.cat([torch.zeros(1, width), reduced / reduced.std(0) / 2])


def _hashes(words: list[str]) -> np.ndarray:
    return Spellings([normal(word) for word in words]).whole()


def commonness(names: pd.DataFrame, part: str) -> dict[str, float]:
    """How common each word is as this part of a name, 0 to 1, over all lists."""
    rows = names[names.part == part]
    # A census counts millions and Wikidata dozens; scaled so that neither drowns the other.
    mean = rows.groupby(["source", "country"])["count"].transform("mean")
    rows = rows.assign(count=(rows["count"] * (8 / mean).clip(upper=1)).clip(lower=0.3))
    totals = (
        rows.assign(name=rows.name.str.lower().str.split(r"[ \-'.]+"))
        .explode("name")
        .groupby("name")["count"]
        .sum()
    )
    return (0.04 + np.log1p(totals.drop("", errors="ignore")) / np.log(20_000)).clip(upper=1).to_dict()
