// What lowtune adds to LLVM's JSON.
#pragma once

#include "lowtune/values/Contest.h"
#include "lowtune/values/SideBySide.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace lowtune {

/// Bytes that are not UTF-8 become U+FFFD.
inline llvm::json::Value jsonText(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

inline llvm::json::Array jsonTexts(llvm::ArrayRef<std::string> texts) {
  return llvm::json::Array(llvm::map_range(texts, jsonText));
}

inline llvm::json::Value jsonTextOrNull(llvm::StringRef text) {
  return text.empty() ? nullptr : jsonText(text);
}

/// All but its evidence.
inline llvm::json::Object toJson(const Setup &setup) {
  return llvm::json::Object{{"target", setup.target},
                            {"device", jsonText(setup.device)},
                            {"driver", jsonText(setup.driver)},
                            {"llvm", setup.llvm},
                            {"ptxas", setup.ptxas},
                            {"lowering_version", setup.loweringVersion},
                            {"threads", setup.threads},
                            {"cache", setup.cache},
                            {"timer", setup.timer}};
}

inline llvm::json::Object toJson(const SideBySide &program) {
  llvm::json::Object object = toJson(program.setup);
  object["evidence"] = program.setup.evidence();
  object["path"] = jsonText(program.source.path);
  object["function"] = jsonText(program.source.function);
  object["args"] = jsonTexts(program.source.arguments);
  object["precision"] = nameOf(program.precision);
  object["recipe"] = jsonTextOrNull(program.recipe);
  object["recipe_config"] = program.withRecipe ? jsonText(program.recipeConfig) : nullptr;
  auto add = [&](const std::string &name, const std::optional<CallTime> &time) {
    object[name + "_us"] = time ? llvm::json::Value(time->micros) : nullptr;
    object[name + "_run"] = time ? llvm::json::Value(time->run) : nullptr;
    object[name + "_timer"] = time ? jsonText(time->timer) : nullptr;
  };
  add("as_written", program.asWritten);
  add("lowtune", program.withSchedules);
  add("recipe", program.withRecipe);
  return object;
}

inline llvm::json::Value toJson(const Contest &contest) {
  llvm::json::Object object{{"key", jsonTextOrNull(contest.taskKey)},
                            {"run", contest.run},
                            {"outcome", contest.outcome()},
                            {"rounds", contest.rounds},
                            {"reason", jsonTextOrNull(contest.failure)}};
  auto add = [&](const std::string &name, const Contest::Side &side) {
    const std::optional<Interval> &interval = side.interval;
    object[name] = jsonText(side.config);
    object[name + "_us"] = contest.rounds > 0 ? llvm::json::Value(side.micros) : nullptr;
    object[name + "_interval_us"] =
        interval ? llvm::json::Value{interval->low, interval->high} : nullptr;
  };
  add("incumbent", contest.incumbent);
  add("challenger", contest.challenger);
  return object;
}

inline llvm::json::Array toJson(const std::vector<Contest> &contests) {
  llvm::json::Array list;
  for (const Contest &contest : contests)
    list.push_back(toJson(contest));
  return list;
}

/// Indented, and ending in a newline.
inline std::string formatJson(llvm::json::Object object) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, 2).value(std::move(object));
  return text + '\n';
}

} // namespace lowtune
