"""Reading the manual's pages."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def page(name, heading=None):
    [path] = ROOT.glob(f"docs/**/{name}.md")
    text = path.read_text()
    return text.split(f"\n## {heading}\n")[1].partition("\n## ")[0] if heading else text


def quoted(text):
    return set(re.findall("`([^`\n]+)`", text))


def table_rows(text):
    """The cells of each row below a table's heading."""
    bodies = re.findall(r"^\|---.*\n((?:\|.*\n)+)", f"{text}\n", re.MULTILINE)
    lines = [line for body in bodies for line in body.splitlines()]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


def column(text, index=0):
    """What is quoted in one column of the text's tables."""
    return {name for row in table_rows(text) for name in quoted(row[index])}


def blocks(text, language):
    return re.findall(f"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
