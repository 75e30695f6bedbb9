"""Writes one log in every way that is read. Rows are (action, context, reward), actions from 0."""

import csv
import gzip
import io
import json

NOTES = ["", "plain", 'a 5" nail', "two\nlines", "a,b;c|d e", '{"a": 1}', "#1", "\u00e9\t"]


def table(rows, draw, separator=",", header=True, quoting=csv.QUOTE_MINIMAL, ending="\n"):
    order = draw.sample(range(4), 4)
    names = ["action", "context", "reward", "a\nnote"]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n")
    for cells in [names] * header + [(a + 1, z, r, draw.choice(NOTES)) for a, z, r in rows]:
        writer.writerow(cells[i] for i in order)
    places = [f"--column={names[i]}={order.index(i) + 1}" for i in range(3)]
    return text.getvalue().replace("\n", ending), [] if header else places


def tsv_without_quoting(rows, _):
    return "action\tcontext\treward\tmeta\n" + "".join(
        f'{a + 1}\t{z}\t{r}\t{{"a": [1, "b"]}}\n' for a, z, r in rows), []


def r_table(rows, _):
    return '"action" "context" "reward" "note"\n' + "".join(
        f'"{i + 1}" {a + 1} "{z}" {r} ""\n' for i, (a, z, r) in enumerate(rows)), []


def german(rows, _):
    return "\ufeffAuswertung;;\r\nAction;Context;Reward\r\n" + "".join(
        f"{a + 1},0;{z};{r:.3f}\r\n".replace(".", ",") for a, z, r in rows), []


def json_lines(rows, _):
    return "".join(json.dumps({"shown": {"arm": a + 1}, "context": z,
                               "reward": bool(r) if r in (0, 1) else r}) + "\n"
                   for a, z, r in rows), ["--column=action=shown.arm"]


def cost_table(rows, _):
    return "action,context,loss\n" + "".join(
        f"{a + 1},{z},{1 - r}\n" for a, z, r in rows), ["--column=cost=loss"]


def vw(rows, _):
    return "".join(f"{a + 1}:{-r}:0.25 'id|user place={z} age:3\n"
                   for a, z, r in rows), ["--column=context=place"]


def vw_blocks(rows, _):
    return "".join(f"shared |place {z}\n" + "".join(
        f"{f'0:{1 - r}:0.25 ' if b == a else ''}|item id={b}\n" for b in range(4)) + "\n"
        for a, z, r in rows), ["--column=context=place"]


def dsjson(rows, _):
    return "".join(json.dumps({
        "_label_cost": -r, "_label_probability": 0.25, "_label_Action": a + 1, "_labelIndex": a,
        "a": [a + 1] + [b + 1 for b in range(4) if b != a], "p": [0.25] * 4,
        "c": {"place": z, "_multi": [{"_tag": f"item{b}"} for b in range(4)]}}) + "\n"
        for a, z, r in rows), ["--column=context=c.place"]


def any_table(rows, draw):
    separator = draw.choice(",;\t| ")
    quoting = csv.QUOTE_ALL if separator == " " else draw.choice(
        [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    return table(rows, draw, separator, draw.random() < 0.5, quoting,
                 draw.choice(["\n", "\r\n", "\r"]))


# Each with what turns its values back into the rewards.
WRITERS = [*((write, lambda reward: reward)
             for write in [tsv_without_quoting, r_table, german, json_lines] + [any_table] * 8),
           *((write, lambda cost: 1 - cost) for write in (cost_table, vw_blocks)),
           *((write, lambda cost: -cost) for write in (vw, dsjson))]


def packed(text, draw):
    """Plain, or as one gzip stream, or as two."""
    data = text.encode()
    cut = draw.randrange(len(data))
    return draw.choice([data, gzip.compress(data),
                        gzip.compress(data[:cut]) + gzip.compress(data[cut:])])
