#include "core/partition/FuseAttention.h"
void lowtune::ir::fuseAttention(Function &) {}
