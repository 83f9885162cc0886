"""Times the Perspective format on a running site, beside toxic-bert: `python -m benchmarks.api DATA`.

The site is `flagdesk up` with its defaults, and the clients share its cores. No result is cached.
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_score, recall_score

from benchmarks.api_clients import Reply, Site, running_site
from benchmarks.markdown import head, percent, row
from classifiers.corpora import load_corpus

SETS = {"olid": "en", "offenseval2020": "en", "germeval2018": "de"}
ALL_SIX = ("TOXICITY", "SEVERE_TOXICITY", "IDENTITY_ATTACK", "INSULT", "PROFANITY", "THREAT")
BACKLOG_POSTS = 20_000


def bodies(
    texts: Sequence[str], language: str, attributes: Sequence[str] = ALL_SIX, store: bool = False
) -> list[bytes]:
    fields = {
        "languages": [language],
        "requestedAttributes": {name: {} for name in attributes},
        "doNotStore": not store,
    }
    return [json.dumps({"comment": {"text": text}, **fields}).encode() for text in texts]


def long_comments(tweets: Sequence[str]) -> list[str]:
    return [" ".join(tweets[start : start + 80])[:3000] for start in range(0, len(tweets) - 80, 30)]


def p95(replies: Sequence[Reply]) -> str:
    return f"{1000 * np.percentile([reply.seconds for reply in replies], 95):.0f}" if replies else "–"


def time_toxic_bert(texts: Sequence[str], seconds: float) -> tuple[float, float]:
    """Texts a second and CPU seconds a text, with all cores and without any HTTP."""
    from joblib import cpu_count
    from torch import set_num_threads
    from transformers import pipeline

    set_num_threads(cpu_count())
    classify = pipeline("text-classification", model="unitary/toxic-bert", top_k=None, device="cpu")
    for text in texts[-5:]:
        classify(text)
    count, start, cpu = 0, time.perf_counter(), time.process_time()
    while time.perf_counter() < start + seconds:
        classify(texts[count % len(texts)])
        count += 1
    return count / (time.perf_counter() - start), (time.process_time() - cpu) / count


def throughput(site: Site, english: list[str], german: list[str], seconds: float) -> None:
    rate, cpu = time_toxic_bert(english, seconds)
    head(
        "Eight clients; only the full model's answers count",
        "Request",
        "A second",
        "Times toxic-bert",
        "p95 ms",
        "CPU ms",
        "Other answers",
    )
    row("toxic-bert, one text at a time", f"{rate:.0f}", 1, "", f"{1000 * cpu:.1f}", "")
    for title, requests in {
        "English, `TOXICITY`": bodies(english, "en", ["TOXICITY"]),
        "English, six attributes": bodies(english, "en"),
        "German, six attributes": bodies(german, "de"),
    }.items():
        before = site.cpu_seconds()
        replies, took = site.analyze(requests, 8, seconds)
        cpu, full = (site.cpu_seconds() - before) / len(replies), sum(each.kind == "full" for each in replies)
        row(
            title,
            f"{full / took:.0f}",
            f"{full / took / rate:.1f}",
            p95(replies),
            f"{1000 * cpu:.1f}",
            len(replies) - full,
        )


def overload(site: Site, english: list[str], seconds: float) -> None:
    head(
        "Overload",
        "Clients",
        "Full model a second",
        "Fast model a second",
        "429 a second",
        "p95 ms of 200s",
        "p95 ms of 429s",
    )
    for clients in (64, 500):
        replies, took = site.analyze(bodies(english, "en", ["TOXICITY"]), clients, seconds)
        kinds = Counter(reply.kind for reply in replies)
        assert set(kinds) <= {"full", "fast", "429"}, kinds
        times = (
            p95([each for each in replies if (each.kind == "429") == refused]) for refused in (False, True)
        )
        row(clients, *(f"{kinds[kind] / took:.0f}" for kind in ("full", "fast", "429")), *times)


def latency(site: Site, english: list[str], german: list[str], seconds: float) -> None:
    requests = {
        "English tweet": bodies(english, "en"),
        "German tweet": bodies(german, "de"),
        "English tweet, stored if flagged": bodies(english, "en", store=True),
        "English, 3,000 characters": bodies(long_comments(english), "en"),
        "German, 3,000 characters": bodies(long_comments(german), "de"),
    }

    def measure() -> list[str]:
        runs = [site.analyze(each, 1, seconds)[0] for each in requests.values()]
        assert all(reply.kind == "full" for replies in runs for reply in replies)
        return list(map(p95, runs))

    idle = measure()
    for start in range(0, BACKLOG_POSTS, 1000):
        posts = [{"id": n, "text": english[n % len(english)]} for n in range(start, start + 1000)]
        site.call("/api/v1/batches", {"posts": posts})
    busy = measure()
    assert site.call(f"/api/v1/posts/{BACKLOG_POSTS - 1}")["outcome"] == "pending", "The backlog ran out"
    head("One client, six attributes", "Comment", "p95 ms", "p95 ms during a backlog")
    for cells in zip(requests, idle, busy, strict=True):
        row(*cells)


def accuracy(site: Site, data: Path) -> None:
    head(
        "TOXICITY as a verdict",
        "Test set",
        "Precision at 0.80",
        "Recall at 0.80",
        "Precision at 0.50",
        "Recall at 0.50",
    )
    for name, language in SETS.items():
        examples = load_corpus(data, name, "test")
        posts = [{"text": example.text, "language": language} for example in examples]
        # The same number as TOXICITY, and quicker in batches.
        answers = [
            site.call("/api/v1/score", {"posts": posts[n : n + 500]}) for n in range(0, len(posts), 500)
        ]
        assert not any("degraded" in answer for answer in answers)
        scores = np.array([post["score"] for answer in answers for post in answer["posts"]])
        truth = [example.offensive for example in examples]
        row(
            name,
            *(
                percent(metric(truth, scores >= least))
                for least in (0.8, 0.5)
                for metric in (precision_score, recall_score)
            ),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=float, default=8, help="of each run with many clients")
    parser.add_argument("--only", choices=["accuracy", "throughput", "overload", "latency"], action="append")
    options = parser.parse_args()
    english, german = (
        [each.text for each in load_corpus(options.data, name, "test")] for name in ("olid", "germeval2018")
    )
    for texts in (english, german):
        random.Random(0).shuffle(texts)
    with running_site() as site:
        site.call("/api/v1/score", {"posts": [{"text": english[0]}]})
        parts = {
            "accuracy": lambda: accuracy(site, options.data),
            "throughput": lambda: throughput(site, english, german, options.seconds),
            "overload": lambda: overload(site, english, options.seconds),
            # Last, because it leaves a backlog.
            "latency": lambda: latency(site, english, german, options.seconds / 2),
        }
        for name, part in parts.items():
            if name in (options.only or parts):
                part()


if __name__ == "__main__":
    main()
