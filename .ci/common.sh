# shellcheck shell=bash
# What the project's scripts share. Sourcing it moves to the top of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Debian's Python packages belong to Debian's interpreter, which need not be the first on PATH.
python=python3
if [ -x /usr/bin/python3 ]; then python=/usr/bin/python3; fi

# The Debian 12 packages that one job needs.
packages_for() {
    case $1 in
    build) echo gcc libc6-dev meson ninja-build pkg-config python3 libcjson-dev libdeflate-dev \
        libjpeg62-turbo-dev libmeshoptimizer-dev libstb-dev libxml2-dev libxxhash-dev libzstd-dev ;;
    test) echo libcmocka-dev python3-numpy python3-pil python3-pytest python3-pytest-xdist assimp-testmodels \
        cmake g++ git libxml2-utils locales make man-db openarena-081-maps xz-utils ;;
    browser) echo chromium ;;
    mingw) echo cmake dpkg-dev g++-mingw-w64-x86-64-win32 gcc-mingw-w64-x86-64-win32 nasm ;;
    wine) echo libgl1 libgl1-mesa-dri wine wine64 xvfb ;;
    lint) echo clang clang-format clang-tidy flake8 mypy shellcheck ;;
    bench) echo assimp-utils gltfpack libcmocka-dev libnvtt-bin openarena-081-textures python3-numpy python3-pil time \
        zstd ;;
    sanitize) echo clang libclang-rt-dev ;;
    coverage) echo gcovr ;;
    *) return 1 ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# need JOB...: installs what the jobs lack. Without apt it names their packages and lets the job try.
need() {
    local job package wanted=() missing=()
    for job; do read -ra wanted <<<"${wanted[*]} $(packages_for "$job")"; done
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's counterparts of these Debian packages: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the packages may well come from another.
    as_root apt-get update -qq >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2 || {
        echo "Install these as root, then run this again: apt-get install ${missing[*]}" >&2
        return 1
    }
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure FOLDER [OPTION...]: sets up a build folder, or gives the options to the one that is there.
configure() {
    if [ -f "$1/build.ninja" ]; then set -- --reconfigure "$@"; fi
    quietly meson setup "$@"
}

step() {
    printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
}

# run_tests FOLDER PYTEST_ARGUMENT...: a finished build's unit tests, then pytest. All run, whichever fail.
run_tests() {
    local folder=$1 status=0
    shift
    rm -f "$folder/meson-logs/testlog.json" "$folder/meson-logs/pytest.xml"
    meson test -C "$folder" --no-rebuild --print-errorlogs || status=1
    "$python" -m pytest -q -n auto -p no:cacheprovider --junitxml "$folder/meson-logs/pytest.xml" "$@" || status=1
    return $status
}

# compile FOLDER: the programs, tests and benchmarks of a Linux build.
compile() {
    quietly ninja -C "$1" all meson-test-prereq benchmarks
}

# count_tests FOLDER...: prints "N passed, N failed" for their last run_tests, and fails unless all passed.
count_tests() {
    "$python" .ci/count_tests.py "$@"
}
