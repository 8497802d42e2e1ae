#include "api/Partitions.h"

#include "api/Requests.h"
#include "api/Variants.h"
#include "core/AlternativeSpace.h"
#include "core/Repartition.h"
#include "db/Partitions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lowtune {
namespace {

struct Neighbour {
  std::size_t knob;
  Config config;
};

/// Every program has `as_written=yes`, and a survey of that would only cost a model time.
std::vector<Neighbour> neighboursOf(const Config &config) {
  std::vector<Neighbour> neighbours;
  for (const auto [k, knob] : llvm::enumerate(alternativeSpace().knobs()))
    for (int value = 0; value < std::ssize(knob.values); ++value)
      if (value != config.choices[k] && (knob.name != "as_written" || value == 0))
        neighbours.emplace_back(k, config).config.choices[k] = value;
  return neighbours;
}

std::string printOnly(const std::set<std::size_t> &knobs, const Config &config) {
  std::vector<std::string> settings;
  for (const std::size_t k : knobs) {
    const Knob &knob = alternativeSpace().knobs()[k];
    settings.push_back(knob.name + "=" + toString(knob.values[config.choices[k]]));
  }
  return llvm::join(settings, ",");
}

/// A line under which the compiler fails costs only that line, whose key is then empty.
std::vector<std::string> keysUnder(const std::vector<std::string> &lines, Frontend &frontend,
                                   const Program &program, Precision precision) try {
  return frontend.partitionKeys(program, precision, lines);
} catch (const std::runtime_error &failure) {
  if (lines.size() == 1) {
    noticeOnce(concat("@", program.signature.name, " has no tasks under ", lines.front(), ": ",
                      failure.what()));
    return {""};
  }
  std::vector<std::string> keys;
  for (const std::string &line : lines)
    llvm::append_range(keys, keysUnder({line}, frontend, program, precision));
  return keys;
}

Program under(const std::string &line, Frontend &frontend, Program program, Precision precision) {
  if (!areSameAlternatives(line, program.partition))
    return frontend.repartition(program, precision, line);
  program.partition = line;
  return program;
}

/// Whether some task takes what the database has, which is so unless all are told otherwise.
bool takesWinners(const VariantOptions &variants) {
  return !llvm::is_contained(variants.which, "default") &&
         !llvm::is_contained(variants.which, "random");
}

/// The default partition, and those that are one knob from it. Nothing where none fits.
std::optional<Program> findFitting(Frontend &frontend, const Program &misfit, Precision precision,
                                   const Target &target, const VariantOptions &variants) {
  Program usual = under("", frontend, misfit, precision);
  surveyPartitions(frontend, usual, precision);
  if (fitsProgram(variants, usual, target))
    return usual;
  for (const std::string &line : usual.otherPartitions)
    if (Program other = frontend.repartition(usual, precision, line);
        fitsProgram(variants, other, target))
      return other;
  return std::nullopt;
}

/// Before tasks could own loops, a program was stored under the key that it has without that.
std::optional<std::string> storedWithoutOwnLoops(Frontend &frontend, const Program &program,
                                                 Precision precision, const Database &database,
                                                 const std::function<Wanted()> &wanted) {
  const std::string none = "own_loops=none";
  auto mayOwnLoop = [](const std::vector<LoopVerdict> &loops) {
    return !loops.empty() && loops.front().kind == LoopVerdict::Kind::Sequential;
  };
  if (llvm::none_of(program.loops, mayOwnLoop))
    return std::nullopt;
  const std::string key = keysUnder({none}, frontend, program, precision).front();
  const std::vector<StoredPartition> stored =
      key == partitionKey(program) ? std::vector<StoredPartition>() : database.partitions(key);
  const std::optional<std::string> line =
      stored.empty() ? std::nullopt : selectPartition(wanted(), stored);
  if (!line || parseAlternatives(*line).ownLoops != Alternatives().ownLoops)
    return std::nullopt;
  return line->empty() ? none : concat(*line, ",", none);
}

} // namespace

