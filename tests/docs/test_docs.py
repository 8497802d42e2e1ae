"""Runs the commands that the manual shows, and follows its links."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import ROOT, Page, Step
from transcript import fault_of


class Walkthroughs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def follow(self, path):
        page = Page(path)
        page.write_files(self.folder)
        programs = os.pathsep.join([os.path.dirname(os.environ["LOWTUNE"]), os.environ["PATH"]])
        steps, functions = list(page.steps()), ""
        self.assertTrue(steps)
        for step in steps:
            if re.match(r"\w+\(\) {", step.command):
                functions += step.command + "\n"
            done = subprocess.run(
                ["bash", "-c", functions + step.command],
                cwd=self.folder,
                env=os.environ | {"PATH": programs},
                capture_output=True,
                text=True,
            )
            log = f"\n{path}: $ {step.command}\n{done.stderr}{done.stdout}"
            is_refused = any(line.startswith("lowtune: error:") for line in step.shown)
            self.assertEqual(done.returncode, 2 if is_refused else 0, log)
            self.assertIsNone(fault_of(step, done.stdout, done.stderr), log)

    def test_readme(self):
        (self.folder / "configs").symlink_to(ROOT / "configs")
        self.follow("README.md")

    def test_tutorial(self):
        self.follow("docs/tutorial.md")

    def test_recipes(self):
        self.follow("docs/recipes.md")

    def test_one_kernel(self):
        Page("docs/tutorial.md").write_files(self.folder)
        self.follow("docs/one-kernel.md")

    def test_adding_a_schedule(self):
        build, tools = os.environ["EXAMPLE_BUILD"], os.environ["LLVM_TOOLS"]
        (self.folder / "build").symlink_to(build)
        self.follow("docs/adding-a-schedule.md")
        for config in ("tests/lit/lit.cfg.py", "tests/lit/schedule/lit.local.cfg"):
            shutil.copy(ROOT / config, self.folder / config)
        lit = [f"{tools}/lit", "-sv", f"-Dbuild={build}", f"-Dllvm_tools={tools}"]
        subprocess.run([*lit, self.folder / "tests/lit"], check=True)


class Transcripts(unittest.TestCase):
    def agrees(self, shown, stdout, stderr="", is_loose=False):
        return fault_of(Step("", shown.splitlines(), is_loose), stdout, stderr) is None

    def test_times_and_configs_may_differ(self):
        shown = "ab12  matmul  20  14.1 us  -5.4% +9.4%  1.04x\n      rows=2,order=0.1"
        printed = "ab12  matmul  20  2 ms  -0.1% +0.2%  11.00x\n      the default config"
        self.assertTrue(self.agrees(shown, printed))
        self.assertFalse(self.agrees(shown, printed.replace("matmul", "loops")))
        self.assertFalse(self.agrees(shown, printed.replace(" 20 ", " 21 ")))

    def test_a_side_by_side_may_be_left_out_unless_it_has_a_recipe(self):
        printed = "a\n\nOne call side by side:\nprogram  times\nf.mlir  1 us  2 us  {}\n\nb\n"
        self.assertTrue(self.agrees("a\nb", printed.format("-")))
        self.assertFalse(self.agrees("a\nb", printed.format("3 us with stock")))

    def test_only_dots_skip(self):
        self.assertTrue(self.agrees("a\n...\nd ... f", "a\nb\nc\nd e f"))
        self.assertFalse(self.agrees("a\nc", "a\nb\nc"))
        self.assertFalse(self.agrees("a", "a\nb"))
        self.assertFalse(self.agrees("b\n...\na", "a\nb"))

    def test_notes_are_on_standard_error(self):
        self.assertTrue(self.agrees("lowtune: a", "", "lowtune: b\nlowtune: a"))
        self.assertFalse(self.agrees("lowtune: a", "", "lowtune: b"))

    def test_loose_excerpts_keep_their_instructions(self):
        self.assertTrue(self.agrees("add 8(%rax), %r8", "ret\nadd (%rbx,%rcx), %r9", is_loose=True))
        self.assertFalse(self.agrees("add 8(%rax), %r8", "sub 8(%rax), %r8", is_loose=True))


class References(unittest.TestCase):
    pages = [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]

    def test_links_lead_somewhere(self):
        for page in self.pages:
            for link in page.links():
                if "://" in link:
                    continue
                with self.subTest(page=page.path.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = page.path.parent / file if file else page.path
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, Page(target).anchors())

    def test_the_readme_lists_every_page(self):
        readme, *manual = self.pages
        listed = {ROOT / link.partition("#")[0] for link in readme.links()}
        self.assertEqual({page.path for page in manual} - listed, set())

    def test_source_paths_exist(self):
        folders = "|".join(path.parent.name for path in ROOT.glob("*/CMakeLists.txt"))
        for page in self.pages:
            named = re.findall(rf"`((?:{folders}|configs|scripts)/[\w/.*-]+)`", page.text)
            for path in set(named) - set(page.files()):
                with self.subTest(page=page.path.name, path=path):
                    self.assertTrue(any(ROOT.glob(path)))
