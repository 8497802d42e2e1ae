// What lowtune adds to LLVM's JSON.
#pragma once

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

/// Indented, and ending in a newline.
inline std::string formatJson(llvm::json::Object object) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, 2).value(std::move(object));
  return text + '\n';
}

} // namespace lowtune
