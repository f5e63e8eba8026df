# shellcheck shell=bash
# What the scripts beside this one install, on Debian. All but Debian's own packages goes into target/tools.

tools=$PWD/target/tools

# Installs those of these Debian packages that are missing.
install_packages() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs packages from conda-forge into the folder that comes first.
install_from_conda() {
  local folder=$1
  shift
  [[ -d $folder/conda-meta ]] && return
  command -v micromamba >/dev/null || { echo "this needs micromamba on PATH, to install $*" >&2 && return 1; }
  CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
}

# Installs Python packages into a virtual environment of this name, and puts its commands on PATH.
install_from_pypi() {
  local folder=$tools/$1
  shift
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
  [[ -d $folder ]] || python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
  PATH=$folder/bin:$PATH
}

# Zig is the C compiler and the linker for macOS and for static Linux.
install_zig() {
  install_from_pypi cross ziglang==0.17.1 cargo-zigbuild==0.24.1 maturin==1.17.1
}

# Lets cargo build for a target, with any more flags for rustc. Where rustup cannot fetch the
# standard library, it is built from its source.
use_target() {
  local target=$1 flags=("${@:2}") variable
  if [[ -d $tools/sysroot/lib/rustlib/$target ]] || ! rustup target add "$target" 2>/dev/null; then
    build_standard_library "$target"
    flags+=("--sysroot=$tools/sysroot")
    [[ $target != *-musl ]] || flags+=(-Clink-self-contained=no)
  fi
  variable=CARGO_TARGET_${target//-/_}_RUSTFLAGS
  export "${variable^^}=${flags[*]}"
}

build_standard_library() (
  target=$1
  library=$tools/sysroot/lib/rustlib/$target/lib
  [[ -d $library ]] && return
  install_from_conda "$tools/rust-src" --no-deps "rust-src=$(rustc --version | cut -d' ' -f2)"
  source=$tools/rust-src/lib/rustlib/src/rust/library
  export RUSTC_BOOTSTRAP=1
  cd "$(mktemp -d)" || return
  trap 'rm -r "$PWD"' EXIT
  cargo init --quiet --lib --vcs none --name empty
  __CARGO_TESTS_ONLY_SRC_ROOT=$source RUSTFLAGS=-Zforce-unstable-if-unmarked cargo build --quiet \
    --release --target "$target" --target-dir target -Zbuild-std=std,panic_unwind,panic_abort,test
  built=target/$target/release/deps
  if [[ $target == *-windows-gnu ]]; then
    for name in rsbegin rsend; do
      rustc --target "$target" --emit obj -o "$built/$name.o" "$source/rtstartup/$name.rs"
    done
  fi
  mkdir -p "$(dirname "$library")"
  mv "$built" "$library"
)

# Sets up Wine with Windows' own Python, and stops it when the script ends.
start_wine() {
  install_packages wine wine64 gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix
  install_from_conda "$tools/windows/python" --platform win-64 python=3.13
  export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LANG=C.UTF-8
  local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  if [[ ! -f $random ]]; then
    wineboot --init
    # Node refuses to start on an older version.
    wine winecfg -v win10
    [[ -f $random ]] || x86_64-w64-mingw32-gcc -shared -o "$random" .ci/wine/random.c
    wineserver --wait
  fi
  # A server that stays saves three seconds on every start.
  wineserver --persistent || true
  wineboot </dev/null >/dev/null 2>&1
  trap 'wineserver --kill' EXIT
}
