"""Logs are read as they are exported, by fit and audit alike."""

import gzip
import json
import random
import unittest
import zlib
from fractions import Fraction

import log_formats
from harness import CommandTest

GREEDY = {"phases": [{"play": "n < 1"}, {"maximise": "mean"}]}
BY_PLACE = "--column action=1 --column reward=2"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def event(action, **more):
    return {"_label_cost": -1, "_label_probability": 0.5, "_label_Action": action, **more}


def blocks(played, offered, chance=1):
    return "".join("".join(f"{f'0:-1:{chance} ' * (b == a)}| id={b}\n"
                           for b in range(1, offered + 1)) + "\n" for a in played)


class LogTest(CommandTest):
    def save(self, content):
        data = content if isinstance(content, bytes) else content.encode()
        (self.folder / "log").write_bytes(data)
        self.write("greedy.json", GREEDY)

    def audit(self, content, flags="", code=None, policy="greedy.json"):
        self.save(content)
        found = self.json(f"audit log --policy {policy} {flags}", code=code)
        self.assertNotIn("error", found)
        return found

    def fit(self, content, flags=""):
        self.save(content)
        done = self.call(f"fit log --json --horizon 10 {flags}")
        return {**json.loads(done.stdout), "stderr": done.stderr}

    def both_refuse(self, content, cause, flags=""):
        self.save(content)
        for command in ("fit log", "audit log --policy greedy.json"):
            self.refused(f"{command} {flags}", cause=cause)


class EveryFormat(LogTest):
    def test_one_log_gives_one_answer_however_it_was_saved(self):
        pooling = {"phases": [{"maximise": "sum_z(frequency*context.mean)"}]}
        self.write("p.json", pooling)
        for seed in range(3):
            draw = random.Random(seed)
            # Only the last row is judged, and its explanation holds every tally.
            rows = [(draw.randrange(3), draw.choice(["hot", "k\u00f6ld"]),
                     draw.choice([0, 0.25, 0.5, 1])) for _ in range(250)] + [(3, "hot", 1)]
            clean, _ = log_formats.table(rows, draw)
            judged = self.audit(clean, "--warm-start 250", 1, "p.json")["first_deviation"]
            self.assertEqual(judged["round"], 251)
            counts = [[sum(row[:2] == (a, z) for row in rows) for z in ("hot", "k\u00f6ld")]
                      for a in range(4)]
            means = [Fraction(sum(r for b, _, r in rows if b == a)) / sum(counts[a])
                     for a in range(4)]
            for write, as_reward in log_formats.WRITERS:
                text, flags = write(rows, draw)
                saved, given = log_formats.packed(text, draw), " ".join(flags)
                with self.subTest(seed=seed, start=text[:120], flags=given):
                    found = self.audit(saved, f"--warm-start 250 {given}", 1, "p.json")
                    self.assertEqual(found["first_deviation"]["explanation"], judged["explanation"])
                    fitted = self.fit(saved, given)
                    self.assertEqual(fitted["counts"], counts)
                    self.assertEqual([as_reward(Fraction(m)) for m in fitted["means"]], means)


