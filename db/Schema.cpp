#include "db/Schema.h"

#include <array>

namespace lowtune {

static constexpr const char *version1 = R"sql(
CREATE TABLE tasks (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  summary TEXT NOT NULL,
  precision TEXT NOT NULL,
  operations REAL NOT NULL,
  source TEXT NOT NULL,
  kind TEXT NOT NULL,
  structure TEXT NOT NULL,
  parallel_extents TEXT NOT NULL,
  inner_extents TEXT NOT NULL,
  flops REAL,
  bytes REAL
);
CREATE INDEX tasks_by_kind ON tasks (kind, structure, parallel_extents, inner_extents, key);

CREATE TABLE setups (
  id INTEGER PRIMARY KEY,
  target TEXT NOT NULL,
  evidence TEXT NOT NULL CHECK (evidence IN ('measured', 'estimated')),
  device TEXT NOT NULL,
  driver TEXT NOT NULL,
  llvm TEXT NOT NULL,
  ptxas TEXT NOT NULL,
  lowering_version INTEGER NOT NULL,
  threads INTEGER NOT NULL,
  cache TEXT NOT NULL,
  timer TEXT NOT NULL,
  UNIQUE (target, evidence, device, driver, llvm, ptxas, lowering_version, threads, cache, timer)
);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
  setup_id INTEGER NOT NULL REFERENCES setups,
  settings TEXT NOT NULL,
  experiment TEXT NOT NULL DEFAULT '',
  started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  ended_at TEXT,
  status TEXT NOT NULL DEFAULT 'running'
);

CREATE TABLE programs (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs,
  path TEXT NOT NULL,
  function TEXT NOT NULL,
  args TEXT NOT NULL DEFAULT '[]',
  file_hash TEXT NOT NULL DEFAULT ''
);

CREATE TABLE files (
  hash TEXT NOT NULL,
  start INTEGER NOT NULL,
  size INTEGER NOT NULL,
  zstd BLOB NOT NULL,
  PRIMARY KEY (hash, start)
);

CREATE TABLE program_tasks (
  task_id INTEGER NOT NULL REFERENCES tasks,
  program_id INTEGER NOT NULL REFERENCES programs,
  count INTEGER NOT NULL,
  PRIMARY KEY (task_id, program_id)
) WITHOUT ROWID;

CREATE TABLE assemblies (
  program_id INTEGER PRIMARY KEY REFERENCES programs,
  key TEXT NOT NULL,
  status TEXT NOT NULL,
  reference TEXT,
  verdict TEXT,
  rounds INTEGER,
  tuned_us REAL,
  tuned_low_us REAL,
  tuned_high_us REAL,
  all_default_us REAL,
  all_default_low_us REAL,
  all_default_high_us REAL
);
CREATE INDEX assemblies_by_key ON assemblies (key);

CREATE TABLE trials (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs,
  position INTEGER NOT NULL,
  task_id INTEGER NOT NULL REFERENCES tasks,
  setup_id INTEGER NOT NULL REFERENCES setups,
  config TEXT NOT NULL,
  is_default INTEGER NOT NULL,
  status TEXT NOT NULL,
  reason TEXT,
  time_us REAL,
  spread REAL,
  samples_us TEXT,
  code_hash TEXT,
  same_as TEXT,
  registers INTEGER,
  spill_bytes INTEGER,
  shared_bytes INTEGER,
  occupancy REAL,
  drift REAL NOT NULL DEFAULT 1,
  sm_mhz INTEGER,
  memory_mhz INTEGER,
  throttle INTEGER,
  compile_s REAL NOT NULL,
  measure_s REAL NOT NULL,
  ended_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  UNIQUE (run_id, position),
  CHECK ((status = 'ok') = (time_us IS NOT NULL))
);
CREATE INDEX trials_by_task ON trials (task_id, setup_id, config);
CREATE INDEX default_trials ON trials (task_id, setup_id) WHERE is_default;

