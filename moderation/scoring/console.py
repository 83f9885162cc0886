"""Progress for the commands that download or train."""

from django.core.management.base import OutputWrapper

from classifiers.values import Progress

_LINES_PER_STEP = 20


def progress_lines(stream: OutputWrapper) -> Progress:
    shown = set()

    def show(done: int, total: int, step: str) -> None:
        line = (step, total, done * _LINES_PER_STEP // max(total, 1))
        if line not in shown:
            shown.add(line)
            stream.write(f"{step} ({done:,} of {total:,})", style_func=str)

    return show
