#include "api/Variants.h"

#include "api/Advice.h"
#include "api/Requests.h"
#include "api/Tryouts.h"
#include "core/Compiler.h"
#include "core/Identity.h"
#include "lowtune/Text.h"
#include "search/Relatives.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace lowtune {
namespace {

using llvm::StringRef;

/// As Space::parse, but a knob that the config gives no effect is an InputError that says why.
Config parseWithoutIdleKnobs(const Space &space, const std::string &line) {
  Config config = space.parse(line);
  for (const StringRef setting : llvm::split(line, ',')) {
    const std::string name = setting.split('=').first.trim().str();
    if (const auto knob = space.find(name))
      if (const auto why = space.whyIdle(*knob, config))
        throw InputError(concat(name, " ", *why, "; change that, or leave it out"));
  }
  return config;
}

/// Unless it names another. Space::parse would take the family of the knobs that it names.
std::string inDefaultFamily(const Space &space, const std::string &line) {
  const std::optional<std::size_t> knob = space.find("schedule");
  if (!knob)
    return line;
  const KnobValue &family = space.knobs()[*knob].values[space.defaultConfig().choices[*knob]];
  return concat("schedule=", toString(family), ",", line);
}

/// What --variant says about each task: a keyword, a config, or nothing.
class Selectors {
public:
  Selectors(const Program &program, const std::vector<Space> &spaces)
      : program(program), spaces(spaces), ofTask(spaces.size()) {}

  /// One for a named task beats a bare config, which beats a bare keyword.
  void add(const std::vector<std::string> &variants) {
    for (StringRef variant : variants)
      if (isKeyword(variant.trim()))
        std::ranges::fill(ofTask, variant.trim().str());
    for (StringRef variant : variants)
      if (!isKeyword(variant.trim()) && !variant.contains(':'))
        addBare(variant.str());
    for (StringRef variant : variants)
      if (variant.contains(':'))
        ofTask[taskNamed(variant.split(':').first.trim())] = variant.split(':').second.trim().str();
  }

  std::string of(std::size_t task) const { return ofTask[task].value_or("best"); }

private:
  static bool isKeyword(StringRef text) {
    return text == "best" || text == "nearest" || text == "default" || text == "random";
  }

  void addBare(const std::string &config) {
    if (!StringRef(config).contains('='))
      throw InputError(concat("--variant takes best, nearest, default, random or a config such as "
                              "knob=value,knob=value, not '",
                              config, "'; `lowtune space` lists the knobs"));
    std::size_t misfits = 0;
    std::string why;
    // Tasks leave their default family only if the config fits none as it is.
    for (const bool changesFamily : {false, true}) {
      misfits = 0;
      for (std::size_t t = 0; t < spaces.size(); ++t) {
        try {
          parseWithoutIdleKnobs(spaces[t],
                                changesFamily ? config : inDefaultFamily(spaces[t], config));
          ofTask[t] = config;
        } catch (const InputError &error) {
          ++misfits;
          why = concat("task ", shortKey(program.tasks[t].key), ": ", error.what());
        }
      }
      if (misfits < spaces.size())
        break;
    }
    if (misfits > 0 && misfits == spaces.size())
      throw InputError("--variant fits no task; " + why);
    if (misfits > 0)
      note(concat("the config does not fit ", misfits, " of ", spaces.size(), " tasks; ", why));
  }

  std::size_t taskNamed(StringRef prefix) const {
    auto matches = [&](const Task &task) { return StringRef(task.key).starts_with(prefix); };
    const auto count = llvm::count_if(program.tasks, matches);
    if (count != 1)
      throw InputError(concat("--variant names the task '", prefix.str(), "', but ", count,
                              " keys start with that; `lowtune space` lists them"));
    return llvm::find_if(program.tasks, matches) - program.tasks.begin();
  }

