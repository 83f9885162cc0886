"""Prints a benchmark's figures as the Markdown tables of the docs."""


def head(title: str, *cells: str) -> None:
    print(f"\n{title}\n")
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def percent(share: float) -> str:
    return f"{100 * share:.1f}"
