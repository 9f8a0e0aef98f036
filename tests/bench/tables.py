"""Markdown tables, and figures as the manual writes them."""

from collections.abc import Iterable, Mapping


def figure(value: float) -> str:
    """Whole from 10 up, and two digits below that."""
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"


def milliseconds(seconds: float) -> str:
    return figure(seconds * 1000)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f}"


def ratio(dividend: float, divisor: float) -> str:
    return f"{dividend / divisor:.1f}x"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def print_by_workload(title: str, columns: Iterable[tuple[str, Mapping[str, str]]]) -> None:
    """Each column has a workload's name, and its cells by row. A row that it lacks is left blank."""
    cells = dict(columns)
    print_head(title, *(f"`{name}`" for name in cells))
    for row in dict.fromkeys(row for column in sorted(cells.values(), key=len, reverse=True) for row in column):
        print_row(row, *(column.get(row, "") for column in cells.values()))