class Tables(LogTest):
    def test_a_first_row_with_quotes_is_not_taken_for_a_title(self):
        for first in ('"first\nvisit"', '5" nail', '"a;1;2"'):
            found = self.audit(f"0,1,{first}\n0,1,x\n1,0,x\n0,1,x\n", f"--actions 2 {BY_PLACE}", 1)
            self.assertEqual(found["first_deviation"]["round"], 2)

    def test_a_faulty_first_row_is_refused(self):
        for first in ('0,1,"a"b', "0,oops,x", "0,about 1,x", "0", "# 0,1,x"):
            self.both_refuse(f"{first}\n0,1,x\n1,0,x\n", "line 1", BY_PLACE)
        self.both_refuse('0,1,"open\n0,1,x\n', "line 1 is never closed", BY_PLACE)

    def test_what_is_skipped_above_the_rows_is_told(self):
        for title in ("Run 3", "arm,clicks"):
            found = self.fit(f"{title}\n0,1\n1,0\n", BY_PLACE)
            self.assertEqual(found["rows"], 2)
            self.assertIn("begin at line 2", found["stderr"])
        self.assertIn("line 1 was skipped", self.fit("seed,1\naction,reward\na,1\n")["stderr"])
        self.assertEqual(self.fit("seed:42 | first try\naction,reward\na,1\n")["rows"], 1)

    def test_rows_are_not_lost_in_silence(self):
        self.both_refuse("0,1\naction,reward\n1,0\n", "below a row")
        self.both_refuse('action,note,reward\na,x,0\n# 1 banner,"x,y",1\n', "comment or a row")
        self.both_refuse('action,reward,note\n0,1,"\n1,0,x\n1,1,"\n', "look like rows")
        self.both_refuse('action\treward\tnote\n0\t1\t"Hi" she said\n1\t0\tx\n', "out of place")
        self.assertEqual(self.fit("action,reward\n# seed 1, no tuning\na,1\n")["rows"], 1)

    def test_row_names_do_not_shift_the_columns(self):
        for text in ('"action" "reward" "note"\n"1" 0 1 ""\n"2" 0 1 ""\n',
                     '"action","reward","note"\n"1",0,1,\n"2",0,1,"x"\n'):
            self.assertEqual(self.fit(text)["action_names"], ["0"])
        self.both_refuse('"action","reward","n"\n"1","0","1",\n"0","1","0",\n', "one cell more")

    def test_row_names_need_no_quotes_where_nothing_else_makes_sense(self):
        for separator in ",\t ":
            text = "action,reward\n" + "".join(f"{9 * i},{i % 2 + 5},1\n" for i in range(12))
            self.assertEqual(self.fit(text.replace(",", separator))["action_names"], ["5", "6"])
        self.assertEqual(self.fit("action,reward\n0,a,1\n1,b,0\n")["action_names"], ["a", "b"])
        self.both_refuse("action,reward\n0,0,5\n1,0,25\n2,0,75\n3,0,5\n", "expected 2 cells")
        text = "id,action,reward\n" + "".join(f"{i},{i % 2},0,5\n" for i in range(20))
        self.both_refuse(text, "give that column a name")
        text = "action,reward\n" + "".join(f"{i % 300},0,5\n" for i in range(301))
        self.both_refuse(text, "line 302: each row has one cell more")

    def test_a_header_of_numbers_is_no_round_and_places_stay_places(self):
        rows = "".join(f"{i},{i % 2 + 5},1\n" for i in range(4))
        for header, action, reward in ((",0,1", 2, 3), ("0,1,2", 2, 3), (",0,1", 0, 1),
                                       (",1,2", 1, 2), ("x,y,z,", 2, 3)):
            found = self.fit(f"{header}\n{rows}",
                             f"--column action={action} --column reward={reward}")
            self.assertEqual((found["rows"], found["action_names"]), (4, ["5", "6"]))
            self.assertRegex(found["stderr"], "line [12]")
        for text in ("0,1,2\n1,0,5\n1,1,3\n0,0,4\n", "1,2\n0,1\n"):
            self.both_refuse(text, "a row, or a header", BY_PLACE)
        self.both_refuse(",0,1,2,3\n0,1,1,0,1\n", "places, or names",
                         "--column action=2 --column reward=3")
        for header in ("a,b,c", "a,b,2"):
            self.assertEqual(self.fit(f"{header}\n0,1,2\n1,0,5\n", BY_PLACE)["means"],
                             self.fit("action,reward\n0,1\n1,0\n")["means"])
        found = self.audit("0,1\n0,1\n1,0\n", BY_PLACE, 1)
        self.assertIn("Line 1 was read as a round", " ".join(found["notes"]))

    def test_a_ragged_line_does_not_hide_stray_quotes(self):
        for between in ("b,0\nb,1,5", "# c\nb,1,5", "b,0,x,y\nb,1,5", "b,0,x,5", "b,0,x\n5"):
            self.both_refuse(f'action,reward,note\na,1,"hi\n{between} in"\na,0,x\n', "like rows")
        self.assertEqual(self.fit('action,reward,note\na,1,"hi,\nyou, too\nbye"\n')["rows"], 1)

    def test_postgresql_is_read_as_it_prints(self):
        clean = self.fit("action,reward\nf,1\nt,0\n0,1\n")
        for text, flags in (("action,reward\nf,t\nt,f\n0,t\n", ""), ("f,t\nt,f\n0,t\n", BY_PLACE),
                            ("action|reward\nf|1\nt|0\n0|1\n(3 rows)\n", ""),
                            (" action | reward\n---+---\n f | t\n t | f\n 0 | t\n(3 rows)\n", "")):
            found = self.fit(text, flags)
            self.assertEqual((found["action_names"], found["means"]),
                             (["0", "f", "t"], clean["means"]))
        self.both_refuse("action|reward\na|1\n(2 rows)\n", "counts 2 rows")

    def test_a_late_zero_byte_is_refused(self):
        self.both_refuse("action,reward\n" + "0,1\n" * 20_000 + "\0\0,1\n", "line 20002: a zero")

    def test_a_column_for_each_action_is_no_log(self):
        for header in ("Banner A,Banner B,Banner C", "day,Ad1,Ad12", "x,y,z"):
            self.both_refuse(f"{header}\n0,1,0\n1,0,0\n", "has a column for each action (")
        self.both_refuse("arm,clicks\n0,1\n", "no header with the columns")

    def test_a_row_of_totals_is_no_action(self):
        self.both_refuse("action,reward\na,1\nb,0\nTotal,1\n", "line 4: \"Total\" looks like")
        self.assertEqual(self.fit("action,reward\ntotal,1\nb,0\ntotal,1\n")["rows"], 3)

    def test_totals_are_found_whatever_column_has_their_label(self):
        rows = "day,action,reward\n" + "".join(f"{i},{i % 2},1\n" for i in range(6))
        for end in ("Total,3,6", "Mean,0.5,1", "Sum:,1,1\nStd,1,0", ",All,6",
                    "Total,1,1" + "\n7,0,1" * 6 + "\nTotal,1,1\n8,0,1"):
            self.both_refuse(f"{rows}{end}\n", "looks like a row of totals")
        self.assertEqual(self.fit(f"{rows}6,all,1\n7,all,1\n")["rows"], 8)
        self.assertEqual(self.fit(f"{rows}6,Total Recall,1\n7,0,1\n")["rows"], 8)

    def test_a_name_with_thousands_is_not_merged(self):
        for text in ('action,reward\n1,1\n"1,000",0\n', "action;reward\n1.000;0\n1;1\n"):
            self.both_refuse(text, "two with thousands")
        self.write("e.json", {"actions": ["1", "500"], "marginals": [[1], [1]]})
        self.refused("audit log --policy ucb --env e.json", cause="two names")
        self.assertIn("1,000", self.fit('action,reward\n500,1\n"1,000",0\n')["action_names"])
        self.audit("action,reward\n0.000,1\n2.000,0\n0.000,1\n", code=3)

    def test_thousands_are_not_taken_for_decimals(self):
        for text in ('action,reward\na,"1,000"\na,0.5\n', "action;reward\na;1.000\na;0,5\n",
                     "action;reward\na;1.000\na;1\n"):
            self.both_refuse(text, "line 2: reward")
        self.assertEqual(self.fit("action;reward\na;1,000\na;0,000\n")["rows"], 2)


