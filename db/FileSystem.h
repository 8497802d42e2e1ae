// Tells a local disk from one that several hosts may share.
#pragma once

#include <filesystem>

namespace lowtune {

/// Whether an existing file is on a network or cluster file system, or on FUSE, which may be
/// either.
bool isOnNetwork(const std::filesystem::path &file);

} // namespace lowtune
