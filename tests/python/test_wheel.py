"""The wheel alone, in an environment that has nothing else."""

import os
import re
import subprocess
from pathlib import Path

BARE = Path(os.environ["BARE_ENVIRONMENT"])
PACKAGES = Path(os.environ["PYTHONPATH"])
DOCS = Path(__file__).resolve().parents[2] / "docs"


def output(*command):
    return subprocess.check_output(command, env={}, text=True)


def test_the_command_is_installed_with_its_solver():
    assert "lemma-1: proved" in output(BARE / "bin/banditcheck", "verify", "lemma-1")


def test_the_wheel_needs_no_glibc_after_2_34():
    [metadata] = PACKAGES.glob("banditcheck-*/WHEEL")
    assert min(map(int, re.findall(r"manylinux_2_(\d+)", metadata.read_text()))) <= 34


def test_the_example_in_the_docs_passes():
    example = re.search(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), re.S)[1]
    assert output(BARE / "bin/python", "-c", example + "test_my_thompson(); print(1)") == "1\n"


def test_every_library_is_bundled_with_its_licence_or_is_the_systems_own():
    libraries = re.findall(r"=> (\S+)", output("ldd", PACKAGES / "banditcheck/bin/banditcheck"))
    names = {re.match(r"[a-z]+3?", Path(path).name)[0]: path for path in libraries}
    outside = {name for name, path in names.items() if "banditcheck.libs" not in path}
    assert outside <= {"libc", "libm", "libstdc", "libgcc", "libz"}
    assert "libgmp" in names
    for name in names.keys() - outside:
        assert list(PACKAGES.glob(f"banditcheck-*/licenses/{name}*.txt"))
