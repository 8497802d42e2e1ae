#include "api/JobScripts.h"

#include "core/Error.h"
#include "core/Shell.h"

namespace lowtune {

/// Users' text stands only here, after the first command, where sbatch looks for no directives.
static std::string head(const char *purpose, const Submission &submission) {
  return concat("#!/bin/sh\n# ", purpose, "\nshards=", submission.shards,
                "\nlowtune=", shellWord(submission.lowtune),
                "\ndatabase=", shellWord(submission.database), "\ncd ",
                shellWord(submission.folder), " || exit\n");
}

std::string shardScript(const Submission &submission) {
  return head("Tunes one shard. Started again, it goes on from the shard's database.", submission) +
         R"sh(
shard=$SLURM_ARRAY_TASK_ID
if [ -f start.db ]; then
  "$lowtune" db merge start.db --db "shard-$shard.db" || exit
fi
"$lowtune" tune --config experiment.toml --shard "$shard/$shards" --no-store-inputs --db "shard-$shard.db"
status=$?
if [ "$status" -eq 0 ]; then
  : >"shard-$shard.done"
elif [ "$status" -eq 137 ] && [ "${SLURM_RESTART_COUNT:-0}" -lt 3 ]; then
  echo "lowtune was killed; requeueing this shard" >&2
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"
fi
exit "$status"
)sh";
}

std::string mergeScript(const Submission &submission) {
  return head("Merges what the shards have stored, then checks the whole programs.", submission) +
         R"sh(
set --
unfinished=
for shard in $(seq "$shards"); do
  [ -f "shard-$shard.db" ] && set -- "$@" "shard-$shard.db"
  [ -f "shard-$shard.done" ] || unfinished="$unfinished $shard"
done
if [ $# -gt 0 ]; then
  "$lowtune" db merge "$@" --db "$database" || exit
fi
if [ -n "$unfinished" ]; then
  echo "These shards did not end well; see their logs, and submit again to go on:$unfinished" >&2
  exit 1
fi
exec "$lowtune" tune --config experiment.toml --trials 1 --db "$database"
)sh";
}

} // namespace lowtune
