// Hunts miscompiles and false alarms: checks variants of generated programs on mild and harsh data,
// on the CPU and in the emulator. A program at fault is left in the current folder. Its last line
// has the options that build the variant at fault, and `hunt FILE` checks it again, edited or not.
#include "core/codegen/Toolkit.h"
#include "tests/hunt/Checker.h"
#include "tests/hunt/Generators.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <regex>
#include <sys/wait.h>
#include <unistd.h>

using namespace lowtune;

namespace {

struct Kind {
  std::string_view name;
  GeneratedProgram (*generate)(std::uint64_t seed);
  int share = 0; ///< Of the seeds of a mixed hunt. A kind with none is a family for tensor cores.
};

constexpr auto kinds = std::to_array<Kind>({{"stencils", generateStencilProgram, 3},
                                            {"wavefronts", generateWavefrontProgram, 2},
                                            {"pivots", generatePivotProgram, 1},
                                            {"triangles", generateTriangularProgram, 3},
                                            {"nests", generateImperfectProgram, 2},
                                            {"reductions", generateReductionProgram, 3},
                                            {"scatters", generateScatterProgram, 2},
                                            {"disguised", generateDisguisedProgram, 2},
                                            {"loops", generateLoopProgram, 1},
                                            {"kernels", generateKernelProgram, 1},
                                            {"wgmma", generateProductProgram},
                                            {"mma", generateProductProgram}});

const Kind &kindNamed(const std::string &name) {
  std::string names;
  for (const Kind &kind : kinds) {
    if (kind.name == name)
      return kind;
    names += concat(" ", kind.name);
  }
  throw InputError(concat("there is no kind '", name, "'; use one of", names));
}

/// The first seeds go through the kinds once, so that a short hunt meets them all.
const Kind &kindOfSeed(std::uint64_t seed) {
  std::vector<const Kind *> turns;
  for (int round = 0; round < std::ranges::max(kinds, {}, &Kind::share).share; ++round)
    for (const Kind &kind : kinds)
      if (kind.share > round)
        turns.push_back(&kind);
  return *turns[seed % turns.size()];
}

/// The first line of a program's file says how it is checked.
std::string headerOf(const Kind &kind, std::uint64_t seed, const GeneratedProgram &program) {
  return concat("// ", kind.name, " ", seed, program.isExact ? " exact" : "", " --precision ",
                nameOf(program.precision), '\n');
}

Precision precisionNamed(const std::string &name) {
  using enum Precision;
  for (const Precision precision : {Strict, Default, Tf32, Relaxed})
    if (nameOf(precision) == name)
      return precision;
  throw InputError(concat("there is no precision '", name, "'"));
}

void check(const std::string &path) {
  std::string header;
  std::getline(std::ifstream(path), header);
  std::smatch parts;
  if (!std::regex_match(header, parts, std::regex(R"(// (\w+) (\d+)( exact)? --precision (\w+))")))
    throw InputError("the first line must be like '// loops 7 exact --precision strict'");
  std::ofstream log(path, std::ios::app);
  Checker checker(loadFile(path, precisionNamed(parts[4])), parts[3].matched, std::stoull(parts[2]),
                  log);
  if (kindNamed(parts[1]).share == 0)
    checker.checkFamily(parts[1]);
  else
    checker.checkVariants();
}

/// In a process of its own, since a variant may crash or hang. Prints the fault.
bool isRight(const std::string &path) {
  constexpr unsigned seconds = 120;
  if (fork() == 0) {
    alarm(seconds);
    try {
      check(path);
    } catch (const std::exception &error) {
      std::cout << path << ": " << error.what() << '\n';
      _exit(1);
    }
    _exit(0);
  }
  int status = 1;
  wait(&status);
  if (WIFSIGNALED(status))
    std::cout << path << ": died of signal " << WTERMSIG(status) << '\n';
  if (status == 0)
    return true;
  std::string last;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);)
    last = line;
  if (last.starts_with("// --"))
    std::cout << "  with " << last.substr(3) << '\n';
  return false;
}

bool isRight(const Kind &kind, std::uint64_t seed) {
  const GeneratedProgram program = kind.generate(seed);
  if (kind.name == "mma" && program.text.find("f8E") != std::string::npos) {
    std::cout << "seed " << seed << ": skipped, since mma has no 8-bit floats\n";
    return true;
  }
  const std::string path = concat("hunt-", kind.name, "-", seed, ".mlir");
  std::ofstream(path) << headerOf(kind, seed, program) << program.text;
  return isRight(path) && std::filesystem::remove(path);
}

} // namespace

int main(int argc, char **argv) try {
  std::cout << std::unitbuf;
  if (argc == 2 && std::filesystem::is_regular_file(argv[1]))
    return isRight(argv[1]) ? 0 : 1;
  if (argc != 3 && argc != 4)
    throw InputError("usage: hunt FIRST_SEED PROGRAMS [KIND], or hunt FILE");
  const std::uint64_t first = std::stoull(argv[1]), count = std::stoull(argv[2]);
  if (toolkit().libdevice.empty())
    std::cout << "libdevice was not found, so programs with ops of math run on the CPU alone\n";
  int faults = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed)
    faults += !isRight(argc == 4 ? kindNamed(argv[3]) : kindOfSeed(seed), seed);
  std::cout << faults << " of " << count << " programs were at fault\n";
  return faults == 0 ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}
