"""Uses the project from outside its checkout. Arguments: the build folder, then test names."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1))


class Install(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *words):
        done = subprocess.run(list(map(str, words)), cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def use_as_a_library(self, *settings):
        shutil.copytree(SOURCE / "tests/packaging/consumer", self.folder / "consumer")
        for name in ("plays.cpp", "my_ucb_test.cpp"):
            shutil.copy(SOURCE / "docs/examples" / name, self.folder / "consumer")
        self.call("cmake", "-G", "Ninja", "-S", "consumer", "-B", "out", *settings)
        self.call("cmake", "--build", "out", "--parallel", os.cpu_count())
        self.assertEqual(self.call("out/plays"), "next action: 1\n")
        self.assertIn("PASSED  ] 3 tests", self.call("out/my_ucb_test"))

    def test_package(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package, = self.folder.glob("*.deb")
        for library in ("libgmp10", "libmpfi", "libmuparser", "libfmt-dev"):
            self.assertIn(library, self.call("dpkg-deb", "--field", package, "Depends"))
        self.call("dpkg-deb", "--extract", package, "root")
        self.assertIn("1 supported", self.call("root/usr/bin/banditcheck", "verify", "4.7a-bound"))
        self.use_as_a_library(f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr")

    def test_fetch_content_with_clang(self):
        origin = self.folder / "origin"
        shutil.copytree(SOURCE, origin, ignore=shutil.ignore_patterns(".*", "build"))
        git = ("git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "-m", "Copy the sources")
        self.use_as_a_library(f"-DGIT_URL={origin.as_uri()}", "-DCMAKE_CXX_COMPILER=clang++-19")
        rules = (self.folder / "out/build.ninja").read_text()
        for unwanted in ("-lz3", "libz3", "unit_tests", "solver.cpp"):
            self.assertNotIn(unwanted, rules)


if __name__ == "__main__":
    unittest.main()
