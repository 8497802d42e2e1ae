// Standard error and Ctrl-C.
#pragma once

#include "lowtune/values/Control.h"

namespace lowtune::cli {

/// Prints the library's notes, and stops the call after catchInterrupts.
const Control &terminal();
void say(const std::string &text, Note::Level level = Note::Level::Info);

/// From now on Ctrl-C and SIGTERM cancel the call instead of ending the process.
void catchInterrupts();

/// A terminal gets one line that is rewritten; a log gets a line every few seconds.
void showProgressLine(const std::string &line);
void clearProgressLine();

} // namespace lowtune::cli
