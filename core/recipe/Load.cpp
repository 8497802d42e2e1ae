// From a file and a recipe to a program of one task.
#include "core/EmbeddedFiles.h"
#include "core/Identity.h"
#include "core/InputFile.h"
#include "core/WholeProgram.h"
#include "core/import/Import.h"
#include "core/import/ModuleText.h"
#include "core/import/Report.h"
#include "core/lower/Pipeline.h"
#include "core/recipe/Opt.h"
#include "core/recipe/RecipeCompiler.h"
#include "core/recipe/Survey.h"
#include "core/recipe/legality/Facts.h"
#include "core/recipe/pipeline/PassList.h"

#include <filesystem>

namespace lowtune {
namespace {

using namespace mlir;

/// Empty where no config is legal on the CPU.
Selected selectDefault(const Recipe &recipe, std::span<const Fact> facts) {
  const Recipe::Situation situation{Target(), facts};
  const Space space = recipe.space(situation);
  if (space.whyIllegal(space.defaultConfig()))
    return {};
  return {recipe.kind(), recipe.select(situation, space.defaultConfig())};
}

/// With locations, so that what a pass says names the user's line.
std::string locatedText(ModuleOp module) {
  return textOf(module, OpPrintingFlags().enableDebugInfo());
}

/// A mistyped pass would otherwise fail every trial.
void checkPassNames(const Recipe &recipe, const RecipeTask &task) {
  if (recipe.kind() != RecipeKind::Pipeline || recipe.tools.areUsed())
    return;
  const Selected selected = selectDefault(recipe, task.facts);
  if (const auto why = selected.text.empty() ? std::nullopt : whyNoPipeline(selected.text))
    throw InputError(concat(task.recipe.path, ": MLIR does not take this pipeline: ", *why,
                            "\nFor passes of your own, set opt or pass_plugins"));
}

bool isFileAsItIs(const ImportRequest &request, const Imported &written) {
  const std::unique_ptr<MLIRContext> stock = makeContext();
  OwningOpRef<ModuleOp> file = parseModule(*stock, *request.contents);
  Operation *theirs = file ? file->lookupSymbol(written.signature.name) : nullptr;
  return theirs &&
         textOf(theirs) == textOf(written.module.get().lookupSymbol(written.signature.name));
}

/// MLIR's bufferization would otherwise write results over them.
void protectTensorArguments(const Imported &written) {
  auto function = written.module.get().lookupSymbol<func::FuncOp>(written.signature.name);
  for (const BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(argument.getArgNumber(), "bufferization.writable",
                          BoolAttr::get(function.getContext(), false));
}

/// The entry asks for its C interface here, since a recipe may take it to the llvm dialect.
std::string payloadOf(const Imported &written) {
  OwningOpRef<ModuleOp> payload = written.module.get().clone();
  payload->lookupSymbol(written.signature.name)
      ->setAttr("llvm.emit_c_interface", UnitAttr::get(payload->getContext()));
  return locatedText(*payload);
}

/// For a file that only the user's tools can read: what they make of it.
Imported importThroughTools(MLIRContext &context, const ImportRequest &request,
                            const Recipe &recipe, const RecipeTask &task) {
  const std::string &passes = recipe.tools.reference;
  const Selected selected = passes.empty() ? selectDefault(recipe, {})
                                           : Selected{RecipeKind::Pipeline, joinPasses({passes})};
  const char *what = passes.empty() ? "the recipe's default config" : "the recipe's reference";
  ImportRequest lowered = request;
  try {
    lowered.contents =
        textOf(*applyRecipe(context, task.payload, selected, optCommand(task.recipe, recipe.tools),
                            recipe.compileSeconds),
               {});
  } catch (const VariantFailure &failure) {
    throw InputError(concat(request.path, ": lowtune cannot read this file, and ", what,
                            " does not lower it: ", failure.what()));
  }
  lowered.path = concat(request.path, " after ", what);
  Imported imported = importAsWritten(context, lowered);
  if (imported.isSpecialized)
    throw InputError(request.path + ": lowtune cannot fix sizes or values in a file that only "
                                    "the recipe's own tools can read; write them into the file");
  if (passes.empty())
    imported.notes.push_back(concat(
        request.path, ": lowtune cannot read this file, so variants are checked against the "
                      "recipe's default config; `reference` in the recipe names plainer passes"));
  return imported;
}

} // namespace

bool isRecipePath(const std::string &path) {
  return StringRef(path).ends_with_insensitive(".toml") ||
         StringRef(path).ends_with_insensitive(".mlir");
}

RecipeFile readRecipe(const std::string &name, const std::optional<std::string> &contents) {
  if (name == stockRecipe)
    return {name, contents.value_or(std::string(stockRecipeSources().front().text))};
  if (!isRecipePath(name))
    throw InputError(concat("--recipe takes stock, a PIPELINE.toml or a SCRIPT.mlir, not '", name,
                            "'; for a pipeline, write pipeline = \"...\" into a file"));
  return {std::filesystem::absolute(name).lexically_normal(),
          contents ? *contents : readInputFile(name, 16 * mebibyte)->getBuffer().str()};
}

std::unique_ptr<Recipe> parseRecipe(const RecipeFile &file) {
  return StringRef(file.path).ends_with_insensitive(".mlir") ? parseScript(file)
                                                             : parsePipeline(file, factNames());
}

Program loadProgram(ImportRequest request, Precision precision, const RecipeFile &file) {
  if (const SharedFile opened = std::exchange(request.file, {}))
    request.contents = opened.contents();
  if (!request.contents)
    request.contents = readInputFile(request.path)->getBuffer();
  const std::unique_ptr<MLIRContext> context = makeContext();
  const std::unique_ptr<Recipe> recipe = parseRecipe(file);
  RecipeTask task{.recipe = file, .path = request.path, .compileSeconds = recipe->compileSeconds};
  std::string identity = recipe->canonicalText() + digestOfTools(file, recipe->tools);

  Imported written;
  try {
    written = importAsWritten(*context, request);
    task.isFileAsItIs = isFileAsItIs(request, written);
    protectTensorArguments(written);
    task.payload = payloadOf(written);
    identity += textOf(*written.module, {});
    if (recipe->needsFacts())
      task.facts = findFacts(*written.module, written.signature);
  } catch (const InputError &) {
    if (!recipe->tools.areUsed())
      throw;
    task.payload = *request.contents;
    written = importThroughTools(*context, request, *recipe, task);
    identity += task.payload + recipe->tools.reference + written.signature.name;
  }
  checkPassNames(*recipe, task);

  Program surveyed = survey(written, request.path, precision);
  task.signature = surveyed.signature;
  task.original = surveyed.original;
  if (task.original.empty())
    task.plain = locatedText(*written.module);

  Task whole = asOneTask(surveyed);
  std::map<int, IntRange> ranges;
  for (auto [i, argument] : llvm::enumerate(task.signature.arguments))
    if (argument.range)
      ranges[static_cast<int>(i)] = *argument.range;
  whole.key = taskKey(identity, precision, ranges);
  constexpr int64_t mostElements = 16;
  whole.source = textOf(*written.module, OpPrintingFlags()
                                             .elideLargeElementsAttrs(mostElements)
                                             .elideLargeResourceString(mostElements));
  whole.recipe = std::make_shared<const RecipeTask>(std::move(task));

  Program program{.signature = std::move(surveyed.signature),
                  .loops = {{}},
                  .original = std::move(surveyed.original),
                  .notes = std::move(written.notes)};
  Launch launch;
  program.plan.buffers = whole.buffers;
  for (auto [b, buffer] : llvm::enumerate(whole.buffers)) {
    buffer.role = BufferRole::Argument;
    launch.buffers.push_back(static_cast<int>(b));
  }
  program.plan.steps.emplace_back(std::move(launch));
  for (const std::vector<LoopVerdict> &loops : surveyed.loops)
    llvm::append_range(program.loops.front(), loops);
  program.tasks.push_back(std::move(whole));
  return program;
}

} // namespace lowtune
