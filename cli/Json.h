// The JSON of what several commands print. docs/commands.md lists the keys.
#pragma once

#include "core/Json.h"
#include "lowtune/Common.h"
#include "lowtune/values/SideBySide.h"

namespace lowtune::cli {

using lowtune::toJson;

void printJson(llvm::json::Object object);

llvm::json::Value toJson(const std::optional<Interval> &interval);
/// Its key, summary and kind.
llvm::json::Object taskJson(const std::string &key, const Computation &computation);
llvm::json::Object toJson(const Winner &winner);
/// In the form of a winner's, for a task that has none.
llvm::json::Object toJson(const TaskInfo &task, const Setup &setup);
llvm::json::Array toJson(const std::vector<TaskConfig> &tasks);
llvm::json::Array toJson(const std::vector<ProgramResult> &programs);
llvm::json::Array toJson(const std::vector<SideBySide> &programs);

} // namespace lowtune::cli
