# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this file use its variables.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/hadoop-jni

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# need COMMAND WHAT: stops unless COMMAND is installed.
need() {
  has "$1" || fail "needs $2, but found no '$1'"
}

need_jdk() {
  need "${JAVA_HOME:+$JAVA_HOME/bin/}javac" 'a JDK, version 17 or later'
}

need_rust() {
  need cargo 'Rust (https://rustup.rs)'
  need cc "a C compiler, which is Rust's linker"
}