-- Counting a task's configs for each query would take as long as it has trials.
CREATE TABLE tallies (
  task_id INTEGER NOT NULL,
  setup_id INTEGER NOT NULL,
  configs INTEGER NOT NULL,
  PRIMARY KEY (task_id, setup_id)
) WITHOUT ROWID;
CREATE TRIGGER tally AFTER INSERT ON trials
WHEN NOT EXISTS (SELECT 1 FROM trials WHERE task_id = new.task_id AND setup_id = new.setup_id
                 AND config = new.config AND id != new.id)
BEGIN
  INSERT INTO tallies VALUES (new.task_id, new.setup_id, 1)
  ON CONFLICT DO UPDATE SET configs = configs + 1;
END;

CREATE TABLE finals (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs,
  trial_id INTEGER NOT NULL REFERENCES trials,
  time_us REAL NOT NULL,
  spread REAL NOT NULL,
  samples_us TEXT NOT NULL,
  low_us REAL NOT NULL,
  high_us REAL NOT NULL,
  tied INTEGER NOT NULL,
  sm_mhz INTEGER,
  memory_mhz INTEGER,
  throttle INTEGER
);
CREATE INDEX finals_by_trial ON finals (trial_id);

CREATE TABLE counters (
  trial_id INTEGER PRIMARY KEY REFERENCES trials,
  run_id INTEGER NOT NULL REFERENCES runs,
  occupancy REAL NOT NULL,
  dram_bytes REAL NOT NULL,
  l2_bytes REAL NOT NULL,
  tensor_use REAL NOT NULL
);

CREATE TABLE winners (
  task_id INTEGER NOT NULL REFERENCES tasks,
  setup_id INTEGER NOT NULL REFERENCES setups,
  trial_id INTEGER NOT NULL REFERENCES trials,
  best_us REAL NOT NULL,
  default_us REAL,
  confirmed INTEGER NOT NULL,
  final_id INTEGER REFERENCES finals,
  default_final_id INTEGER REFERENCES finals,
  ties INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (task_id, setup_id)
) WITHOUT ROWID;

CREATE VIEW v_best AS
SELECT k.key, k.summary, k.precision, t.config, w.best_us, w.default_us,
       w.default_us / w.best_us AS speedup, w.confirmed,
       (SELECT configs FROM tallies WHERE task_id = w.task_id AND setup_id = w.setup_id) AS trials,
       (SELECT count FROM program_tasks JOIN programs p ON p.id = program_id
        JOIN runs r ON r.id = p.run_id WHERE task_id = w.task_id
        ORDER BY r.started_at DESC, program_id DESC LIMIT 1) AS count,
       t.code_hash, t.run_id AS run, s.target, s.evidence, s.device, s.driver, s.llvm, s.ptxas,
       s.lowering_version, s.threads, s.cache, s.timer,
       f.low_us AS best_low_us, f.high_us AS best_high_us,
       d.low_us AS default_low_us, d.high_us AS default_high_us,
       coalesce(json_array_length(f.samples_us), 0) AS rounds, w.ties,
       coalesce(f.sm_mhz, t.sm_mhz) AS sm_mhz, coalesce(f.memory_mhz, t.memory_mhz) AS memory_mhz,
       coalesce(f.throttle, t.throttle) AS throttle, t.ended_at AS found_at
FROM winners w JOIN tasks k ON k.id = w.task_id JOIN setups s ON s.id = w.setup_id
JOIN trials t ON t.id = w.trial_id
LEFT JOIN finals f ON f.id = w.final_id LEFT JOIN finals d ON d.id = w.default_final_id;

CREATE VIEW v_finals AS
SELECT f.run_id AS run, k.key, k.summary, t.config, t.is_default, f.time_us, f.low_us, f.high_us,
       f.samples_us, f.tied, f.sm_mhz, f.memory_mhz, f.throttle, s.target, s.evidence, s.device,
       s.driver, s.llvm, s.ptxas, s.lowering_version, s.threads, s.cache, s.timer
FROM finals f JOIN trials t ON t.id = f.trial_id JOIN tasks k ON k.id = t.task_id
JOIN setups s ON s.id = t.setup_id;

CREATE VIEW v_counters AS
SELECT c.run_id AS run, k.key, k.summary, t.config, t.is_default, c.occupancy AS achieved_occupancy,
       c.dram_bytes, c.l2_bytes, c.tensor_use, s.target, s.evidence, s.device, s.driver, s.llvm,
       s.ptxas, s.lowering_version, s.threads, s.cache, s.timer
