// What lowtune adds to LLVM's JSON.
#pragma once

#include "lowtune/values/Results.h"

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

/// Indented, and ending in a newline.
inline std::string formatJson(llvm::json::Object object) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, 2).value(std::move(object));
  return text + '\n';
}

} // namespace lowtune
