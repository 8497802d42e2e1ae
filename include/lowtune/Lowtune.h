// The whole library. See docs/api.md. Needs C++20.
#pragma once

#include "lowtune/Best.h"
#include "lowtune/Compare.h"
#include "lowtune/Database.h"
#include "lowtune/Doctor.h"
#include "lowtune/Emit.h"
#include "lowtune/Experiment.h"
#include "lowtune/Model.h"
#include "lowtune/Recheck.h"
#include "lowtune/Replay.h"
#include "lowtune/Report.h"
#include "lowtune/Reproduce.h"
#include "lowtune/Run.h"
#include "lowtune/Space.h"
#include "lowtune/Text.h"
#include "lowtune/Trace.h"
#include "lowtune/Tune.h"
