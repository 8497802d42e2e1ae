// Checks configs that the stock recipe calls legal, on each of its four routes, on the CPU or in
// the emulator. An input is a file, or a range of the hunt's seeds such as 0..9. A generated
// program at fault is left in the current folder.
#include "core/recipe/RecipeCompiler.h"
#include "tests/hunt/Generators.h"
#include "tests/hunt/Judge.h"

#include <fstream>
#include <iostream>
#include <regex>
#include <set>
#include <sys/wait.h>
#include <unistd.h>

using namespace lowtune;

namespace {

struct Options {
  RecipeFile recipe;
  Target target;
  std::size_t variants = 0; ///< For each route.
  std::uint64_t seed = 0;
};

/// Up to `count` legal configs that start with these choices. Many of their knobs keep the first
/// value, so that one pass does not hide what another gets wrong.
std::set<std::string> drawConfigs(const Space &space, const Config &route, std::size_t count,
                                  std::mt19937_64 &random) {
  constexpr int attempts = 4000;
  std::set<std::string> configs;
  for (int attempt = 0; attempt < attempts && configs.size() < count; ++attempt) {
    Config config = route;
    for (std::size_t k = route.choices.size(); k < space.knobs().size(); ++k)
      config.choices.push_back(
          random() % 3 == 0 ? 0 : static_cast<int>(random() % space.knobs()[k].values.size()));
    config = space.canonical(config);
    if (!space.whyIllegal(config))
      configs.insert(space.print(config));
  }
  return configs;
}

/// In a process of its own, since a pass may crash. Prints the fault.
bool passes(const std::function<std::optional<std::string>()> &check) {
  constexpr unsigned seconds = 120;
  if (fork() == 0) {
    alarm(seconds);
    std::optional<std::string> fault;
    try {
      fault = check();
    } catch (const std::exception &error) {
      fault = error.what();
    }
    if (fault)
      std::cout << fault->substr(0, fault->find(stockCommandsHeading)) << '\n';
    _exit(fault ? 1 : 0);
  }
  int status = 1;
  wait(&status);
  if (WIFSIGNALED(status))
    std::cout << "died of signal " << WTERMSIG(status) << '\n';
  return status == 0;
}

struct Tally {
  int variants = 0, faults = 0;
};

void hunt(const std::string &path, const GeneratedProgram &traits, const Options &options,
          Tally &tally) {
  const Target &target = options.target;
  const Program plain = loadFile(path, traits.precision);
  if (lacksLibdevice(plain, target))
    return;
  const Program program = loadProgram({.path = path}, traits.precision, options.recipe);
  const Space space = spaceOf(program.tasks.front(), target);
  Judge judge(plain, traits.isExact, options.seed);
  std::mt19937_64 random(options.seed + std::filesystem::file_size(path));
  for (const int route : {0, 1, 2, 3})
    for (const std::string &config :
         drawConfigs(space, {{route / 2, route % 2}}, options.variants, random)) {
      ++tally.variants;
      if (passes([&] { return judge.findFault(build(program, target, {config})); }))
        continue;
      ++tally.faults;
      std::cout << "  in " << path << " with " << config << '\n';
    }
}

/// MLIR leaves long shifts and the sign of maxnumf's zero open, and the reference does not.
std::string withDefinedOps(std::string text) {
  text = std::regex_replace(text, std::regex("arith.sh(li|rsi|rui)"), "arith.subi");
  return std::regex_replace(text, std::regex("arith.(max|min)numf"), "arith.$1imumf");
}

void huntSeed(std::uint64_t seed, const Options &options, Tally &tally) {
  const GeneratedProgram generated =
      seed % 3 == 2 ? generateKernelProgram(seed) : generateLoopProgram(seed);
  const std::string path = concat("hunt-", seed, ".mlir");
  std::ofstream(path) << withDefinedOps(generated.text);
  const int before = tally.faults;
  hunt(path, generated, options, tally);
  if (tally.faults == before)
    std::filesystem::remove(path);
}

} // namespace

int main(int argc, char **argv) try {
  if (argc < 6)
    throw InputError("usage: hunt_stock RECIPE TARGET VARIANTS SEED INPUT...");
  std::cout << std::unitbuf;
  const Options options{readRecipe(argv[1], {}), parseTarget(argv[2], 2), std::stoull(argv[3]),
                        std::stoull(argv[4])};
  Tally tally;
  for (const std::string &input : std::vector<std::string>(argv + 5, argv + argc)) {
    if (input.ends_with(".mlir")) {
      hunt(input, {}, options, tally);
      continue;
    }
    const std::uint64_t last = std::stoull(input.substr(input.rfind('.') + 1));
    for (std::uint64_t seed = std::stoull(input); seed <= last; ++seed)
      huntSeed(seed, options, tally);
  }
  std::cout << tally.faults << " of " << tally.variants << " variants were at fault\n";
  return tally.faults == 0 && tally.variants > 0 ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}
