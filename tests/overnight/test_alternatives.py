"""The choice of a partition, from the contests of `tune` to every command that applies winners.

Which side of a contest is faster is the machine's business, so the tests hold for either outcome,
or write the outcome into the database.
"""

from pathlib import Path

from harness import CPU, Case, program, rows

FUSED, UNFUSED = "fuse_attention=yes", "fuse_attention=no"
DB = "lowtune.db"
KIND = "tensor<2x24x16xf32>"
ATTENTION = f"""
func.func @f(%q: {KIND}, %k: {KIND}, %v: {KIND}) -> {KIND} {{
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : {KIND}
  %o = linalg.fill ins(%zero : f32) outs(%empty : {KIND}) -> {KIND}
  %r = tm_tensor.attention ins(%q, %k, %v : {KIND}, {KIND}, {KIND}) outs(%o : {KIND}) -> {KIND}
  return %r : {KIND}
}}
"""


def keys(result):
    return {task["key"] for task in result["tasks"]}


class Alternatives(Case):
    def setUp(self):
        super().setUp()
        Path("f.mlir").write_text(ATTENTION)

    def ask(self, command, *words, **options):
        return self.lowtune(command, "f.mlir", *CPU, *words, "--json", **options)

    def tune(self, *words):
        (result,) = self.ask("tune", "--trials", 1, *words)["programs"]
        return result

    def emit(self, *words):
        return self.ask("emit", "--format", "mlir", "-o", "out.mlir", *words)

    def test_the_victor_is_stored_shown_taken_and_repeated(self):
        tuned = self.tune()
        (contest,) = tuned["contests"]
        self.assertEqual((contest["incumbent"], contest["challenger"]), (FUSED, UNFUSED))
        self.assertGreaterEqual(contest["rounds"], 2)
        victor = UNFUSED if contest["outcome"] == "faster" else FUSED
        self.assertEqual((tuned["alternatives"], tuned["check"]), (victor, "passed"))
        self.assertEqual(rows(DB, "SELECT alternatives FROM v_alternatives"), [(victor,)])
        self.assertEqual(
            rows(DB, "SELECT outcome, challenger_us FROM v_contests"),
            [(contest["outcome"], contest["challenger_us"])],
        )
        winners = {key for (key,) in rows(DB, "SELECT key FROM v_best")}
        for result in (self.emit(), self.ask("space"), self.ask("profile")):
            self.assertEqual((result["alternatives"], keys(result)), (victor, winners))
        self.assertEqual(self.ask("best")["programs"][0]["contests"], [contest])
        self.lowtune("best", "f.mlir", *CPU, says=f"f.mlir takes {victor}")
        (section,) = self.lowtune("report", "-o", "r.html", "--json")["sections"]
        self.assertEqual(section["programs"][0]["contests"], [contest])
        self.assertIn('class="contests"', Path("r.html").read_text())

        again = self.lowtune("reproduce", 1, "--json")
        self.assertTrue(again["identical_code"])
        self.assertEqual([c["then"] for c in again["contests"]], [contest])
        self.assertGreaterEqual(again["contests"][0]["now"]["rounds"], 2)
        self.assertEqual(self.tune()["contests"], [contest], "a loser is not timed again")

    def test_the_measured_choice_outranks_a_later_pinned_one_in_every_copy(self):
        for line in (FUSED, UNFUSED):
            pinned = self.tune("--alternatives", line)
            self.assertEqual((pinned["alternatives"], pinned["contests"]), (line, []))
            self.assertEqual(self.emit()["alternatives"], line)
        free = self.tune()
        self.assertEqual([c["incumbent"] for c in free["contests"]], [UNFUSED])
        victor = free["alternatives"]
        (loser,) = {FUSED, UNFUSED} - {victor}
        self.tune("--knob", loser, "--emit", "mlir", "--output-dir", "pinned")
        self.emit("--alternatives", loser)
        self.assertEqual(Path("pinned/f.mlir").read_text(), Path("out.mlir").read_text())

        self.lowtune("db", "merge", DB, "--db", "merged.db")
        for what in ("all", "winners"):
            self.lowtune("db", "export", f"--{what}", "-o", f"{what}.jsonl")
            self.lowtune("db", "import", f"{what}.jsonl", "--db", f"{what}.db")
        self.lowtune("db", "prune", "--all-inputs")
        for database in (DB, "merged.db", "all.db", "winners.db"):
            taken = self.emit("--db", database)
            self.assertEqual(taken["alternatives"], victor, database)
            self.lowtune("db", "check", "--db", database)
        self.assertEqual(keys(self.ask("best")), keys(taken))
        compared = self.lowtune("compare", DB, "merged.db", "--json")
        self.assertEqual({task["first"]["key"] for task in compared["tasks"]}, keys(taken))
        self.assertIsNone(self.emit("--precision", "strict")["alternatives"])

    def test_a_database_from_before_keeps_its_tuned_program(self):
        self.tune("--alternatives", UNFUSED)
        rows(DB, "UPDATE programs SET alternatives = NULL, program_key = NULL")
        winners = dict(rows(DB, "SELECT key, config FROM v_best"))
        self.assertEqual({task["key"]: task["config"] for task in self.emit()["tasks"]}, winners)
        self.assertTrue(self.lowtune("reproduce", 1, "--json")["identical_code"])

        rows(DB, "UPDATE setups SET lowering_version = 1")
        self.assertEqual(len(self.emit()["tasks"]), 1, "stale winners choose nothing")
        self.assertLessEqual(
            set(winners), keys(self.lowtune("best", "f.mlir", "--run", 1, "--json"))
        )
        self.lowtune("recheck", says="kept")
        self.assertEqual(keys(self.emit()), set(winners))

    def test_configs_and_knobs_of_the_unfused_tasks_still_fit(self):
        unfused, fused = self.ask("space", "--alternatives", UNFUSED), self.ask("space")
        self.assertEqual(
            fused["alternative_knobs"], [{"name": "fuse_attention", "values": ["no", "yes"]}]
        )
        task = unfused["tasks"][0]
        own = {knob["name"] for knob in fused["tasks"][0]["knobs"]}
        setting = next(s for s in task["default"].split(",") if s.split("=")[0] not in own)
        for variant in (f"{task['key'][:8]}:{task['default']}", setting):
            self.assertEqual(keys(self.emit("--variant", variant)), keys(unfused))
        tuned = self.tune("--knob", setting)
        self.assertEqual((tuned["alternatives"], tuned["contests"]), (UNFUSED, []))

    def test_knobs_of_tasks_choose_the_partition_that_has_them(self):
        Path("f.mlir").write_text(ATTENTION.replace("2x24x16", "1x40x16"))
        self.tune("--alternatives", UNFUSED)
        for knob, line in (("head_unroll=2", FUSED), ("schedule=loops", UNFUSED)):
            tuned = self.tune("--knob", knob)
            self.assertEqual((tuned["alternatives"], tuned["contests"]), (line, []), knob)
        both = ("--knob", "head_unroll=2", "--alternatives", UNFUSED)
        self.lowtune("tune", "f.mlir", *CPU, *both, status=2, says="no task has a knob")

    def test_shards_measure_nothing_and_programs_without_alternatives_show_none(self):
        Path("g.mlir").write_text(program(8))
        for shard in ("1/2", "2/2"):
            self.lowtune("tune", "f.mlir", "g.mlir", *CPU, "--trials", 1, "--shard", shard)
        self.assertEqual(rows(DB, "SELECT count(*) FROM v_contests"), [(0,)])
        self.assertEqual(rows(DB, "SELECT DISTINCT alternatives FROM v_alternatives"), [(FUSED,)])
        words = ("g.mlir", *CPU, "--alternatives", UNFUSED, "--json")
        self.assertIsNone(self.lowtune("space", *words)["alternatives"])

    def test_estimates_choose_too(self):
        words = ("f.mlir", "--target", "cuda:sm_80", "--emulate", "--json")
        (tuned,) = self.lowtune("tune", *words, "--trials", 1)["programs"]
        (contest,) = tuned["contests"]
        self.assertEqual((contest["rounds"], contest["challenger_interval_us"]), (1, None))
        is_faster = 1.01 * contest["challenger_us"] <= contest["incumbent_us"]
        self.assertEqual(tuned["alternatives"], UNFUSED if is_faster else FUSED)
        self.assertEqual(rows(DB, "SELECT evidence FROM v_contests"), [("estimated",)])
        self.assertIsNone(self.emit()["alternatives"], "an estimate chooses nothing for the CPU")

    def test_bad_lines_are_refused(self):
        for command, words, says in (
            ("space", ("--alternatives", "fuse=no"), "unknown knob 'fuse'"),
            ("tune", ("--alternatives", "image_layout=nhwc"), "given, channels_last, blocked"),
            ("tune", ("--knob", "join_products=maybe"), "no task has join_products=maybe"),
            ("space", ("--alternatives", UNFUSED, "--recipe", "stock"), "has no alternatives"),
        ):
            self.lowtune(command, "f.mlir", *CPU, *words, status=2, says=says)
        self.assertFalse(Path(DB).exists())