FROM counters c JOIN trials t ON t.id = c.trial_id JOIN tasks k ON k.id = t.task_id
JOIN setups s ON s.id = t.setup_id;

CREATE VIEW v_trials AS
SELECT t.run_id AS run, t.position, k.key, k.summary, t.config, t.is_default, t.status, t.reason,
       t.time_us, t.spread, t.samples_us, t.code_hash, t.same_as, t.registers, t.spill_bytes,
       t.shared_bytes, t.occupancy, t.compile_s, t.measure_s, t.ended_at, s.target, s.evidence,
       s.device, s.driver, s.llvm, s.ptxas, s.lowering_version, s.threads, s.cache, s.timer,
       t.drift, t.sm_mhz, t.memory_mhz, t.throttle,
       'lowtune reproduce ' || t.run_id || ' --trial ' || t.position AS repeat_command
FROM trials t JOIN tasks k ON k.id = t.task_id JOIN setups s ON s.id = t.setup_id;

CREATE VIEW v_runs AS
SELECT r.id AS run, r.uid, r.started_at, r.ended_at, r.status, r.settings,
       (SELECT count(*) FROM trials WHERE run_id = r.id) AS trials, s.target, s.evidence, s.device,
       s.driver, s.llvm, s.ptxas, s.lowering_version, s.threads, s.cache, s.timer, r.experiment
FROM runs r JOIN setups s ON s.id = r.setup_id;

CREATE VIEW v_programs AS
SELECT p.run_id AS run, p.path, p.function, k.key, k.summary, pt.count, p.args, p.file_hash
FROM programs p JOIN program_tasks pt ON pt.program_id = p.id JOIN tasks k ON k.id = pt.task_id;

CREATE VIEW v_assemblies AS
SELECT p.run_id AS run, p.path, p.function, a.key AS assembly, a.status AS check_status,
       a.reference, a.verdict, a.rounds, a.tuned_us, a.tuned_low_us, a.tuned_high_us,
       a.all_default_us, a.all_default_low_us, a.all_default_high_us,
       a.all_default_us / a.tuned_us AS speedup, s.target, s.evidence, s.device, s.driver, s.llvm,
       s.ptxas, s.lowering_version, s.threads, s.cache, s.timer, p.args, r.started_at
FROM assemblies a JOIN programs p ON p.id = a.program_id JOIN runs r ON r.id = p.run_id
JOIN setups s ON s.id = r.setup_id;
)sql";

/// A whole program need not be timed as its tasks are.
static constexpr const char *version2 = R"sql(
ALTER TABLE assemblies ADD COLUMN program_timer TEXT; -- Null for the timer of the setup.

DROP VIEW v_assemblies;
CREATE VIEW v_assemblies AS
SELECT p.run_id AS run, p.path, p.function, a.key AS assembly, a.status AS check_status,
       a.reference, a.verdict, a.rounds, a.tuned_us, a.tuned_low_us, a.tuned_high_us,
       a.all_default_us, a.all_default_low_us, a.all_default_high_us,
       a.all_default_us / a.tuned_us AS speedup, s.target, s.evidence, s.device, s.driver, s.llvm,
       s.ptxas, s.lowering_version, s.threads, s.cache, s.timer, p.args, r.started_at,
       CASE WHEN a.verdict IS NOT NULL THEN coalesce(a.program_timer, s.timer) END AS program_timer
FROM assemblies a JOIN programs p ON p.id = a.program_id JOIN runs r ON r.id = p.run_id
JOIN setups s ON s.id = r.setup_id;
)sql";

/// Tasks have a typed description, and assemblies their configs. The summary of a stored task, such
/// as "reduction 8x? over 64, f32", gives all of the description but the kind. Its form stands for
/// that until the task is tuned or rechecked.
static constexpr const char *version3 = R"sql(
DROP INDEX tasks_by_kind;
ALTER TABLE tasks ADD COLUMN form TEXT NOT NULL DEFAULT 'loops';
ALTER TABLE tasks ADD COLUMN element TEXT NOT NULL DEFAULT 'f32';
ALTER TABLE tasks ADD COLUMN shape TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tasks ADD COLUMN inner_shape TEXT NOT NULL DEFAULT '[]';

