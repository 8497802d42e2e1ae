// Times configs of a one-task program on the CPU, in turns, so that a slow spell falls on all of
// them alike. Prints the median microseconds of each, a line for each config.
#include "core/Compiler.h"
#include "core/Error.h"
#include "core/Identity.h"
#include "measure/Check.h"
#include "measure/CpuRunner.h"
#include "measure/Statistics.h"

#include <algorithm>
#include <iostream>
#include <map>

using namespace lowtune;

int main(int argc, char **argv) try {
  if (argc < 5)
    throw InputError("usage: search_retime FILE THREADS ROUNDS CONFIG...");
  const Program program = loadProgram({.path = argv[1]}, Precision::Default);
  if (program.tasks.size() != 1)
    throw InputError(concat(argv[1], " has ", program.tasks.size(), " tasks, and must have one"));
  const Task &task = program.tasks.front();
  const Target target = hostTarget(std::stoi(argv[2]));
  const int rounds = std::max(std::stoi(argv[3]), 1);

  std::map<std::string, Artifact> artifacts;
  std::vector<std::string> hashes, order;
  for (int i = 4; i < argc; ++i) {
    Artifact artifact = compileTask(task, target, argv[i]);
    hashes.push_back(codeHash(artifact));
    if (artifacts.try_emplace(hashes.back(), std::move(artifact)).second)
      order.push_back(hashes.back());
  }

  const HostBuffers data = drawTestData(task.buffers, {});
  const std::unique_ptr<Runner> runner = makeCpuRunner();
  std::map<std::string, std::vector<double>> medians;
  for (int round = 0; round < rounds; ++round) {
    for (const std::string &hash : order)
      medians[hash].push_back(median(runner->time(artifacts.at(hash), data, {}).samples));
    std::ranges::rotate(order, order.begin() + 1);
  }
  for (const std::string &hash : hashes)
    std::cout << median(medians[hash]) << '\n';
  return 0;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
