from classifiers.evaluation.errors import sort_errors
from classifiers.evaluation.figures import plain
from classifiers.evaluation.metrics import measure
from classifiers.evaluation.report import as_html, as_text
from classifiers.evaluation.tables import Evaluation
from classifiers.evaluation.values import Mistake

MARKUP = "</script><b>bold</b> {{ 7*7 }} %{x} &amp;"


def evaluation(text):
    metrics = measure([0, 0, 1, 1], [1, 0, 1, 1], [0.7, 0.1, 0.9, 0.6])
    return Evaluation(
        text, metrics, sort_errors([Mistake(text, text, "en", 0.7, True)]), {1: metrics}, [text]
    )


def test_text_has_the_figures_and_no_control_codes():
    text = as_text(evaluation("red \x1b[31m\nline"))
    assert "Macro-F1               73.33" in text
    assert "rule-based suggestions" in text
    assert "red  [31m line" in text


def test_the_page_draws_its_charts_offline_and_keeps_text_as_text(tmp_path, open_page):
    path = tmp_path / "report.html"
    path.write_text(as_html(evaluation(MARKUP)), encoding="utf-8")
    page, requests = open_page(None), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.wait_for_selector(".chart:nth-child(4) .bars")
    page.evaluate("t => Plotly.relayout(document.querySelector('.chart'), 'title.text', t)", plain(MARKUP))
    assert [page.text_content(selector) for selector in ("h1", ".note", ".post", ".gtitle")] == [MARKUP] * 4
    assert requests == [path.as_uri()]
