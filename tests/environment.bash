# shellcheck shell=bash
# Puts the tools and the programs of tests/tools on PATH, and sets ROOT (the project) and SHARED
# (outside data, which may be absent). SANITIZED is 1 under `make sanitize`.

ROOT=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
SHARED=${SHARED:-${ROOT%/*}/shared}
PATH=${TEST_BIN:-$ROOT/bin}:${TEST_BUILD:-$ROOT/build}/tests/tools:$PATH
export ROOT SHARED PATH

# A sanitizer's report must not pass for one of the tools' own statuses.
export ASAN_OPTIONS=exitcode=99:handle_sigill=1 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export TSAN_OPTIONS=exitcode=99

# Else GNU parallel asks lscpu, which complains in a chroot that has no /sys.
export PARALLEL_CPUINFO=$'processor : 0\nprocessor : 1\n'
