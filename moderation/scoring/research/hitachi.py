"""The recipe `hitachi` from a command's options: files in, a sample or a model out."""

from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings

from classifiers.hitachi.sampling import Pool, Sample
from classifiers.hitachi.values import ALL_ROWS, TRIALS, Bounds, Tuning
from classifiers.recipes import check_examples
from classifiers.values import Example, ModelError, Progress
from moderation.files.noisy import is_noisy, read_noisy
from moderation.files.posts import IGNORE_LABELS_AND_TIMES, PostFile, read_posts
from moderation.scoring.examples import file_examples
from moderation.scoring.research.options import TUNING

if TYPE_CHECKING:
    from classifiers.base import TextClassifier


class HitachiRun:
    def __init__(
        self, language: str, options: Mapping[str, Any], progress: Progress, say: Callable[[str], None]
    ) -> None:
        self.language, self.options, self.progress, self.say = language, options, progress, say
        self.tuning = Tuning(language, **{name: options[name] for name in TUNING if name in options})
        if "bounds" in options and "validation" in options:
            raise ModelError("Give --bounds, or --validation to search for them, but not both.")
        if "trials" in options and "validation" not in options:
            raise ModelError("The option --trials needs --validation.")

    def sample_noisy(self, path: Path) -> Sample:
        searching = "validation" in self.options
        bounds = ALL_ROWS if searching else Bounds(*self.options.get("bounds", ()))
        pool = Pool(read_noisy(path, self.language, self.progress), self._clean_set(), within=bounds)
        if searching:
            bounds = self._search(pool)
        self.say(f"Of {pool.rows_read:,} rows, {pool.within(bounds).sum():,} have a std in {bounds}.")
        return self._draw(pool, bounds)

    def sample_labelled(self, examples: list[Example]) -> Sample:
        if self.options.keys() & {"bounds", "validation"}:
            raise ModelError(
                "The options --bounds and --validation need a file with average and std columns."
            )
        examples = [*examples, *self._clean_set()]
        check_examples(examples)
        return self._draw(Pool([], examples), ALL_ROWS)

    def train(self, sample: Sample, name: str) -> "TextClassifier":
        from classifiers.hitachi.recipe import train_on_sample

        folder = settings.FLAGDESK_HOME / "checkpoints"
        folder.mkdir(exist_ok=True)
        checkpoint = folder / f"{self.language}-{sha256(name.encode()).hexdigest()[:16]}.safetensors"
        self.say("If training is interrupted, the same command resumes it.")
        return train_on_sample(sample, self.tuning, self.options.get("words"), self.progress, checkpoint)

    def _draw(self, pool: Pool, bounds: Bounds) -> Sample:
        sample = pool.sample(bounds, self.tuning.seed, self.options.get("most_posts"))
        self.say(f"The balanced sample has {len(sample.y):,} posts.")
        return sample

    def _clean_set(self) -> Iterable[Example]:
        if not (path := self.options.get("clean")):
            return []
        # Whatever figures and labels SOLID's subtask B has are about targeting, not offence.
        if "label" in PostFile(path).table.found and not is_noisy(path):
            return file_examples(path, self.language)
        self.say(f"Every post of {path.name} counts as offensive, like the paper's clean set.")
        posts = read_posts(path, IGNORE_LABELS_AND_TIMES)
        return (Example(post.text, True) for post in posts if post.language in (None, self.language))

    def _search(self, pool: Pool) -> Bounds:
        from classifiers.hitachi.search import search_bounds

        count = self.options.get("trials", TRIALS)
        trials = search_bounds(pool, self.options["validation"], count, self.tuning.seed, self.progress)
        for bounds, posts, macro_f1 in trials:
            self.say(f"{bounds!s:>16}: {posts:,} posts, macro-F1 {100 * macro_f1:.2f}")
        return trials[0].bounds