  const Program &program;
  const std::vector<Space> &spaces;
  std::vector<std::optional<std::string>> ofTask;
};

std::string resolve(const std::string &selector, const Task &task, const Space &space,
                    std::uint64_t seed) {
  if (selector == "best" || selector == "nearest" || selector == "default")
    return space.print(space.defaultConfig());
  if (selector == "random") {
    std::mt19937_64 random(seed ^ llvm::xxh3_64bits(task.key));
    return space.print(space.sample(random));
  }
  const Config config = parseWithoutIdleKnobs(space, selector);
  if (const auto why = space.whyIllegal(config))
    throw InputError(concat("the config is illegal for task ", shortKey(task.key), ": ", *why));
  return space.print(config);
}

/// A recipe's default may well be wrong, and tuning may have found that out.
void refuseFailedDefault(const Database &database, const Setup &setup, const Task &task,
                         const std::string &config) {
  for (const Trial &trial : database.trials({.setup = setup}, task.key))
    if (trial.config == config && trial.failure)
      throw std::runtime_error(
          concat(nameOf(task), " has no winner, and its default config has failed with ",
                 nameOf(*trial.failure), ": ", StringRef(trial.reason).split('\n').first.str(),
                 "\nGive --variant default to take it all the same"));
}

/// For the tasks at these positions, which have their default configs. Gives how many keep those.
std::size_t takeNearest(const Database &database, const Setup &setup, const Program &program,
                        const std::vector<Space> &spaces, std::span<const std::size_t> positions,
                        std::vector<Choice> &choices, Tryouts &tryouts) {
  std::size_t taken = 0;
  for (const std::size_t t : positions) {
    const std::string usual = choices[t].config;
    const std::optional<Offer> offer =
        offerNearest(database, setup, outlineOf(program, t), spaces[t]);
    if (!offer || offer->config == usual)
      continue;
    if (std::optional<Choice> checked = tryouts.check(program.tasks[t], offer->config, usual)) {
      choices[t] = std::move(*checked);
      choices[t].isFree = true;
      taken += choices[t].config != usual;
    }
  }
  if (taken > 0)
    note(concat(taken, " of ", program.tasks.size(),
                " tasks have no winner, and take that of the nearest task, which passed the checks "
                "and beat their default config"));
  return positions.size() - taken;
}

} // namespace

std::vector<std::string> configsOf(const std::vector<Choice> &choices) {
  const auto configs = llvm::map_range(choices, [](const Choice &choice) { return choice.config; });
  return {configs.begin(), configs.end()};
}

bool fitsProgram(const VariantOptions &variants, const Program &program, const Target &target) {
  auto fits = [&](StringRef variant, const Task &task) {
    if (variant.contains(':'))
      return StringRef(task.key).starts_with(variant.split(':').first.trim());
    try {
      const Space space = spaceOf(task, target);
      parseWithoutIdleKnobs(space, variant.str());
      return true;
    } catch (const InputError &) {
      return false;
    }
  };
  return llvm::all_of(variants.which, [&](StringRef variant) {
    return variant.find_first_of(":=") == StringRef::npos ||
           llvm::any_of(program.tasks, [&](const Task &task) { return fits(variant, task); });
  });
}

