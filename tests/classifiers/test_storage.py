import json
import subprocess
import sys

import pytest

from classifiers.fast.model import FastClassifier
from classifiers.hitachi.model import HitachiClassifier
from classifiers.starter import starter_folder
from classifiers.storage import MANIFEST, WEIGHTS, fingerprint, load_model, read_manifest, save_model
from classifiers.values import ModelError
from lexicon.normalise import VERSION
from tests.toy_posts import toy_columns


@pytest.fixture(scope="module")
def models():
    return [FastClassifier("de").fit(*toy_columns(30, seed)) for seed in (0, 1)]


@pytest.fixture
def folder(models, tmp_path):
    save_model(models[0], tmp_path / "model")
    return tmp_path / "model"


def test_the_manifest_names_format_language_and_normaliser(folder):
    manifest = read_manifest(folder)
    assert (manifest["format"], manifest["language"], manifest["normaliser"]) == (1, "de", VERSION)


def test_the_fingerprint_follows_the_model_and_its_parts(models, tmp_path):
    def mark(model):
        save_model(HitachiClassifier.around(model, [], "de"), tmp_path / "nested")
        return fingerprint(tmp_path / "nested")

    assert mark(models[0]) == mark(models[0]) != mark(models[1])


@pytest.mark.parametrize("file", [MANIFEST, WEIGHTS])
@pytest.mark.parametrize("content", [None, b"", b"[1]", b"{}", b"\xff\xfe garbage"])
def test_a_missing_or_damaged_file_is_a_model_error(folder, file, content):
    (folder / file).unlink()
    if content is not None:
        (folder / file).write_bytes(content)
    with pytest.raises(ModelError, match=r"no model|damaged"):
        load_model(folder)


@pytest.mark.parametrize("change", [{"format": 2}, {"kind": "os:system"}])
def test_an_unknown_format_or_kind_asks_for_an_upgrade(folder, change):
    (folder / MANIFEST).write_text(json.dumps(read_manifest(folder) | change))
    with pytest.raises(ModelError, match="later Flagdesk"):
        load_model(folder)


def test_a_failed_save_leaves_the_earlier_model(folder):
    before = fingerprint(folder)
    with pytest.raises(AttributeError):
        save_model(FastClassifier(), folder)
    assert fingerprint(folder) == before
    assert list(folder.parent.iterdir()) == [folder]


def test_a_folder_of_other_files_is_not_replaced(models, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match="other files"):
        save_model(models[0], tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_language_without_a_shipped_model_is_named():
    with pytest.raises(ModelError, match="'fr'"):
        starter_folder("fast", "fr")


def test_finding_models_imports_no_heavy_library():
    code = "import sys, classifiers.recipes, classifiers.starter, classifiers.storage; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "sklearn", "torch"} & set(modules)