UPDATE tasks SET form = substr(kind, 1, instr(kind, ' ') - 1),
                 element = substr(kind, instr(kind, ' ') + 1);
UPDATE tasks SET kind = form;
WITH loops AS MATERIALIZED (
  SELECT id, replace(replace(substr(summary, length(form) + 2,
                                    length(summary) - length(form) - length(element) - 3),
                             'x', ','), '?', '0') || ' over ' AS text
  FROM tasks WHERE summary GLOB form || ' [0-9?]*, ' || element)
UPDATE tasks
SET shape = replace('[' || substr(text, 1, instr(text, ' ') - 1) || ']', '[1]', '[]'),
    inner_shape = '[' || replace(substr(text, instr(text, ' ') + 6), ' over ', '') || ']'
FROM loops WHERE loops.id = tasks.id;
CREATE INDEX tasks_by_form ON tasks (form, element, structure, parallel_extents, inner_extents, key);

CREATE TABLE assembly_tasks (
  program_id INTEGER NOT NULL REFERENCES assemblies,
  task_id INTEGER NOT NULL REFERENCES tasks,
  config TEXT NOT NULL,
  PRIMARY KEY (program_id, task_id)
) WITHOUT ROWID;

CREATE VIEW v_tasks AS
SELECT key, summary, kind, form, element, shape, inner_shape, precision, flops, bytes FROM tasks;

DROP VIEW v_best;
CREATE VIEW v_best AS
SELECT k.key, k.summary, k.precision, t.config, w.best_us, w.default_us,
       w.default_us / w.best_us AS speedup, w.confirmed,
       (SELECT configs FROM tallies WHERE task_id = w.task_id AND setup_id = w.setup_id) AS trials,
       (SELECT count FROM program_tasks JOIN programs p ON p.id = program_id
        JOIN runs r ON r.id = p.run_id WHERE task_id = w.task_id
        ORDER BY r.started_at DESC, program_id DESC LIMIT 1) AS count,
       t.code_hash, t.run_id AS run, s.target, s.evidence, s.device, s.driver, s.llvm, s.ptxas,
       s.lowering_version, s.threads, s.cache, s.timer,
       f.low_us AS best_low_us, f.high_us AS best_high_us,
       d.low_us AS default_low_us, d.high_us AS default_high_us,
       coalesce(json_array_length(f.samples_us), 0) AS rounds, w.ties,
       coalesce(f.sm_mhz, t.sm_mhz) AS sm_mhz, coalesce(f.memory_mhz, t.memory_mhz) AS memory_mhz,
       coalesce(f.throttle, t.throttle) AS throttle, t.ended_at AS found_at, k.kind
FROM winners w JOIN tasks k ON k.id = w.task_id JOIN setups s ON s.id = w.setup_id
JOIN trials t ON t.id = w.trial_id
LEFT JOIN finals f ON f.id = w.final_id LEFT JOIN finals d ON d.id = w.default_final_id;

DROP VIEW v_programs;
CREATE VIEW v_programs AS
SELECT p.run_id AS run, p.path, p.function, k.key, k.summary, pt.count, p.args, p.file_hash, k.kind
FROM programs p JOIN program_tasks pt ON pt.program_id = p.id JOIN tasks k ON k.id = pt.task_id;
)sql";

/// Long input files are stored in pieces, or not at all: see db/StoredFiles.h. A run's parents and
/// their ancestors are the runs that its file had when it began, which after a merge the ids do not
/// tell. Each stored run is taken to have known all that began before it.
static constexpr const char *version4 = R"sql(
CREATE TABLE file_pieces (
  hash TEXT NOT NULL,
  start INTEGER NOT NULL,
  piece TEXT NOT NULL,
  PRIMARY KEY (hash, start)
) WITHOUT ROWID;

