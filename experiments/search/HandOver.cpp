// Measures what the runtime adds to a kernel that threads share: its time over that of one share
// alone. Each share is the same chain of multiplications, which touches no memory.
#include "measure/Statistics.h"
#include "runtime/Team.h"

#include <array>
#include <chrono>
#include <iostream>

using namespace lowtune;

static void multiply(void *const *, const std::int64_t *counters, std::int64_t) {
  std::uint64_t value = 1;
  for (std::int64_t i = 0, steps = counters[0]; i < steps; ++i) {
    value *= value + 3;
    asm volatile("" : "+r"(value));
  }
}

template <typename Launch>
static double nanosOf(const Launch &launch, std::int64_t steps) {
  constexpr int launches = 50;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < launches; ++i) {
    // Written anew for each launch, as the walk of a plan does.
    std::array counters{steps};
    asm volatile("" : : "r"(counters.data()) : "memory");
    launch(counters.data());
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
             .count() /
         launches;
}

int main(int argc, char **argv) try {
  constexpr int rounds = 101;
  const int threads = argc > 1 ? std::stoi(argv[1]) : 2;
  LowtuneTeam team{};
  lowtuneFitTeam(&team, threads, 0);
  auto shared = [&](const std::int64_t *counters) {
    lowtuneRunShares(&team, {multiply, team.members}, nullptr, counters);
  };
  auto alone = [](const std::int64_t *counters) { multiply(nullptr, counters, 0); };
  std::cout << "| a share, ns | added by " << team.members << " threads, ns |\n| --: | --: |\n";
  for (const std::int64_t steps : {300, 1000, 10'000, 50'000}) {
    std::vector<double> own, added;
    for (int round = 0; round < rounds; ++round) {
      own.push_back(nanosOf(alone, steps));
      added.push_back(nanosOf(shared, steps) - own.back());
    }
    std::cout << "| " << static_cast<int>(median(own)) << " | " << static_cast<int>(median(added))
              << " |\n";
  }
  lowtuneEndTeam(&team);
  return 0;
} catch (const std::exception &error) {
  std::cerr << "usage: search_hand_over [THREADS]: " << error.what() << '\n';
  return 1;
}
