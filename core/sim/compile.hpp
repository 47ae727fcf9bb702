#pragma once

#include "core/sim/program.hpp"

namespace hibana {

// Fills program.emitters from program.desc. The fields and waves must be there already.
void compile_emitters(Program& program, const TableFacts& facts);

} // namespace hibana