std::string surveyPartitions(Frontend &frontend, Program &program, Precision precision) {
  const Space &space = alternativeSpace();
  const Config own = parseAlternativeConfig(program.partition), &usual = space.defaultConfig();
  const std::vector<Neighbour> neighbours = neighboursOf(own);
  std::vector<std::string> lines;
  lines.reserve(neighbours.size() + 1);
  for (const Neighbour &neighbour : neighbours)
    lines.push_back(space.print(neighbour.config));
  if (own != usual && !llvm::is_contained(lines, space.print(usual)))
    lines.push_back(space.print(usual));
  const std::vector<std::string> keys = keysUnder(lines, frontend, program, precision);

  const std::string ownKey = partitionKey(program);
  std::set<std::string> seen{"", ownKey};
  std::set<std::size_t> named;
  std::vector<Config> others;
  for (const auto [neighbour, line, key] : llvm::zip(neighbours, lines, keys)) {
    const std::size_t k = neighbour.knob;
    if (key == ownKey && neighbour.config.choices[k] == usual.choices[k]) {
      program.partition = line; // This knob is off its default to no effect.
      return surveyPartitions(frontend, program, precision);
    }
    const bool isNew = seen.insert(key).second;
    if (isNew)
      others.push_back(neighbour.config);
    if (isNew || own.choices[k] != usual.choices[k])
      named.insert(k);
  }
  program.partition = printOnly(named, own);
  program.otherPartitions.clear();
  for (const Config &other : others)
    program.otherPartitions.push_back(printOnly(named, other));
  return own == usual ? ownKey : keys[llvm::find(lines, space.print(usual)) - lines.begin()];
}

Program storedPartition(Frontend &frontend, Program program, Precision precision,
                        const Database &database, const std::function<Wanted()> &wanted,
                        AsWrittenChoice asWritten) {
  std::vector<StoredPartition> stored = database.partitions(partitionKey(program));
  if (llvm::all_of(stored, std::mem_fn(&StoredPartition::isFormer)))
    if (const auto line = storedWithoutOwnLoops(frontend, program, precision, database, wanted))
      return frontend.repartition(program, precision, *line);
  std::erase_if(stored, [&](const StoredPartition &p) {
    return asWritten == AsWrittenChoice::PassedOver && parseAlternatives(p.alternatives).asWritten;
  });
  if (llvm::all_of(stored, [](const StoredPartition &p) { return p.alternatives.empty(); }))
    return program;
  const Wanted here = wanted();
  if (const std::optional<std::string> line = selectPartition(here, stored))
    return under(*line, frontend, std::move(program), precision);

  auto untunedIn = [&](const Program &partition) {
    return llvm::count_if(partition.tasks, [&](const Task &task) {
      return !selectWinner(here, database.winners(task.key)).winner;
    });
  };
  const bool hasFormer = llvm::any_of(
      stored, [&](const StoredPartition &p) { return mismatches(here, p.setup).empty(); });
  if (const auto untuned = hasFormer ? untunedIn(program) : 0; untuned > 0)
    if (Program former = frontend.repartition(program, precision, formerAlternatives);
        untunedIn(former) < untuned)
      return former;
  return program;
}

Program applyPartition(Frontend &frontend, Program program, const Source &source,
                       Precision precision, const std::string &db, const Machine &machine,
                       const VariantOptions &variants) {
  if (hasRecipe(source) || !source.alternatives.empty())
    return program;
  if (takesWinners(variants))
    program = storedPartition(frontend, std::move(program), precision,
                              Database(db, Database::Access::Read),
                              [&] { return Circumstances(machine).wanted; });
  if (fitsProgram(variants, program, machine.target))
    return program;
  std::optional<Program> fitting =
      findFitting(frontend, program, precision, machine.target, variants);
  if (!fitting)
    return program; // chooseVariants says what is wrong.
  note(concat("--variant names tasks or knobs that the program has under ", fitting->partition,
              ", so it takes that"));
  return std::move(*fitting);
}

} // namespace lowtune
