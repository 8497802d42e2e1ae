"""Writes the files of docs/adding-a-schedule.md into a folder, with a whole Families.def."""

import sys
from pathlib import Path

from pages import ROOT, Page

FAMILIES = "core/schedule/Families.def"

folder = Path(sys.argv[1])
Page("docs/adding-a-schedule.md").write_files(folder)
shipped, added = ((root / FAMILIES).read_text().splitlines(True) for root in (ROOT, folder))
# A reader may have followed the page in this tree.
(folder / FAMILIES).write_text("".join(shipped + [line for line in added if line not in shipped]))