class Gzip(LogTest):
    def test_a_damaged_file_is_refused(self):
        whole = gzip.compress(b"action,reward\n" + b"0,1\n1,0\n" * 40_000)
        for length in (3, len(whole) // 2, len(whole) - 8, len(whole) - 1):
            self.both_refuse(whole[:length], "cut off")
        self.both_refuse(whole + b"\x1f", "cut off")
        self.both_refuse(whole + b"0,1\n", "damaged")
        self.both_refuse(whole[:-8] + bytes(8), "damaged")

    def test_a_long_line_is_refused_before_it_is_unpacked(self):
        packer = zlib.compressobj(wbits=31)
        start = packer.compress(b"action,reward\n") + packer.flush(zlib.Z_FULL_FLUSH)
        megabyte = packer.compress(b"0" * 2**20) + packer.flush(zlib.Z_FULL_FLUSH)
        # The stream has no end, so a reader that got there would say that it is cut off.
        self.both_refuse(start + megabyte * 2000, "line 2: the line is past the limit")


class Names(LogTest):
    def test_spellings_merge_with_a_note_and_versions_stay_apart(self):
        for one, other in (("1", "1.0"), ("Caf\u00e9", "CAF\u00c9"), ("Caf\u00e9", "Cafe\u0301"),
                           ("ab", "\uff41\uff42"), ("ab", "ab\u200b\u00a0")):
            text = f"action,reward\n{one},1\n{other},0\nz,1\n"
            fitted, judged = self.fit(text), self.audit(text)
            self.assertEqual([fitted["action_names"], judged["action_names"]], [[one, "z"]] * 2)
            self.assertIn("differ only in spelling", fitted["stderr"])
            self.assertIn("differ only in spelling", " ".join(judged["notes"]))
        for names in (["1.0", "1.1", "1.10"], ["1/1", "2/2"]):
            text = "action,reward\n" + "".join(f"{name},1\n" for name in reversed(names))
            self.assertEqual(self.fit(text)["action_names"], names)
            self.assertEqual(self.audit(text)["action_names"], names)

    def test_two_versions_are_not_one_name_of_an_environment(self):
        self.write("e.json", {"actions": ["1.1", "2"], "marginals": [[1], [1]]})
        self.assertEqual(self.audit("action,reward\n1.10,1\n2,0\n", "--env e.json")["rounds"], 2)
        self.save("action,reward\n1.10,1\n1.1,0\n")
        self.refused("audit log --policy ucb --env e.json", cause="two names")

    def test_audit_numbers_names_in_sorted_order_and_says_so(self):
        text = "variant,bought\nplain,TRUE\nbold,FALSE\n{},TRUE\n"
        flags = "--column action=variant --column reward=bought --threads 2"
        found = self.audit(text.format("plain"), flags, 0)
        self.assertIn('sorted order: "bold" is 0, "plain" is 1', found["notes"][0])
        wrong = self.audit(text.format("bold"), flags, 1)["first_deviation"]
        self.assertEqual((wrong["round"], wrong["played"], wrong["allowed"]), (3, 0, [1]))
        wrong = self.audit(text.format("plain"), f"{flags} --actions 3", 1)["first_deviation"]
        self.assertEqual(wrong["allowed"], [2])
        self.refused(f"audit log --policy ucb {flags} --actions 1", cause="names 2 action(s)")
        self.refused(f"audit log --policy c-ucb {flags}", cause="give --env")

    def test_a_log_that_hints_at_an_unplayed_action_earns_no_pass(self):
        self.audit("action,reward\na,1\na,1\n", code=3)
        self.audit("action,reward\n0,1\n2,0\n0,1\n", code=3)
        self.audit("action,reward\n10,1\n20,0\n10,1\n", code=0)

    def test_every_name_that_a_trace_holds_is_read_back(self):
        names = ["=a", "'=a", "''=a", "a", "A", "-1", "1.1", "1.10", "1", "1.0", "NA", "# x",
                 "a\rb", "c\r\nd", "e\n\n# f", 'g"', "a\nb,c,d", "total", "\ufeffh"]
        environment = {"actions": names, "contexts": ["'", "@"],
                       "marginals": [[0.5, 0.5]] * len(names),
                       "rewards": [[i / 20, 0.5] for i in range(len(names))]}
        case = "--policy c-ucb-2 --env e.json"
        simulate = f"simulate {case} --horizon 300 --runs 1 --trace t.csv"
        self.write("e.json", environment)
        self.call(simulate)
        self.call(f"audit t.csv {case} --ties first --tolerance 0")
        for name in ("a\nb", "a\0", "x" * 500_000):
            self.write("e.json", {**environment, "actions": [name, *names[1:]]})
            self.refused(simulate, cause="cannot hold the name")

    def test_a_context_of_several_columns_and_of_ranges(self):
        text = "action,reward,device,age\na,1,phone,50\na,0,PHONE,9\nb,1,desk,30\nb,1,phone,10\n"
        found = self.fit(text, "--column context=device,age --bin age=10,50")
        self.assertEqual(found["context_names"], [
            "device=desk,10<=age<50", "device=phone,age<10", "device=phone,10<=age<50",
            "device=phone,age>=50"])
        self.assertEqual(found["counts"], [[0, 1, 0, 1], [1, 0, 1, 0]])
        flags = "--column context=device --column context=age --bin age=10,50"
        self.fit(text, f"{flags} --out e.json")
        judged = self.audit(text, f"{flags} --env e.json", policy="c-ucb")
        self.assertEqual(judged["context_names"], found["context_names"])
        for bad, cause in (("age=5,5", "must rise"), ("age=5", "no role"), ("aeg=5", "no column"),
                           ("device=5 --column context=device", "line 2: device")):
            self.refused(f"fit log --bin {bad}", cause=cause)


class Values(LogTest):
    def test_audit_says_what_it_makes_of_costs(self):
        for good, bad, formula in ((-1, 0, "be -cost"), (0, 1, "be 1 - cost")):
            text = f"action,loss\n0,{bad}\n1,{good}\n{{}},{good}\n"
            self.assertIn(formula, self.audit(text.format(1), "--column cost=loss", 0)["notes"][-1])
            self.audit(text.format(0), "--column cost=loss", 1)
        self.save("action,loss\n0,-1\n1,1\n")
        self.refused("audit log --policy ucb --column cost=loss", cause="--range -1..1")

    def test_audit_says_how_to_scale_rewards(self):
        self.save("action,reward\n0,-5\n1,15\n0,0\n")
        self.refused("audit log --policy ucb", cause="--range -5..15")
        self.refused("audit log --policy ucb --range 0..15", cause="line 2")
        found = self.audit("action,reward\n0,0\n1,15\n0,0\n", "--range -5..15", 1)
        self.assertRegex(found["first_deviation"]["explanation"], r"0 +1 +0.25 ")

    def test_times_are_numbers_or_dates(self):
        def log(times):
            return "action,reward,at\n" + "".join(f'{i % 2},1,"{t}"\n' for i, t in enumerate(times))

        for times in (["-1", "2.5", "1.7e9"], [1709285400 * 10**9 + i for i in range(3)],
                      [f"2024-03-01 09:30:00.00000000{i}" for i in range(3)],
                      ["2023-12", "2024/1/2", "2024-02-29 9:30", "2024-02-29T12:00:00+02:00",
                       "2024-02-29T10:00:00.25Z", "2024-02-29 10:00:00.5 UTC",
                       "2024-02-29T05:00:01-0500"]):
            self.assertEqual(self.fit(log(times), "--column time=at")["rows"], len(times))
            self.audit(log(times), "--column time=at", 0)
            for pair in zip(times[1:], times):
                self.save(log(pair))
                self.refused("audit log --policy ucb --column time=at", cause="goes back")
        for second in ("01/02/2024", "2023-02-29", "2024-01-01T25:00", "3/4", "7", ""):
            self.both_refuse(log(["2024-01-01", second]), "line 3: at", "--column time=at")


class JsonLines(LogTest):
    def test_paths_reach_into_arrays_and_past_dots(self):
        text = lines({"a.b": {"ranked": ["x", "y"]}, "Reward": True})
        self.assertEqual(self.fit(text, "--column action=a.b.ranked.1")["action_names"], ["y"])
        self.both_refuse(text, "several values", "--column action=a.b.ranked")

    def test_faults_are_refused_with_their_line(self):
        row = {"action": 0, "reward": 1}
        self.both_refuse(lines(row, {"action": 1}), "line 2: reward: the value is missing")
        self.both_refuse(lines(*[row] * 300) + '{"action": 1, "rew', "line 301")
        self.both_refuse(json.dumps([row]), "one JSON array")
        self.both_refuse("// note\n" + lines(row), "an object on every line")
        self.save(lines(*[row] * 300, {**row, "context": "late"}))
        self.refused("fit log", cause="line 301")


class VowpalWabbit(LogTest):
    def test_chances_are_read_and_actions_count_from_one(self):
        for write in (lambda p: f"1:0:0.5 | a\n2:1:{p} 1 | a\n",
                      lambda p: f"| a\n0:0:0.5 | b\n\n0:1:{p} | a\n| b\n",
                      lambda p: lines(event(1), event(2, _label_probability=p))):
            found = self.audit(write(0.5), "--actions 2", None, "uniform")
            self.assertIsNone(found["first_deviation"])
            found = self.audit(write(0.9), "--actions 2", 1, "uniform")
            self.assertEqual((found["first_deviation"]["round"], found["action_names"]),
                             (2, ["1", "2"]))

    def test_events_that_it_does_not_learn_from_are_skipped_and_told(self):
        found = self.audit(lines(event(1), event(1, _skipLearn=True), {"EventId": "e"}, event(2)))
        self.assertEqual(found["rounds"], 2)
        self.assertIn("2 event(s)", " ".join(found["notes"]))
        self.save(lines(event(1, pdrop=0.5)))
        self.refused("audit log --policy ucb", cause="rounds are missing")

    def test_a_place_is_no_action_where_the_list_changes(self):
        events = lines(*(event(1, _label_cost=0, c={"_multi": [{"_tag": tag}]}) for tag in "xy"))
        listed = "".join(f"shared | u\n0:0:0.5 | id={tag}\n| id=z\n\n" for tag in "xy")
        for text, column in ((events, "chosen._tag"), (listed, "id")):
            self.both_refuse(text, "stood at this place")
            found = self.fit(text, f"--column action={column}")
            self.assertEqual(found["action_names"], ["x", "y"])

    def test_an_action_that_is_never_played_still_counts(self):
        played = [1, 2, 3, 1]
        for text in (blocks(played, 4), lines(*(event(a, a=[1, 2, 3, 4]) for a in played)),
                     "".join(f"{a}:-1:1 {a % 3 + 1} {(a + 1) % 3 + 1} 4 | x\n" for a in played),
                     "".join(f"{a + 1}:-1:1 | x\n" for a in played)):
            self.assertEqual(self.audit(text, code=1)["first_deviation"]["round"], 4)
            cause = "not one of 1 to 3" if text.startswith("2:") else "offers 4 actions, not 3"
            self.refused("audit log --policy ucb --actions 3", cause=cause)
            self.assertIn("only 3 of the log's 4 actions", self.fit(text)["stderr"])
        self.audit(blocks(played, 4), "--column action=id", 1)
        self.audit(blocks(played, 3), code=0)
        self.save(blocks(played, 3) + blocks([1], 4))
        self.refused("audit log --policy ucb", cause="line 1: the round offers 3 of 4")

    def test_tags_that_move_are_noticed(self):
        for text in ("0:0:1 'x | f\n'y | f\n\n'y | f\n0:0:1 'x | f\n",
                     "0:0:1 'x | f\n| f\n\n| f\n0:0:1 'x | f\n"):
            self.both_refuse(text, "--column action=tag")
        self.assertEqual(self.fit("0:0:1 'e1 | f\n| g\n\n0:0:1 'e2 | f\n| g\n")["rows"], 2)

    def test_chances_may_have_six_digits(self):
        for chance, deviates in ((0.333333, False), (0.33333334, False), (0.33333, True)):
            for text in (blocks([1, 3, 2], 3, chance),
                         lines(*(event(a, _label_probability=chance) for a in (1, 3, 2)))):
                found = self.audit(text, policy="uniform")
                self.assertEqual(found["first_deviation"] is not None, deviates)
        self.audit("action,reward,propensity\n0,1,0.333333\n", "--actions 3", 1, "uniform")
        self.audit("1:-0.5000001:1 | x\n2:-0.5:1 | x\n2:0:1 | x\n", code=1)

    def test_what_is_no_bandit_round_is_refused(self):
        for text, cause in (("1:0:0.5| a\n", "a space after it"), ("1:0 2:1 | a\n", "ACTION:COST"),
                            ("1:0:0.5 2:1:0.5 | a\n", "second cost"), ("1:0:0 | a\n", "chance"),
                            ("1:0:0.5 | a\n\n| a\n", "line 3: the round has no label"),
                            ("ccb shared | a\nccb action | b\n", "several slots"),
                            (lines({"_outcomes": []}), "several slots"),
                            (lines(event(1, _label_cost=0, _labelIndex=1)), "_labelIndex")):
            self.both_refuse(text, cause)


if __name__ == "__main__":
    unittest.main()
