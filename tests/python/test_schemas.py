"""The shipped schemas accept what the program reads and prints, and reject slips."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs/examples"
STORED = ROOT / "tests/data/stored"
PROGRAM = Path(os.environ["PYTHONPATH"]) / "banditcheck/bin/banditcheck"


def closed(schema):
    """The same, but with no key allowed that it does not describe."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    parts = {key: closed(part) for key, part in schema.items()}
    return {"additionalProperties": False, **parts} if "properties" in parts else parts


@functools.cache
def validator(kind):
    schema = json.loads((ROOT / f"docs/schemas/{kind}.json").read_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(closed(schema))


def faults(kind, document):
    return [f"{error.json_path}: {error.message[:200]}"
            for error in validator(kind).iter_errors(document)]


def output(line):
    places = {"examples": EXAMPLES, "stored": STORED, "python": sys.executable}
    command, *words = (word.format(**places) for word in line.split())
    done = subprocess.run([PROGRAM, command, "--json", *words], capture_output=True, text=True)
    return json.loads(done.stdout)


def test_every_stored_file_and_example_fits_one_schema():
    folders = [STORED, EXAMPLES, ROOT / "tests/data/environments", ROOT / "tests/data/verdicts",
               ROOT / "checks/policies/catalogue"]
    for folder in folders:
        paths = list(folder.glob("*.json"))
        assert paths
        for path in paths:
            found = [faults(kind, json.loads(path.read_text()))
                     for kind in ("policy", "environment", "result")]
            assert found.count([]) == 1, (path, found)


GARDEN = "{examples}/garden.bif --action Watering --reward Harvest=good"
ADAPTER = "-- {python} -B {examples}/adapter.py ucb"
COMMANDS = f"""
    verify 4.7a-bound lemma-1
    verify --list
    claim --policy moss --env simpson --horizon 100 --at-most 15 --quantile 0.9 --max-runs 200
    claim --policy ucb --horizon 100 --at-most 1 --no-save
    claim --policy ucb --horizon 30 --at-most 29 --time-limit 0.5 --no-save
    claim --policy ucb --horizon 1e4 --at-most 3*sqrt(K*T*L) --prove
    claim --policy imed --env simpson --horizon 100 --at-most 1 --prove
    worst --policy moss --policy imed --horizon 10 --per sqrt(T) --at-least 0.1 --max-runs 50
    simulate --policy moss --env simpson --horizon 1e4 --runs 2 --max-steps 10
    simulate --policy epsilon-greedy:epsilon=0.5 --env simpson --horizon 3000 --runs 1 --trace a.csv
    simulate --policy ucb --env simpson --horizon 100 --baseline {{stored}}/result-format-1.json
    simulate --policy ucb --env simpson --horizon 9 --runs 1 --trace short.csv
    merge {{stored}}/result-format-1.json
    list
    list ucb
    list simpson
    exact --policy moss --env simpson --horizon 5 --law
    frontier --horizon 3 --gap 1/8 --weight 1/2
    adversary --policy ucb --actions 3 --horizon 100 --runs 8
    adversary --policy thompson --actions 3 --horizon 1e7 --time-limit 0.001
    conform --policy ucb:scale=4 --horizon 1..30 {ADAPTER}
    conform --policy ucb --horizon 1..10 --actions 2 {ADAPTER}
    conform --policy ucb -- false
    audit a.csv --policy epsilon-greedy:epsilon=0.5 --env simpson
    audit a.csv --policy ucb-v --env simpson
    identify --horizon 1..10 --actions 2 --max-rounds 9000 {ADAPTER}
    identify short.csv --actions 2
    vectors --policy ucb --horizon 1..20 --actions 2
    inspect --env simpson
    inspect --env gaussian:0,1/sqrt(T) --horizon 10
    fit short.csv --horizon 100
    fit a.csv --out fitted.json --horizon 100
    inspect --env fitted.json
    import {{examples}}/garden.txt
    import {{examples}}/garden.txt --context Moisture
    import {GARDEN}
    import {GARDEN} --context Growth --out garden.json
    report --out a --env simpson --horizon 10
    report --out b --log a.csv --horizon 100 --diagram {{examples}}/garden.txt --context Growth
    """.strip().splitlines()


def test_what_every_command_prints_and_writes(folder):
    found = {}
    for line in COMMANDS:
        document = output(line)
        found[line] = document.get("error") or faults("result", document)
    assert not {line: fault for line, fault in found.items() if fault}
    written = list(folder.glob("*.json"))
    assert len(written) >= 4
    for path in written:
        assert not faults("environment", json.loads(path.read_text())), path
    assert not faults("result", output("inspect --env absent"))


def test_no_command_is_left_out():
    listing = subprocess.check_output([PROGRAM, "--help"], text=True).partition("ommands:\n")[2]
    commands = {line.split()[0] for line in listing.partition("\n\n")[0].splitlines()}
    assert commands == {line.split()[0] for line in COMMANDS}


PHASES = [{"maximise": "mean"}]


@pytest.mark.parametrize("kind, document", [
    ("policy", {"phases": []}),
    ("policy", {"phases": [{"maximise": "mean", "play": "n < 1"}]}),
    ("policy", {"phases": [{"maximise": "mean", "whlie": "t < 9"}]}),
    ("policy", {"phases": PHASES, "let": {"my scale": 1}}),
    ("policy", {"phases": PHASES, "state": {"x": {"start": 0}}}),
    ("environment", {"rewards": [[0.5]]}),
    ("environment", {"marginals": [[1]], "rewards": [[1.5]]}),
    ("environment", {"marginals": [[1]], "rewards": [[{"values": [0]}]]}),
])
def test_the_schema_and_the_program_both_reject_a_slip(kind, document, folder):
    assert faults(kind, document)
    (folder / "x.json").write_text(json.dumps(document))
    use = "--policy x.json --env simpson" if kind == "policy" else "--policy ucb --env x.json"
    assert "error" in output(f"simulate {use} --horizon 2")


def test_a_file_may_name_its_schema(folder):
    files = {"policy": {"phases": PHASES}, "environment": {"marginals": [[1]], "rewards": [[1]]}}
    for kind, document in files.items():
        document["$schema"] = f"{kind}.schema.json"
        assert not faults(kind, document)
        (folder / f"{kind}.json").write_text(json.dumps(document))
    assert "results" in output("simulate --policy policy.json --env environment.json --horizon 2")


def test_a_result_of_the_wrong_shape_is_rejected():
    assert faults("result", {"format": 1})
    assert faults("result", {"format": 1, "verdict": "passes", "judged_rounds": 1})
    assert faults("result", {"format": 1, "claims": [{"statement": "", "interval": [1]}]})
