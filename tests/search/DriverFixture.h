// Runs the driver on made-up spaces and times, and by a made-up clock.
#pragma once

#include "search/Driver.h"
#include "tests/ScratchFolder.h"
#include "tests/search/Spaces.h"

#include <algorithm>
#include <gmock/gmock.h>

namespace lowtune {

/// A variant's code is its config, unless `codeOf` says otherwise.
struct DummyEvaluator : Evaluator {
  explicit DummyEvaluator(double &now) : now(now) {}

  int batchSize() const override { return 3; }
  bool overlaps() const override { return overlapping; }
  void startBuilding(const std::vector<std::string> &configs) override {
    building = configs;
    knownSchedules.reset();
  }
  void startBuildingNew(const std::vector<std::string> &configs,
                        const ScheduleHashes &known) override {
    startBuilding(configs);
    if (scheduleOf)
      knownSchedules.emplace(known.begin(), known.end());
  }

  std::vector<Build> finishBuilding() override {
    std::vector<Build> builds;
    for (const std::string &config : std::exchange(building, {})) {
      Build &build = builds.emplace_back();
      build.scheduleHash = knownSchedules ? scheduleOf(config) : "";
      if (knownSchedules && !knownSchedules->insert(build.scheduleHash).second)
        continue;
      build.artifact = Artifact{.modules = {{.ptx = codeOf(config)}}};
      build.seconds = 0.25;
      now += 0.25;
      ++compiles;
    }
    return builds;
  }

  void prepare() override {
    if (!hasReference)
      throw ReferenceFailure("no reference");
  }

  void checkOnHarshData(const Artifact &artifact, int) override {
    checkedHarshly.push_back(artifact.modules[0].ptx);
    if (failsOnHarshData(artifact.modules[0].ptx))
      throw VariantFailure(FailureKind::WrongResult, "a NaN");
  }
  std::function<bool(const std::string &)> failsOnHarshData = [](const auto &) { return false; };
  std::vector<std::string> checkedHarshly;

  void check(const Artifact &artifact) override {
    checked.insert(artifact.modules[0].ptx);
    now += 0.01;
  }

  Timing time(const Artifact &artifact, const TimingPolicy &policy) override {
    const std::string &code = artifact.modules[0].ptx;
    EXPECT_TRUE(checked.contains(code));
    EXPECT_TRUE(overlapping || building.empty());
    now += policy.seconds + 0.005;
    return {{timeOf(code, timings[code]++)}};
  }

  std::vector<Timing> timeInTurns(std::span<const Artifact *const> variants,
                                  const TurnsPolicy &policy) override {
    constexpr int turns = 16;
    std::vector<Timing> found(takesTurns ? variants.size() : 0);
    for (int turn = 0; takesTurns && turn < turns; ++turn) {
      for (std::size_t i = 0; i < variants.size(); ++i) {
        const std::string &code = variants[i]->modules[0].ptx;
        found[i].samples.push_back(timeOf(code, timings[code]++));
      }
      now += policy.timing.seconds / turns;
    }
    return found;
  }

  double &now;
  /// Without it, no duplicate is found before it is compiled.
  std::function<std::string(const std::string &)> scheduleOf;
  std::optional<std::set<std::string>> knownSchedules;
  bool takesTurns = false, overlapping = false, hasReference = true;
  int compiles = 0;
  std::function<std::string(const std::string &)> codeOf = std::identity();
  std::function<double(const std::string &, int earlierTimings)> timeOf =
      [](const std::string &code, int) { return code == fastest ? 5 : 10; };
  static constexpr const char *fastest = "route=tiled,tile=1,unroll=2";
  std::vector<std::string> building;
  std::set<std::string> checked;
  std::map<std::string, int> timings;
};

class DriverTest : public testing::Test {
protected:
  /// Gives the new trials.
  std::vector<Trial> tune(SearchSettings settings, double keptBack = 0) {
    settings.strategy = strategy;
    now = 0;
    order.clear();
    run = database.beginRun(setup, "{}");
    database.addProgram(run, "", program);
    std::vector<Trial> added;
    Driver driver({database, run, settings, [&] { return now; },
                   [&](const Task &task, const Trial &trial, const TaskProgress &) {
                     added.push_back(trial);
                     order.push_back(task.key);
                   },
                   explores});
    const TaskSearch &first = driver.add(program.tasks[0], space, evaluators[0]);
    for (std::size_t t = 1; t < program.tasks.size(); ++t)
      driver.add(program.tasks[t], space, evaluators[t]);
    driver.tune(keptBack);
    retracted = first.retracted;
    return added;
  }
  Winner winner(const std::string &key = "k") const { return database.winner(run, key).value(); }

  DummyEvaluator &addTask(const std::string &key, std::int64_t count, double micros) {
    program.tasks.push_back({.key = key, .count = count});
    DummyEvaluator &added = evaluators.emplace_back(now);
    added.timeOf = [micros](const std::string &, int) { return micros; };
    return added;
  }
  std::int64_t trialsOf(const std::string &key) const { return std::ranges::count(order, key); }

  std::vector<Trial> retracted; ///< In the first task, by the last tuning.
  ScratchFolder folder;
  Database database{folder / "t.db", Database::Access::Write};
  lowtune::Setup setup{.target = "cpu"};
  lowtune::Run run;
  std::string strategy = "random";
  bool explores = true;
  Space space = smallSpace();
  Program program{.tasks = {{.key = "k", .count = 1}}};
  double now = 0;
  std::deque<DummyEvaluator> evaluators{DummyEvaluator(now)};
  DummyEvaluator &evaluator = evaluators.front();
  std::vector<std::string> order;
  const std::string defaultLine = "route=plain,unroll=1";
};

inline std::ptrdiff_t twinsIn(const std::vector<Trial> &trials) {
  return std::ranges::count_if(trials, [](const Trial &t) { return !t.sameAs.empty(); });
}

} // namespace lowtune