CREATE TABLE omitted_files (hash TEXT NOT NULL PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE run_parents (
  run_id INTEGER NOT NULL REFERENCES runs,
  parent_id INTEGER NOT NULL REFERENCES runs,
  PRIMARY KEY (run_id, parent_id)
) WITHOUT ROWID;
INSERT INTO run_parents
SELECT * FROM (SELECT id, lag(id) OVER (ORDER BY started_at, uid) AS parent FROM runs)
WHERE parent NOT NULL;
)sql";

/// A program may be lowered by a recipe, and is then one task. Tasks and programs have a time as
/// written. A call that is one launch takes the time of its `lone_task_id`.
static constexpr const char *version5 = R"sql(
CREATE TABLE recipes (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  text BLOB NOT NULL
);

-- Texts that differ only in their comments give one task, which has the latest.
ALTER TABLE tasks ADD COLUMN recipe_id INTEGER REFERENCES recipes;
ALTER TABLE programs ADD COLUMN recipe_id INTEGER REFERENCES recipes;
ALTER TABLE programs ADD COLUMN recipe TEXT;
ALTER TABLE programs ADD COLUMN lone_task_id INTEGER REFERENCES tasks;
UPDATE programs SET lone_task_id = lone.task_id
FROM (SELECT program_id, task_id FROM program_tasks GROUP BY program_id
      HAVING count(*) = 1 AND sum(count) = 1) lone
WHERE lone.program_id = programs.id;

ALTER TABLE assemblies ADD COLUMN as_written_us REAL;

-- A row with no time says that `allowed_s` was too little.
CREATE TABLE plain_timings (
  task_id INTEGER NOT NULL REFERENCES tasks,
  setup_id INTEGER NOT NULL REFERENCES setups,
  run_id INTEGER NOT NULL REFERENCES runs,
  time_us REAL,
  allowed_s REAL NOT NULL,
  PRIMARY KEY (task_id, setup_id, run_id)
) WITHOUT ROWID;

DROP VIEW v_tasks;
CREATE VIEW v_tasks AS
SELECT key, summary, kind, form, element, shape, inner_shape, precision, flops, bytes,
       CASE WHEN k.recipe_id NOT NULL THEN
         (SELECT p.recipe FROM program_tasks JOIN programs p ON p.id = program_id
          JOIN runs r ON r.id = p.run_id WHERE task_id = k.id
          ORDER BY r.started_at DESC, program_id DESC LIMIT 1) END AS recipe
FROM tasks k;

DROP VIEW v_best;
CREATE VIEW v_best AS
SELECT k.key, k.summary, k.precision, t.config, w.best_us, w.default_us,
       w.default_us / w.best_us AS speedup, w.confirmed,
       (SELECT configs FROM tallies WHERE task_id = w.task_id AND setup_id = w.setup_id) AS trials,
       (SELECT count FROM program_tasks JOIN programs p ON p.id = program_id
        JOIN runs r ON r.id = p.run_id WHERE task_id = w.task_id
        ORDER BY r.started_at DESC, program_id DESC LIMIT 1) AS count,
       t.code_hash, t.run_id AS run, s.target, s.evidence, s.device, s.driver, s.llvm, s.ptxas,
       s.lowering_version, s.threads, s.cache, s.timer,
       f.low_us AS best_low_us, f.high_us AS best_high_us,
       d.low_us AS default_low_us, d.high_us AS default_high_us,
       coalesce(json_array_length(f.samples_us), 0) AS rounds, w.ties,
       coalesce(f.sm_mhz, t.sm_mhz) AS sm_mhz, coalesce(f.memory_mhz, t.memory_mhz) AS memory_mhz,
       coalesce(f.throttle, t.throttle) AS throttle, t.ended_at AS found_at, k.kind,
       (SELECT recipe FROM v_tasks WHERE key = k.key) AS recipe,
       (SELECT a.time_us FROM plain_timings a JOIN runs r ON r.id = a.run_id
        WHERE a.task_id = w.task_id AND a.setup_id = w.setup_id AND a.time_us NOT NULL
        ORDER BY r.started_at DESC, r.uid LIMIT 1) AS as_written_us
