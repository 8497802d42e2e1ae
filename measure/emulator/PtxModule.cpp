#include "measure/emulator/PtxModule.h"

#include "core/Error.h"
#include "measure/emulator/decode/Decode.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {

struct PtxModule::Contents {
  Contents(std::string_view text, DeviceMemory &memory)
      : syntax(ptx::parse(text)), memory(memory) {}
  Contents(const Contents &) = delete;
  ~Contents() {
    for (const auto &[name, address] : symbols.addresses)
      memory.release(address);
  }

  void initialize(const ptx::Variable &variable) {
    const std::size_t size = variable.type.bytes();
    std::byte *place = memory.bytesAt(symbols.addresses.at(variable.name), variable.bytes).data();
    for (const ptx::Operand &element : variable.initial) {
      std::uint64_t bits = bitsOfLiteral(element, variable.type);
      if (element.kind == ptx::Operand::Kind::Symbol) {
        const auto target = symbols.addresses.find(element.name);
        if (target == symbols.addresses.end())
          throw VariantFailure(
              FailureKind::CompileError,
              concat("the emulator lacks `", element.name, "`, in ", variable.name));
        bits += target->second;
      }
      std::memcpy(place, &bits, size);
      place += size;
    }
  }

  const ptx::Module syntax;
  DeviceMemory &memory;
  Symbols symbols{syntax, {}};
  std::map<std::string, KernelCode> kernels;
};

PtxModule::PtxModule(std::string_view ptx, DeviceMemory &memory)
    : contents(std::make_unique<Contents>(ptx, memory)) {
  const ptx::Module &syntax = contents->syntax;
  std::map<std::string, Address> &addresses = contents->symbols.addresses;
  for (std::size_t i = 0; i < syntax.functions.size(); ++i)
    addresses[syntax.functions[i].name] = addressOfFunction(i);
  // Backwards, since a definition follows its declarations.
  std::vector<const ptx::Variable *> defined;
  for (auto variable = syntax.variables.rbegin(); variable != syntax.variables.rend(); ++variable)
    if (variable->space != ptx::Space::Shared && !addresses.contains(variable->name)) {
      addresses[variable->name] =
          memory.allocate(variable->bytes, {}, "the variable " + variable->name,
                          /*isConstant=*/variable->space == ptx::Space::Constant);
      defined.push_back(&*variable);
    }
  for (const ptx::Variable *variable : defined)
    contents->initialize(*variable);
}

PtxModule::~PtxModule() = default;

const KernelCode *PtxModule::findKernel(const std::string &name) {
  if (const auto found = contents->kernels.find(name); found != contents->kernels.end())
    return &found->second;
  const std::vector<ptx::Function> &functions = contents->syntax.functions;
  const auto function = std::ranges::find(functions, name, &ptx::Function::name);
  if (function == functions.end() || !function->isKernel || !function->isDefined)
    return nullptr;
  return &contents->kernels.emplace(name, decodeKernel(*function, contents->symbols)).first->second;
}

std::optional<Address> PtxModule::findVariable(const std::string &name) const {
  const auto found = contents->symbols.addresses.find(name);
  if (found == contents->symbols.addresses.end() || !contents->memory.find(found->second))
    return std::nullopt;
  return found->second;
}

std::span<const ParameterPlace> parametersOf(const KernelCode &code) {
  return code.entry->parameters;
}

std::int64_t staticSharedBytesOf(const KernelCode &code) {
  std::int64_t bytes = 0;
  for (const SharedVariable &variable : code.shared)
    bytes += variable.bytes;
  return bytes;
}

} // namespace lowtune::emulator
