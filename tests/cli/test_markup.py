"""All XML that we write is well formed, whatever the user's text holds."""

import os
import re
import unittest
from xml.etree import ElementTree

from harness import CommandTest, example, python

# Markup, control codes, non-characters, and bytes that are not UTF-8: a surrogate and a cut letter.
AWKWARD = ("<a&b\"'>]]>--\x01\x0b\r\n\x7f\x85\ufffe\uffff\U0010ffff".encode()
           + b"\xed\xa0\x80\xff\xe2\x82")
NAME = os.fsdecode(AWKWARD + b"end")


class Markup(CommandTest):
    def assert_keeps_the_name(self, *names):
        for name in names:
            text = "".join(ElementTree.parse(self.folder / name).getroot().itertext())
            self.assertIn("<a&b\"'>]]>", text, name)

    def test_a_label_and_a_file_name(self):
        self.write(NAME, {"marginals": [[1], [1]], "rewards": [[0], [1]]})
        rest = ["--horizon", 20, "--env", NAME, "--label", NAME, *example("ucb")]
        self.call("simulate --runs 2 --plot a.svg", *rest, errors="replace")
        self.call("claim --at-most 15 --plot b.svg --junit c.xml", *rest, errors="replace")
        self.call("report --runs 2 --out .", *rest, errors="replace")
        self.assert_keeps_the_name("a.svg", "b.svg", "c.xml", "regret.svg")
        page = (self.folder / "index.html").read_text(encoding="utf-8")
        self.assertNotIn("<a&b", page)
        self.assertEqual(ElementTree.fromstring(re.search("(?s)<svg.*</svg>", page)[0]).tag,
                         "{http://www.w3.org/2000/svg}svg")

    def test_an_error_and_what_a_program_said(self):
        self.call("audit --policy ucb --actions 2 --junit a.xml", NAME, code=2, errors="replace")
        self.call("conform --policy ucb --no-save --junit b.xml",
                  *python(f"os.write(2, {AWKWARD!r})"), code=1, errors="replace")
        self.assert_keeps_the_name("a.xml", "b.xml")


if __name__ == "__main__":
    unittest.main()