std::vector<Choice> chooseVariants(const VariantOptions &variants, const std::string &db,
                                   const Program &program, const Machine &machine, Need need,
                                   Tryouts &tryouts) {
  std::vector<Space> spaces;
  spaces.reserve(program.tasks.size());
  for (const Task &task : program.tasks)
    spaces.push_back(usableSpaceOf(task, machine.target));
  Selectors selectors(program, spaces);
  selectors.add(variants.which);

  std::vector<Choice> choices;
  std::vector<std::size_t> wantBest;
  for (auto [t, task] : llvm::enumerate(program.tasks)) {
    choices.push_back({resolve(selectors.of(t), task, spaces[t], variants.seed), ""});
    if (selectors.of(t) == "random")
      note(concat("task ", shortKey(task.key), ": ", choices.back().config));
    choices.back().isFree = selectors.of(t) == "best" || selectors.of(t) == "nearest";
    if (choices.back().isFree)
      wantBest.push_back(t);
  }
  if (wantBest.empty())
    return choices;

  const Database database(db, Database::Access::Read);
  const Circumstances here(machine);
  const Wanted &wanted = here.wanted;
  std::vector<Choice> defaults = choices;
  std::vector<Selection> selections;
  std::vector<std::size_t> wantNearest;
  std::size_t untuned = 0;
  for (std::size_t t : wantBest) {
    selections.push_back(database.select(wanted, program.tasks[t]));
    if (const std::optional<Winner> &winner = selections.back().winner) {
      choices[t] = {winner->config, winner->codeHash, nullptr,
                    /*isFree=*/true};
      continue;
    }
    if (program.tasks[t].recipe)
      refuseFailedDefault(database, here.setup, program.tasks[t], choices[t].config);
    if (selectors.of(t) == "nearest")
      wantNearest.push_back(t);
    else
      ++untuned;
  }
  untuned += takeNearest(database, here.setup, program, spaces, wantNearest, choices, tryouts);
  if (untuned > 0)
    note(concat(db, " has no winner for ", untuned, " of ", program.tasks.size(), " tasks on ",
                machine.target.name(),
                ", so they take the default config; `lowtune tune` finds winners, which belong to "
                "the same --arg options and --precision"));
  adviseOn(selections, db, need);
  if (machine.emulated && untuned < wantBest.size())
    note("the winners were chosen by estimate, not by measurement");

  const std::optional<Assembly> whole =
      database.assembly(wanted, assemblyKey(program, configsOf(choices)));
  if (whole && whole->check == Assembly::Check::Failed)
    throw std::runtime_error("with these winners the whole program failed its check when it was "
                             "tuned; name the configs with --variant to take them all the same");
  if (whole && whole->comparison && whole->comparison->verdict == Comparison::Verdict::Slower &&
      wantBest.size() == choices.size()) {
    note(concat("with its winners the whole program took ",
                formatMicros(whole->comparison->tunedMicros), ", and with the default configs ",
                formatMicros(whole->comparison->defaultMicros),
                ", so it takes the default configs"));
    return defaults;
  }
  return choices;
}

Artifact buildProgram(Builders &builders, const Program &program, const Target &target,
                      const std::vector<Choice> &choices) {
  std::vector<Variant> variants;
  for (auto [task, choice] : llvm::zip_equal(program.tasks, choices))
    if (!choice.built)
      variants.push_back({task, target, choice.config});
  builders.start(std::move(variants));
  std::vector<Build> builds = builders.finish();

  std::vector<Artifact> artifacts;
  auto next = builds.begin();
  for (auto [task, choice] : llvm::zip_equal(program.tasks, choices)) {
    Build build = choice.built ? Build{.artifact = *choice.built} : std::move(*next++);
    if (!build.artifact)
      throw std::runtime_error(concat(nameOf(task), " does not compile with ", choice.config, ": ",
                                      build.failure->what()));
    if (!choice.timedCode.empty() && choice.timedCode != codeHash(*build.artifact))
      note(concat("the winner of task ", shortKey(task.key),
                  " now compiles to other code than was checked and timed; the toolchain has "
                  "changed, so tune into a new database"),
           Note::Level::Warning);
    artifacts.push_back(std::move(*build.artifact));
  }
  return assemble(program, target, artifacts);
}

std::vector<TaskConfig> taskConfigs(const Program &program, const std::vector<Choice> &choices) {
  std::vector<TaskConfig> tasks;
  for (auto [task, choice] : llvm::zip_equal(program.tasks, choices))
    tasks.push_back({infoOf(task), choice.config});
  return tasks;
}

} // namespace lowtune
