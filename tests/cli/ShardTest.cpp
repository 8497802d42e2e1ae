// Shards cover the tasks once, evenly, and whatever their order.
#include "api/Shard.h"
#include "api/Devices.h"
#include "core/Error.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace lowtune {
namespace {

TEST(Shards, AreEvenByCostAndBlindToOrder) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  std::vector<Program> programs(1);
  std::vector<Task> &tasks = programs[0].tasks;
  for (int i = 0; i < 60; ++i)
    tasks.push_back({.key = std::to_string(i), .operations = i % 4 ? 1e3 : 1e9 * (random() % 40)});
  programs.push_back(programs[0]);
  std::vector<Program> shuffled{programs[0]};
  std::ranges::shuffle(shuffled[0].tasks, random);

  std::multiset<std::string> all;
  std::vector<double> loads;
  for (int number = 1; number <= 4; ++number) {
    const std::set<std::string> keys = keysOf({number, 4}, programs);
    EXPECT_EQ(keys, keysOf({number, 4}, shuffled));
    all.insert(keys.begin(), keys.end());
    double &load = loads.emplace_back();
    for (const Task &task : programs[0].tasks)
      load += keys.contains(task.key) ? costOf(task) : 0;
  }
  EXPECT_EQ(all.size(), 60);
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 60);
  EXPECT_LT(std::ranges::max(loads), 1.05 * std::ranges::min(loads));
}

TEST(Devices, MustBeOfOneModel) {
  const GpuProbe probe{.cards = {{0, 90, "H100"}, {1, 80, "A100"}, {2, 90, "H100"}}};
  EXPECT_EQ(chooseCards(parseDevices("2, 0,2"), probe).size(), 2);
  EXPECT_EQ(chooseCards(std::nullopt, probe).size(), 1);
  for (const char *text : {"all", "0,1", "3", "", "0,", "-1", "gpu0"})
    EXPECT_THROW(chooseCards(parseDevices(text), probe), InputError) << text;
}

} // namespace
} // namespace lowtune