FROM winners w JOIN tasks k ON k.id = w.task_id JOIN setups s ON s.id = w.setup_id
JOIN trials t ON t.id = w.trial_id
LEFT JOIN finals f ON f.id = w.final_id LEFT JOIN finals d ON d.id = w.default_final_id;

DROP VIEW v_trials;
CREATE VIEW v_trials AS
SELECT t.run_id AS run, t.position, k.key, k.summary, t.config, t.is_default, t.status, t.reason,
       t.time_us, t.spread, t.samples_us, t.code_hash, t.same_as, t.registers, t.spill_bytes,
       t.shared_bytes, t.occupancy, t.compile_s, t.measure_s, t.ended_at, s.target, s.evidence,
       s.device, s.driver, s.llvm, s.ptxas, s.lowering_version, s.threads, s.cache, s.timer,
       t.drift, t.sm_mhz, t.memory_mhz, t.throttle,
       'lowtune reproduce ' || t.run_id || ' --trial ' || t.position AS repeat_command,
       (SELECT recipe FROM v_tasks WHERE key = k.key) AS recipe
FROM trials t JOIN tasks k ON k.id = t.task_id JOIN setups s ON s.id = t.setup_id;

DROP VIEW v_finals;
CREATE VIEW v_finals AS
SELECT f.run_id AS run, k.key, k.summary, t.config, t.is_default, f.time_us, f.low_us, f.high_us,
       f.samples_us, f.tied, f.sm_mhz, f.memory_mhz, f.throttle, s.target, s.evidence, s.device,
       s.driver, s.llvm, s.ptxas, s.lowering_version, s.threads, s.cache, s.timer,
       (SELECT recipe FROM v_tasks WHERE key = k.key) AS recipe
FROM finals f JOIN trials t ON t.id = f.trial_id JOIN tasks k ON k.id = t.task_id
JOIN setups s ON s.id = t.setup_id;

DROP VIEW v_counters;
CREATE VIEW v_counters AS
SELECT c.run_id AS run, k.key, k.summary, t.config, t.is_default, c.occupancy AS achieved_occupancy,
       c.dram_bytes, c.l2_bytes, c.tensor_use, s.target, s.evidence, s.device, s.driver, s.llvm,
       s.ptxas, s.lowering_version, s.threads, s.cache, s.timer,
       (SELECT recipe FROM v_tasks WHERE key = k.key) AS recipe
FROM counters c JOIN trials t ON t.id = c.trial_id JOIN tasks k ON k.id = t.task_id
JOIN setups s ON s.id = t.setup_id;

DROP VIEW v_programs;
CREATE VIEW v_programs AS
SELECT p.run_id AS run, p.path, p.function, k.key, k.summary, pt.count, p.args, p.file_hash, k.kind,
       p.recipe, (SELECT CAST(text AS TEXT) FROM recipes WHERE id = p.recipe_id) AS recipe_text
FROM programs p JOIN program_tasks pt ON pt.program_id = p.id JOIN tasks k ON k.id = pt.task_id;

DROP VIEW v_assemblies;
CREATE VIEW v_assemblies AS
SELECT p.run_id AS run, p.path, p.function, a.key AS assembly, a.status AS check_status,
       a.reference, a.verdict, a.rounds, a.tuned_us, a.tuned_low_us, a.tuned_high_us,
       a.all_default_us, a.all_default_low_us, a.all_default_high_us,
       a.all_default_us / a.tuned_us AS speedup, s.target, s.evidence, s.device, s.driver, s.llvm,
       s.ptxas, s.lowering_version, s.threads, s.cache, s.timer, p.args, r.started_at,
       CASE WHEN a.verdict IS NOT NULL THEN coalesce(a.program_timer, s.timer) END AS program_timer,
       p.recipe, a.as_written_us
FROM assemblies a JOIN programs p ON p.id = a.program_id JOIN runs r ON r.id = p.run_id
JOIN setups s ON s.id = r.setup_id;
)sql";

/// A program may have a profile of one call. The roofs are null where they were not measured.
static constexpr const char *version6 = R"sql(
CREATE TABLE profiles (
  program_id INTEGER PRIMARY KEY REFERENCES programs,
  taken_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  call_us REAL NOT NULL,
  calls INTEGER NOT NULL,
  f32_flops_per_s REAL,
  f64_flops_per_s REAL,
  working_sets TEXT,
  bandwidths TEXT
);

