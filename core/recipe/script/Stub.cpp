#include "core/Error.h"
#include "core/recipe/Recipe.h"

namespace lowtune {
std::unique_ptr<Recipe> parseScript(const RecipeFile &) { throw InternalError("not yet"); }
} // namespace lowtune
