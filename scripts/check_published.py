"""Fails if a routed design is materially larger or slower than its row in a page's tables."""

import argparse
import re
import sys
from pathlib import Path

# Any edit moves the count of logic a little. It also places the design afresh, as another seed
# would, and that alone moves the limit by several per cent.
MORE_LOGIC, LESS_SPEED = 0.03, 0.1
# Each column's name in nextpnr's log, for an iCE40 or an ECP5.
CELLS = {
    "Logic": "ICESTORM_LC|TRELLIS_COMB",
    "RAM blocks": "ICESTORM_RAM|DP16KD",
    "DSPs": "ICESTORM_DSP|MULT18X18D",
}
LIMIT = "Routed limit"


def first_number(pattern: str, text: str, what: str) -> float:
    found = re.search(pattern, text)
    return float(found[1].replace(",", "")) if found else sys.exit(f"Found no figure for {what}")


def published(page: Path, name: str) -> dict[str, float]:
    """The number that starts each cell, in the row that starts with the name."""
    wanted = [*CELLS, LIMIT]
    for table in re.findall(r"(?:^\|.*\n)+", page.read_text(), re.MULTILINE):
        heads, *rows = (
            [cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()
        )
        for cells in rows:
            if cells[0] == f"`{name}`" and set(wanted) <= set(heads):
                row = dict(zip(heads, cells, strict=True))
                return {head: first_number(r"^([\d,.]+)", row[head], head) for head in wanted}
    sys.exit(f"{page} gives no size for `{name}`")


def routed(log: Path, timing: Path | None) -> dict[str, float]:
    text = log.read_text()
    figures = {
        head: first_number(rf"(?:{kind}): +(\d+)/", text, head) for head, kind in CELLS.items()
    }
    if timing:
        limits = re.findall(r"(?<!itself) ([\d.]+) MHz(?!:)", timing.read_text())
    else:
        limits = re.findall(r"Max frequency .*: ([\d.]+) MHz", text)[-1:]
    if not limits:
        sys.exit(f"Found no figure for {LIMIT}")
    return figures | {LIMIT: min(map(float, limits))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("name", help="as in the row's first cell")
    parser.add_argument("log", type=Path, help="nextpnr's")
    parser.add_argument("--timing", type=Path, help="check_bitstream.py's verdict, for the limit")
    parser.add_argument("--harness", type=int, default=0, help="logic that the page leaves out")
    arguments = parser.parse_args()

    page = published(arguments.page, arguments.name)
    now = routed(arguments.log, arguments.timing)
    now["Logic"] -= arguments.harness
    figures = (f"{head} {now[head]:g} (published {page[head]:g})" for head in page)
    print(f"{arguments.name}:", ", ".join(figures))

    most = page | {"Logic": page["Logic"] * (1 + MORE_LOGIC)}
    worse = [head for head in CELLS if now[head] > most[head]]
    worse += [LIMIT] if now[LIMIT] < page[LIMIT] * (1 - LESS_SPEED) else []
    if worse:
        sys.exit(f"{arguments.name} is worse than {arguments.page} says in: {', '.join(worse)}")


if __name__ == "__main__":
    main()
