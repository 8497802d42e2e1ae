"""Reads the fenced blocks of the manual's pages.

The words after a fence's language say what the tests do with the block:

    ```mlir file=dense.mlir    is that file, or its next part
    ```console                 holds commands after "$ ", each followed by what it prints
    ```console loose           the same, where LLVM chooses the order, the numbers and the registers
"""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(\w*)(.*)\n((?s:.*?))^```$", re.MULTILINE)


@dataclass
class Step:
    command: str
    shown: list[str]
    is_loose: bool


class Page:
    def __init__(self, path):
        self.path = ROOT / path
        self.text = self.path.read_text()

    def files(self):
        parts = {}
        for _, options, body in FENCE.findall(self.text):
            if options.startswith(" file="):
                parts.setdefault(options.removeprefix(" file="), []).append(body)
        return {name: "\n".join(bodies) for name, bodies in parts.items()}

    def write_files(self, folder):
        for name, text in self.files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

    def steps(self):
        for language, options, body in FENCE.findall(self.text):
            if language == "console":
                for step in re.split(r"^\$ ", body.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                    command, *shown = step.splitlines()
                    yield Step(command, shown, options == " loose")

    def links(self):
        return re.findall(r"\]\(([^)]+)\)", FENCE.sub("", self.text))

    def anchors(self):
        headings = re.findall(r"^#+ (.*)", FENCE.sub("", self.text), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in headings}
