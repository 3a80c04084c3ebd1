# Shared by scripts/run and scripts/test, which set $root before they source it.
# shellcheck shell=sh disable=SC2154

OPENGL_PACKAGES="libgl1 libglx-mesa0 libegl1 libegl-mesa0 libgl1-mesa-dri"

say() {
    printf 'interiors: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 2
}

is_debian() {
    command -v dpkg-query >/dev/null 2>&1 && command -v apt-get >/dev/null 2>&1
}

# Installs those of the given Debian packages that are missing, or else says how to.
install_packages() {
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" = 0 ]; then
        as_root=
    elif sudo -n true 2>/dev/null; then
        as_root="sudo -n"
    else
        say "some system packages are missing. Install them with: sudo apt-get install$missing"
        return 0
    fi
    say "installing$missing"
    # One unreachable package source fails the update, though the others may have all we need.
    $as_root apt-get update -qq >&2 || true
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=120 $missing >&2 </dev/null ||
        say "that failed. Install them yourself with: sudo apt-get install$missing"
}

# Arguments are PROGRAM:DEBIAN_PACKAGE, for what is needed besides OpenGL.
need_system() {
    [ "$(uname -s)" = Linux ] || return 0
    programs='' packages=''
    for pair in "$@"; do
        if ! command -v "${pair%%:*}" >/dev/null 2>&1; then
            programs="$programs ${pair%%:*}" packages="$packages ${pair##*:}"
        fi
    done
    if is_debian; then
        # shellcheck disable=SC2086
        install_packages $OPENGL_PACKAGES $packages
        return
    fi
    "$python" -c 'from ctypes import CDLL; CDLL("libGL.so.1"); CDLL("libEGL.so.1")' 2>/dev/null ||
        say "install Mesa (libGL, libEGL and its DRI drivers) with your package manager"
    [ -z "$programs" ] || say "install these programs with your package manager:$programs"
}

find_python() {
    for name in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            printf '%s\n' "$name"
            return
        fi
    done
    fail "Python 3.11 or newer is needed; install it, or set PYTHON to where it is"
}

locate_environment() {
    python="$root/.venv/bin/python"
    [ ! -d "$root/.venv/Scripts" ] || python="$root/.venv/Scripts/python"
}

make_environment() {
    base=$(find_python) || exit
    if ! "$base" -c 'import ensurepip' 2>/dev/null && is_debian; then
        install_packages "$("$base" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    fi
    say "making $root/.venv"
    "$base" -m venv --clear "$root/.venv" >&2 || fail "could not make a virtual environment"
    locate_environment
}

# Sets $python. The argument is "" or an extra such as "[dev]". Installs again only for a new extra,
# if pyproject.toml has changed, or if the checkout has moved.
need_environment() {
    locate_environment
    record="$root/.venv/installed"
    wanted="$(cksum <"$root/pyproject.toml") $root"
    installed=$(cat "$record" 2>/dev/null) || true
    [ -x "$python" ] || installed=
    case "$installed" in
        "$wanted:"*"$1"* | "$wanted:"*"[engines]"*) return ;;
        "$wanted:"*"[dev]"*) [ "$1" = "[engines]" ] || return 0 ;;
        "$wanted:"*) ;;
        *) installed="$wanted:" ;;
    esac
    "$python" -m pip --version >/dev/null 2>&1 || make_environment
    say "installing the Python packages, which takes a minute or two the first time"
    (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check -e ".$1" >&2) ||
        fail "pip could not install the packages; its reasons are above"
    printf '%s\n' "$installed$1" >"$record"
}

# Sets $python to a second environment, with the oldest version of each direct dependency that has a
# wheel. The first one, which $python names before, has the resolver.
need_lowest_environment() {
    lowest="$root/.venv/lowest"
    say "installing the oldest versions in $lowest"
    { "$python" -m uv venv --quiet --clear --python "$python" "$lowest" &&
        "$python" -m uv pip install --quiet --python "$lowest" --resolution lowest-direct \
            --only-binary :all: -e "${root}[dev]"; } >&2 ||
        fail "uv could not install the packages; its reasons are above"
    python="$lowest/bin/python"
    [ ! -d "$lowest/Scripts" ] || python="$lowest/Scripts/python"
}

# Installs these npm packages for the tests, unless they are the ones that were installed last.
need_npm_packages() {
    record="$root/.engines/installed"
    [ "$(cat "$record" 2>/dev/null)" != "$*" ] || return 0
    say "installing $*"
    mkdir -p "$root/.engines"
    npm install --prefix "$root/.engines" --no-package-lock --ignore-scripts --no-audit --no-fund \
        --loglevel=error "$@" >&2 || fail "npm could not install the packages"
    printf '%s\n' "$*" >"$record"
}
