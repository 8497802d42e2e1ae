// Times configs of a one-task program on the CPU, in turns, so that a slow spell falls on all of
// them alike. Prints a line for each: its microseconds in all turns, and in the tenth of them in
// which the machine was fastest. On a shared host, configs can tie in one and not in the other.
#include "core/Compiler.h"
#include "core/Error.h"
#include "measure/Check.h"
#include "measure/Statistics.h"
#include "measure/Turns.h"

#include <algorithm>
#include <iostream>
#include <numeric>

using namespace lowtune;

/// A sample of each config.
using Turn = std::vector<double>;

static double microsOf(std::size_t config, std::span<const Turn> turns) {
  std::vector<double> samples;
  for (const Turn &turn : turns)
    samples.push_back(turn[config]);
  return interquartileMean(std::move(samples));
}

int main(int argc, char **argv) try {
  if (argc < 5)
    throw InputError("usage: search_retime FILE THREADS ROUNDS CONFIG...");
  const Program program = loadProgram({.path = argv[1]}, Precision::Default);
  if (program.tasks.size() != 1)
    throw InputError(concat(argv[1], " has ", program.tasks.size(), " tasks, and must have one"));
  const Task &task = program.tasks.front();
  const Target target = hostTarget(std::stoi(argv[2]));
  const int rounds = std::max(std::stoi(argv[3]), 1);

  std::vector<Artifact> variants;
  for (int i = 4; i < argc; ++i)
    variants.push_back(compileTask(task, target, argv[i]));

  const HostBuffers data = drawTestData(task.buffers, {});
  std::vector<Turn> turns;
  const TurnsPolicy policy{{.seconds = 0.02 * static_cast<double>(variants.size())}};
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Timing> timings = timeOnCpu(variants, data, policy);
    for (std::size_t sample = 0; sample < timings.front().samples.size(); ++sample) {
      Turn &turn = turns.emplace_back(variants.size());
      for (std::size_t i = 0; i < variants.size(); ++i)
        turn[(i + round) % variants.size()] = timings[i].samples[sample];
    }
    std::ranges::rotate(variants, variants.begin() + 1);
  }
  std::ranges::sort(turns, {},
                    [](const Turn &turn) { return std::reduce(turn.begin(), turn.end()); });
  for (std::size_t i = 0; i < variants.size(); ++i)
    std::cout << microsOf(i, turns) << ' '
              << microsOf(i, std::span(turns).first(turns.size() / 10 + 1)) << '\n';
  return 0;
} catch (const std::exception &error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
