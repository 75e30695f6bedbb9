import csv
import html
import os
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from harness import CommandTest, example

LABEL = "=<script>document.title='run'</script>&amp;"


class Report(CommandTest):
    def test_the_page_stands_alone_and_keeps_names_as_text(self):
        self.call("report --out out --runs 2 --claim 4.8 --label", LABEL, *example("ucb"))
        out = self.folder / "out"
        figures = sorted(out.glob("*.svg"))
        self.assertEqual(len(figures), 12)
        for figure in figures:
            self.assertTrue(ElementTree.parse(figure).getroot().tag.endswith("svg"))
            self.assertNotIn("nan", figure.read_text())
        with open(out / "poster-benign-algorithm-1.csv") as file:
            self.assertIn("'" + LABEL, {row["series"] for row in csv.DictReader(file)})

        page = shutil.copy(out / "index.html", self.folder)
        flags = ("--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
                 " --disable-background-networking --disable-component-update").split()
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        dom = subprocess.run(["chromium", *flags, f"--user-data-dir={self.folder}/profile",
                              f"file://{page}"], capture_output=True, text=True, check=True).stdout
        self.assertEqual(dom.count("<figure>"), 12)
        self.assertIn("<td>4.8-bound</td><td>supported</td>", dom)
        self.assertLess(dom.index("<td>HAC-UCB can learn"), dom.index("<figure>"))
        self.assertIn(html.escape(LABEL, quote=False), dom)
        for active in ("<script", " src=", " href="):
            self.assertNotIn(active, dom)


if __name__ == "__main__":
    unittest.main()
