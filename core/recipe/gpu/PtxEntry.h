// Reads and rewrites the kernels in PTX that other compilers have made.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace lowtune::offload {

struct PtxParameter {
  std::string_view name, declaration;
};

/// All views point into the module's text.
struct PtxEntry {
  std::string_view name;
  std::string_view text; ///< From its first directive to its closing brace.
  std::string_view body; ///< From its opening brace on.
  std::vector<PtxParameter> parameters;
};

// Each throws VariantFailure.

std::vector<PtxEntry> entriesIn(std::string_view ptx);

/// The kernel under another name, taking the address of each parameter in `stored`:
///
///   .param .f32 alpha              .param .u64 alpha
///   ld.param.f32 %f1, [alpha];     ld.param.u64 %stored, [alpha]; ld.global.f32 %f1, [%stored];
std::string rewrite(const PtxEntry &entry, const std::string &name, const std::set<int> &stored);

/// MLIR 22 declares gpu.dynamic_shared_memory as a static variable of one byte. Where a module has
/// no other shared memory, a card runs that as if it were declared external, as it is in the
/// result.
std::string declareDynamicSharedMemory(std::string_view ptx);

/// False where the kernel only loads through a parameter and the addresses that it makes of it.
bool mayWriteThrough(const PtxEntry &entry, int parameter);

} // namespace lowtune::offload
