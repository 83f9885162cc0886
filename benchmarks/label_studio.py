"""Times everyday work over HTTP beside Label Studio, as the CPU time of all of the server's processes.

Usage: python -m benchmarks.label_studio DATA --script time_label_studio.py [--venv LABEL_STUDIO_VENV]

The script times Label Studio, and gives both sides their texts, search words and way of calling. Without
--venv, only Flagdesk is timed. It runs as `flagdesk up` on SQLite, and gets the requests that its pages make.
"""

import argparse
import csv
import importlib.util
import io
import random
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from benchmarks.markdown import head, row
from benchmarks.served_site import Site, running_site

HTMX = {"HX-Request": "true"}
# Under 100 decisions, after which a worker trains a model to find doubtful labels.
REPEATS = 90
IMPORT, DECIDE, PAGE = "Import", "Decide and get the next post", "Page of 50 by score"
SEARCH, EXPORT = "Text search", "Full export"


def load_script(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader, f"{path} is no Python script"
    sys.modules[path.stem] = script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    # On a busy machine its export can take longer than it allows.
    vars(script).update(START_TIMEOUT_S=1800, REQUEST_TIMEOUT_S=3600)
    return script


def time_label_studio(script: ModuleType, venv: Path, tasks: list[dict]) -> dict[str, float]:
    with script.running_server(venv) as server:
        report = script.measure(server, tasks, repeats=30, budget_s=90)
    print(f"Label Studio {report['version']}", file=sys.stderr)
    return {
        IMPORT: report["import"]["cpu_s"],
        DECIDE: report["review_by_score"]["cycle"]["cpu_ms"] / 1000,
        PAGE: report["list_by_score"]["page"]["cpu_ms"] / 1000,
        SEARCH: report["search"]["page"]["cpu_ms"] / 1000,
        EXPORT: report["export_json"]["cpu_s"],
    }


def upload(site: Site, texts: list[str]) -> None:
    file = io.StringIO()
    csv.writer(file).writerows([["text"], *([text] for text in texts)])
    site.call("GET", "/imports/")
    columns = site.call("POST", "/imports/", files={"file": ("tweets.csv", file.getvalue().encode())})
    page = site.call("POST", columns.url, data={"source": "tweets", "column_text": 0, "start": ""})
    for progress in re.findall(r'hx-get="(/jobs/.*?)"', page.text):
        while "HX-Refresh" not in site.call("GET", progress, headers=HTMX).headers:
            time.sleep(1)
    assert f'<dd class="stat">{len(texts):,}</dd>' in site.call("GET", columns.url).text


def reviewer(site: Site) -> Callable[[], None]:
    screen = site.call("GET", "/review/").text

    def decide() -> None:
        nonlocal screen
        seen = re.findall(r'name="seen" value="(.*?)"', screen)[0]
        screen = site.call(
            "POST", "/review/decide/", data={"seen": seen, "name": "accept"}, headers=HTMX
        ).text
        assert "Accepted" in screen and f'value="{seen}"' not in screen
        for path in re.findall(r'hx-get="(.*?)"', screen):
            site.call("GET", path, headers=HTMX)

    return decide


def page_by_score(site: Site) -> None:
    page = site.call("GET", "/posts/?order=highest").text
    scores = [int(score) for score in re.findall(r'class="number">(\d+)%', page)]
    assert len(scores) == 50 and scores == sorted(scores, reverse=True)


def search(site: Site, word: str) -> None:
    texts = re.findall(r'<a class="post-text".*?>(.*?)</a>', site.call("GET", f"/posts/?q={word}").text, re.S)
    # A page shows only the start of a very long text.
    assert texts and all(word in re.sub("<.*?>", "", text).lower() or text[-1] == "…" for text in texts)


def export(site: Site, posts: int) -> None:
    site.call("GET", "/export/")
    assert site.call("POST", "/export/", data={"format": "jsonl"}).content.count(b"\n") == posts


def cost(site: Site, operation: Callable[[], None], repeats: int = 1) -> float:
    """Includes the jobs that the operation sets off, and the idle workers' sweeps meanwhile."""
    if repeats > 1:
        operation()
    before, web_before = site.cpu_seconds(), site.cpu_seconds("web")
    for _ in range(repeats):
        operation()
    site.wait_for_jobs("general")
    spent, by_web = (site.cpu_seconds() - before) / repeats, (site.cpu_seconds("web") - web_before) / repeats
    print(f"{duration(spent)}, of which the web server took {duration(by_web)}", file=sys.stderr)
    return spent


def time_flagdesk(texts: list[str], words: list[str]) -> dict[str, float]:
    lot = random.Random(0)
    with running_site() as site:
        # Label Studio is handed made-up scores, so the model's work is timed apart.
        with site.scoring_paused():
            costs = {IMPORT: cost(site, lambda: upload(site, texts))}
        scoring = cost(site, site.wait_for_scores)
        print(f"Scoring with the fast model, after the import: {scoring:.1f} s", file=sys.stderr)
        return costs | {
            DECIDE: cost(site, reviewer(site), min(REPEATS, len(texts) // 10)),
            PAGE: cost(site, lambda: page_by_score(site), REPEATS),
            SEARCH: cost(site, lambda: search(site, lot.choice(words)), REPEATS),
            EXPORT: cost(site, lambda: export(site, len(texts))),
        }


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--script", type=Path, required=True, help="the script that times Label Studio")
    parser.add_argument("--venv", type=Path, help="a virtual environment with label-studio")
    parser.add_argument("--posts", type=int, default=100_000)
    options = parser.parse_args()
    script = load_script(options.script)
    tweets = script.read_texts(options.data / "davidson" / "labeled_data.csv", "tweet")
    tasks = script.make_tasks(tweets, options.posts)
    theirs = time_label_studio(script, options.venv, tasks) if options.venv else {}
    ours = time_flagdesk([task["data"]["text"] for task in tasks], script.SEARCH_WORDS)
    title = f"Server CPU at {options.posts:,} posts"
    head(title, "Operation", "Flagdesk", *(["Label Studio", "Times better"] if theirs else []))
    for name, seconds in ours.items():
        beside = [duration(theirs[name]), f"{theirs[name] / seconds:.0f}"] if theirs else []
        row(name, duration(seconds), *beside)


if __name__ == "__main__":
    main()
