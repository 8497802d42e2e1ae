#include "core/partition/JoinProducts.h"
void lowtune::ir::joinProducts(Function &) {}
