# shellcheck shell=bash
# Runs the steps of the acceptance script within their time, and keeps the summary.
# The caller sets the folders `out` and `scratch`, and `part_end`, a value of SECONDS.

declare -A tally=([ok]=0 [FAILED]=0 [skipped]=0)
# The current step, and the file with its output.
step='' log=''
child=''
# Whether the driver is the tests' fake.
made_up=false
# How `lowtune tune` tells of one.
failed_trial='new trials failed|was retracted'

report() { printf '%s\n' "$@" | tee -a "${out:?}/summary.txt"; }

# verdict ok|FAILED|skipped DETAIL [FIGURES]: times and counters go in FIGURES alone.
verdict() {
  local detail=$2
  if [[ -n ${3:-} ]] && ! $made_up; then detail+=${2:+: }$3; fi
  tally[$1]=$((tally[$1] + 1))
  report "$(printf '%-8s%-37s %s' "$1" "$step" "$detail")"
}

# Moves the step's output to log.txt. A sanitizer can write without end, so the middle may go.
keep_log() {
  [[ -f $log ]] || return 0
  {
    printf '\n==== %s\n' "$step"
    if (($(stat -c %s "$log") <= 200000)); then
      cat "$log"
    else
      head -c 100000 "$log"
      printf '\n[...]\n'
      tail -c 100000 "$log"
    fi
  } >>"$out/log.txt"
  rm "$log"
}

begin() {
  keep_log
  step=$1 log=${scratch:?}/step.log
}

stop_child() { [[ -z $child ]] || kill -KILL -- "-$child" 2>/dev/null; }

# within SECONDS COMMAND...: appends the output to the log. Gives 124 where time ran out.
within() {
  local end=$((SECONDS + $1))
  shift
  ((end < ${part_end:?})) || end=$part_end
  echo "\$ $*" >>"$log"
  ((SECONDS < end)) || return 124
  set -m
  "$@" </dev/null >>"$log" 2>&1 &
  child=$!
  set +m
  while kill -0 "$child" 2>/dev/null; do
    if ((SECONDS >= end)); then
      # A process that is stuck in the driver outlives SIGKILL, so nothing waits for it.
      disown "$child"
      stop_child
      child=''
      return 124
    fi
    sleep 0.02
  done
  local ended=$child
  child=''
  wait "$ended"
}

# attempt SECONDS COMMAND...: as `within`, and a failure becomes the step's verdict.
attempt() {
  within "$@"
  local status=$?
  case $status in
  0) return 0 ;;
  124) verdict FAILED "out of time; see log.txt" ;;
  *) verdict FAILED "exit status $status; see log.txt" ;;
  esac
  return 1
}

# Skips the step in the emulator.
needs_gpu() {
  ${emulate:?} || return 0
  verdict skipped "needs a GPU"
  return 1
}

# has_time SECONDS REMEDY: skips the step where its part has less left.
has_time() {
  ((part_end - SECONDS < $1)) || return 0
  verdict skipped "too little time is left; $2, or more --seconds"
  return 1
}

# lowtune_does SECONDS COMMAND ARGUMENT...: attempts it on the run's target and database.
lowtune_does() {
  attempt "$1" "${lowtune:?}" "${@:2}" "${target[@]:?}" --db "${database:?}"
}

# tunes_cleanly SECONDS ARGUMENT...: lowtune passes over a variant that fails, but here none may.
tunes_cleanly() {
  lowtune_does "$1" tune "${@:2}" || return
  grep -qE "$failed_trial" "$log" || return 0
  verdict FAILED "$(first_failed_trial)"
  return 1
}

first_failed_trial() { grep -m1 -E "$failed_trial" "$log" | cut -c10-300; }

# The values of a numeric key in the log's JSON, one a line.
values_of() { sed -n "s/^ *\"$1\": \([0-9][0-9.e+-]*\),\{0,1\}\$/\1/p" "$log"; }

sum_of() {
  local value total=0
  for value in $(values_of "$1"); do total=$((total + value)); done
  echo "$total"
}