CREATE TABLE profile_entries (
  program_id INTEGER NOT NULL REFERENCES profiles,
  position INTEGER NOT NULL,
  task_id INTEGER NOT NULL REFERENCES tasks,
  location TEXT,
  layer TEXT,
  launches INTEGER NOT NULL,
  time_us REAL NOT NULL,
  flops REAL,
  bytes REAL,
  roof_us REAL,
  roof TEXT CHECK (roof IN ('arithmetic', 'bandwidth')),
  PRIMARY KEY (program_id, position)
) WITHOUT ROWID;

CREATE VIEW v_profiles AS
SELECT p.run_id AS run, p.path, p.function, p.args, p.recipe, f.taken_at, f.call_us, e.position,
       k.key, k.summary, k.kind, e.location, e.layer, e.launches, e.time_us, e.flops, e.bytes,
       e.roof_us, e.roof, s.target, s.evidence, s.device, s.driver, s.llvm, s.ptxas,
       s.lowering_version, s.threads, s.cache, s.timer
FROM profile_entries e JOIN profiles f USING (program_id) JOIN tasks k ON k.id = e.task_id
JOIN programs p ON p.id = e.program_id JOIN runs r ON r.id = p.run_id
JOIN setups s ON s.id = r.setup_id;
)sql";

/// A program is partitioned under some alternatives, which contests choose: see db/Partitions.h.
/// Both new columns are null for a recipe, and for a program from before there were alternatives.
static constexpr const char *version7 = R"sql(
ALTER TABLE programs ADD COLUMN alternatives TEXT;
ALTER TABLE programs ADD COLUMN program_key TEXT;
CREATE INDEX programs_by_key ON programs (program_key);

-- With a trial, which is the challenger, it is a close call between two finalists of one task.
CREATE TABLE contests (
  program_id INTEGER NOT NULL REFERENCES programs,
  position INTEGER NOT NULL,
  trial_id INTEGER REFERENCES trials,
  incumbent TEXT NOT NULL,
  challenger TEXT NOT NULL,
  outcome TEXT NOT NULL CHECK (outcome IN ('faster', 'tie', 'slower', 'failed')),
  reason TEXT,
  rounds INTEGER NOT NULL,
  incumbent_us REAL,
  incumbent_low_us REAL,
  incumbent_high_us REAL,
  challenger_us REAL,
  challenger_low_us REAL,
  challenger_high_us REAL,
  winners TEXT NOT NULL,
  is_loser_tuned INTEGER NOT NULL,
  code_hash TEXT,
  PRIMARY KEY (program_id, position)
) WITHOUT ROWID;
CREATE INDEX contests_by_trial ON contests (trial_id);

CREATE VIEW v_alternatives AS
SELECT p.run_id AS run, p.path, p.function, p.args, p.program_key, p.alternatives, r.started_at,
       s.target, s.evidence, s.device, s.driver, s.llvm, s.ptxas, s.lowering_version, s.threads,
       s.cache, s.timer
FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
WHERE p.alternatives != '';

CREATE VIEW v_contests AS
SELECT p.run_id AS run, p.path, p.function, p.args, p.program_key, c.position, k.key, c.incumbent,
       c.challenger, c.outcome, c.reason, c.rounds, c.incumbent_us, c.incumbent_low_us,
       c.incumbent_high_us, c.challenger_us, c.challenger_low_us, c.challenger_high_us,
       r.started_at, s.target, s.evidence, s.device, s.driver, s.llvm, s.ptxas, s.lowering_version,
       s.threads, s.cache, s.timer
FROM contests c JOIN programs p ON p.id = c.program_id JOIN runs r ON r.id = p.run_id
JOIN setups s ON s.id = r.setup_id
LEFT JOIN trials t ON t.id = c.trial_id LEFT JOIN tasks k ON k.id = t.task_id;
)sql";

Migrations migrations() {
  static constexpr std::array steps{version1, version2, version3, version4,
                                    version5, version6, version7};
  return steps;
}

} // namespace lowtune
