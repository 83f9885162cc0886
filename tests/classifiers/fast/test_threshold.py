from classifiers import recipes
from classifiers.starter import starter_folder
from classifiers.storage import load_model, save_model
from tests.toy_posts import toy_examples


def test_going_on_chooses_a_new_threshold_only_from_enough_labels(tmp_path):
    start = load_model(starter_folder("fast", "en"))
    few, many = (recipes.train("fast", toy_examples(count), "en", start=start) for count in (30, 120))
    save_model(many, tmp_path / "model")
    assert few.threshold_ == start.threshold_ != many.threshold_ == load_model(tmp_path / "model").threshold_
