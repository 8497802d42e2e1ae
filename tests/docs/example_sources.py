"""Writes the files of docs/adding-a-schedule.md into a folder, with a whole Families.def."""

import sys
from pathlib import Path

from pages import ROOT, Page

FAMILIES = "core/schedule/Families.def"

folder = Path(sys.argv[1])
Page("docs/adding-a-schedule.md").write_files(folder)
shipped, added = (ROOT / FAMILIES).read_text(), (folder / FAMILIES).read_text()
# A reader may have followed the page in this tree.
(folder / FAMILIES).write_text(shipped if added in shipped else shipped + added)
