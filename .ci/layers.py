"""Fails if a file in checks/ includes a folder that comes after its own."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ORDER = """
    numeric system text formula policies formats decisions agents simulation simulation/paper
    simulation/lanes simulation/formulas statistics experiments verdicts conformance/runs
    conformance/mutants conformance/bets conformance/judge conformance/bounds conformance/search
    conformance/explain conformance conformance/identify portable names logs exact proof
    pooling/graphs
    pooling/diagrams pooling/fitting pooling/advice pooling/inspection verification
    claims/certificate claims report cli
""".split()

# Installed headers keep their paths. These include only each other, so anyone may use them.
LEAVES = {"simulation/agent.hpp", "conformance/domain.hpp", "policies/reward_range.hpp"}


def faults(checks: Path) -> Iterator[str]:
    for path in sorted(checks.rglob("*.[ch]pp")):
        name = path.relative_to(checks)
        if str(name.parent) not in ORDER:
            yield f"{name}: its folder has no place in the order"
            continue
        allowed = [] if str(name) in LEAVES else ORDER[:ORDER.index(str(name.parent)) + 1]
        text = path.read_text(encoding="utf-8")
        for header in re.findall(r'^\s*#\s*include\s*"(.*)"', text, re.MULTILINE):
            yield f"{name}: write {header} as <banditcheck/...>"
        for header in re.findall(r"include\s*<banditcheck/checks/(.*)>", text):
            if header not in LEAVES and str(Path(header).parent) not in allowed:
                yield f"{name}: it may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
