# shellcheck shell=bash disable=SC2154
# The Windows build, made on Debian with mingw-w64 and run under Wine. Source it after common.sh.
# Debian packages these libraries only for Linux, so they are compiled once from its source packages.

windows_home=${XDG_CACHE_HOME:-$HOME/.cache}/cook-windows
triplet=x86_64-w64-mingw32

# Unpacks Debian's source packages into the current folder, with lists of its own, so apt's are left as they are.
unpack_sources() {
    local codename
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    mkdir -p apt/lists/partial apt/none
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E " $codename(-security|-updates)? main$" | sort -u >apt/sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/none"
        -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
    "${apt[@]}" update
    "${apt[@]}" source --only-source "$@"
}

# describe PREFIX NAME LIBS: a pkg-config file.
describe() {
    printf '%s\n' "Name: $2" "Description: $2" "Version: 0" "Cflags: -I$1/include -I$1/include/stb" \
        "Libs: -L$1/lib $3" >"$1/lib/pkgconfig/$2.pc"
}

# compile_library PREFIX NAME FILE...: compiles the sources among the files, and installs the headers among them.
compile_library() {
    local prefix=$1 name=$2 file
    shift 2
    mkdir "objects-$name"
    for file; do
        case $file in
        *.h) cp "$file" "$prefix/include" ;;
        *) printf '%s\0' "$file" -o "objects-$name/${file//\//-}.o" ;;
        esac
    done | xargs -0 -n 3 -P "$(nproc)" "$triplet-gcc" -O2 -DNDEBUG -DCJSON_HIDE_SYMBOLS -I"$prefix/include" -c
    "$triplet-ar" rcs "$prefix/lib/lib$name.a" "objects-$name"/*.o
    describe "$prefix" "lib$name" "-l$name"
}

# cmake_library PREFIX FOLDER OPTION...
cmake_library() {
    cmake -G Ninja -S "$2" -B "$2/objects" --install-prefix "$1" -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER="$triplet-gcc" -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_SHARED_LIBS=OFF "${@:3}"
    cmake --build "$2/objects" --target install
}

build_libraries() {
    local prefix=$1 shim=$PWD/src/base/windows
    rm -rf "$prefix"
    mkdir -p "$prefix"/{include/stb,lib/pkgconfig,work}
    cd "$prefix/work" || return
    unpack_sources cjson cmocka libdeflate libjpeg-turbo libstb libxml2 libzstd meshoptimizer xxhash
    compile_library "$prefix" cjson cjson-*/cJSON.[ch]
    compile_library "$prefix" deflate libdeflate-*/{libdeflate.h,lib/*.c,lib/x86/*.c}
    compile_library "$prefix" meshoptimizer meshoptimizer-*/src/*.{h,cpp}
    compile_library "$prefix" xxhash xxhash-*/xxhash.[ch]
    compile_library "$prefix" zstd libzstd-*/lib/{zstd*.h,{common,compress,decompress}/*.c,decompress/*.S}
    cmake_library "$prefix" cmocka-*/ -DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON
    rm "$prefix"/lib/libcmocka*
    cp cmocka-*/objects/src/libcmocka-static.a "$prefix/lib/libcmocka.a"
    # With its vector code, as on Linux: the plain code decodes a damaged image to other texels.
    cmake_library "$prefix" libjpeg-turbo-*/ -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_INSTALL_LIBDIR="$prefix/lib" \
        -DCMAKE_BUILD_TYPE=Release -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON -DWITH_TURBOJPEG=OFF
    # Its iconv is cook's own, so it has no library to name here.
    cmake_library "$prefix" libxml2-*/ -DIconv_INCLUDE_DIR="$shim" -DIconv_IS_BUILT_IN=ON -DCMAKE_C_FLAGS="-I$shim" \
        -DLIBXML2_WITH_{CATALOG,FTP,HTTP,LZMA,MODULES,PROGRAMS,PYTHON,TESTS,ZLIB}=OFF
    mkdir "$prefix/include/cjson"
    cp "$prefix/include/cJSON.h" "$prefix/include/cjson"
    cp libstb-*/stb_*.h "$prefix/include/stb"
    printf '%s\n' '#define STB_IMAGE_WRITE_IMPLEMENTATION' '#include <stb/stb_image_write.h>' >stb.c
    compile_library "$prefix" stb stb.c
    describe "$prefix" stb -lstb
    cd .. && rm -rf work
    cat >cross.ini <<END
[binaries]
c = '$triplet-gcc'
ar = '$triplet-ar'
strip = '$triplet-strip'
windres = '$triplet-windres'
pkgconfig = 'pkg-config'
exe_wrapper = 'wine'

[built-in options]
c_args = ['-isystem', '$prefix/include', '-DCJSON_HIDE_SYMBOLS', '-DLIBXML_STATIC']
c_link_args = ['-static', '-L$prefix/lib']

[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
skip_sanity_check = true

[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
}

# configure_windows [OPTION...]: sets up build-windows. The libraries are built again whenever their recipe changes.
configure_windows() {
    local recipe prefix
    recipe=$(declare -f unpack_sources describe compile_library cmake_library build_libraries)
    prefix=$windows_home/libraries-$(sha256sum <<<"$recipe" | cut -c 1-12)
    mkdir -p "$windows_home"
    {
        flock 9
        if [ ! -f "$prefix/cross.ini" ]; then
            echo "Building the libraries for Windows in $prefix; this takes a minute or two, once" >&2
            # A shell of its own stops at the first failure, even where the caller tests the result.
            quietly bash -c "set -euo pipefail; triplet=$triplet; $recipe; build_libraries \"\$0\"" "$prefix" || return
        fi
    } 9>"$windows_home/libraries.lock"
    grep -qsF "$prefix" build-windows/meson-private/cmd_line.txt || rm -rf build-windows
    configure build-windows --cross-file "$prefix/cross.ini" "$@"
}

# Points `wine` at a prefix of cook's own, and holds that until this shell ends. Callers take turns, since a prefix has
# one server, and that server one screen.
use_wine_prefix() {
    export WINEPREFIX=$windows_home/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    # No .NET or browser installer, desktop menus, crash dialog or search for printers.
    export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=;winspool.drv='
    export COOK_REAL_WINE
    COOK_REAL_WINE=$(command -v wine)
    PATH=$PWD/.ci/bin:$PATH
    mkdir -p "$WINEPREFIX"
    exec 9>"$windows_home/wine.lock"
    flock 9
}

# with_wine COMMAND...: runs it where `wine` has a prefix and an unseen screen.
with_wine() (
    use_wine_prefix
    exec 8< <(exec Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset 2>/dev/null 9>&-)
    screen=$!
    trap 'wineserver --kill || true; wineserver --wait; kill $screen' EXIT
    read -r -u 8 DISPLAY || return
    export DISPLAY=:$DISPLAY
    # Wine's own services start here, or they would hold the first test's pipes open.
    wineserver --persistent 9>&- || true
    wine wineboot >"$windows_home/wineboot.log" 2>&1 9>&- || return
    "$@" 9>&-
)
