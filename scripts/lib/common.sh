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

# Puts cargo-zigbuild on the PATH, installing it from PyPI the first time.
need_zigbuild() {
  local zigbuild=0.24.1 zig=0.15.2
  local venv=$tools/zigbuild-$zigbuild-$zig
  if [[ ! -x $venv/bin/cargo-zigbuild ]]; then
    need python3 'Python, to install cargo-zigbuild'
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "ziglang==$zig" "cargo-zigbuild==$zigbuild"
  fi
  export PATH=$venv/bin:$PATH
}

# rustfmt_crates OPTION...: unlike `cargo fmt --all`, this also reaches the crates outside the workspace.
rustfmt_crates() {
  local manifest
  for manifest in $(git -C "$root" ls-files --cached --others --exclude-standard '*/Cargo.toml'); do
    cargo fmt --manifest-path "$root/$manifest" -- "$@"
  done
}
