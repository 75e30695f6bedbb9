"""Runs the built program as a user would, in a scratch folder."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

PROGRAM = os.environ["BANDITCHECK"]
TESTS = Path(__file__).resolve().parent.parent
DATA = TESTS / "data"
EXAMPLES = TESTS.parent / "docs" / "examples"

# A user's program has buffered output. Unbuffered, each reply takes two writes.
os.environ.pop("PYTHONUNBUFFERED", None)


def vectors_of(policy):
    """Those of hac-ucb are slow to find, so CTest saves them once for the tests that read them."""
    if policy == "hac-ucb" and "HAC_UCB_VECTORS" in os.environ:
        return json.loads(Path(os.environ["HAC_UCB_VECTORS"]).read_text())
    return json.loads(subprocess.check_output([PROGRAM, "vectors", "--policy", policy]))


def example(policy):
    """The words that make the Python example the program under test."""
    return ["--", sys.executable, "-B", EXAMPLES / "adapter.py", policy]


def python(source):
    """The words that run a program which can import the example's classes."""
    prelude = f"import json, os, random, sys; sys.path.insert(0, {str(EXAMPLES)!r})\n"
    return ["--", sys.executable, "-B", "-c", prelude + textwrap.dedent(source)]


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, line, *more, code=0, **options):
        """Runs the words of `line` and then `more`, and checks the exit code, if not None."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([PROGRAM, *line.split(), *map(str, more)], cwd=self.folder,
                              stderr=subprocess.PIPE, text=True, **options)
        if code is not None:
            self.assertEqual(done.returncode, code, f"{done.stdout}\n{done.stderr}")
        return done

    def json(self, line, *more, code=0):
        command, _, rest = line.partition(" ")
        document = json.loads(self.call(f"{command} --json {rest}", *more, code=code).stdout)
        self.assertEqual(document["format"], 1)
        return document

    def refused(self, line, *more, cause):
        done = self.call(line, *more, code=2)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stdout, "")

    def write(self, name, content):
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path
