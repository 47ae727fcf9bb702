# shellcheck shell=bash disable=SC2154
# Emscripten and a Highway with its WebAssembly doubles, from conda-forge, for the scripts that build for the web.

web=$PWD/build-web

# from_conda FOLDER PACKAGE...
from_conda() {
    [ ! -d "$web/$1/bin" ] || return 0
    command -v micromamba >/dev/null || { echo "Building for the web needs micromamba, to install Emscripten." >&2 && exit 1; }
    micromamba create --yes --quiet --prefix "$web/$1" --channel conda-forge --override-channels "${@:2}"
}

# Installs them in build-web the first time, and puts them and their Node on the PATH.
use_emscripten() {
    need cmake ninja-build "${runtime_libraries[@]}"
    from_conda tools emscripten=4.0.9 libhwy=1.4
    # Emscripten's package brings a Binaryen that is too old to optimise what it compiles.
    from_conda binaryen binaryen=121
    export EM_BINARYEN_ROOT=$web/binaryen EMCC_SKIP_SANITY_CHECK=1
    # Only these, as the folder also holds compilers that would hide the system's.
    mkdir -p "$web"/{bin,include}
    ln -sf "$web"/tools/bin/{emcc,em++,em-config,node,npm,npx} "$web/bin"
    PATH=$web/bin:$PATH

    # A cross compiler must not see the rest of /usr/include.
    ln -sfn /usr/include/{fast_float,glm,nlohmann,stb,utf8cpp} "$web/tools/include/hwy" "$web/include"
}

# configure_web FOLDER FLAGS [CMAKE_ARGUMENT...]
configure_web() {
    cmake -S . -B "$web/$1" -G Ninja --toolchain cmake/toolchains/web.cmake --log-level=WARNING --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="$2 -DNDEBUG" -DHIBANA_{INSTALL,BUILD_APP,BUILD_TESTS}=OFF \
        -DHIBANA_STB_INCLUDE_DIR="$web/include/stb" -DHIBANA_UTF8_INCLUDE_DIR="$web/include/utf8cpp" \
        -DHIBANA_{GLM,JSON,HIGHWAY,FAST_FLOAT}_INCLUDE_DIR="$web/include" "${@:3}" >/dev/null
}

# build_web FOLDER TARGET...
build_web() {
    cmake --build "$web/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" --target "${@:2}"
}

# link_for_node FOLDER NAME.c [LINK_FLAG...] leaves NAME.cjs there: a command, with the runtime that was built there.
link_for_node() {
    local program
    program=$web/$1/$(basename "$2" .c).cjs
    emcc -O2 -ffp-contract=off -Icore/include -c "$2" -o "$program.o"
    em++ "$program.o" "$web/$1/core/libhibana.a" -o "$program" -Wno-version-check \
        -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB "${@:3}"
}

# check_hashes FOLDER [LINK_FLAG...]
check_hashes() {
    local stored=tests/hashes/hashes.txt
    link_for_node "$1" tests/hashes/print_hashes.c "${@:2}"
    cut -d ' ' -f 3- $stored | xargs -d '\n' node "$web/$1/print_hashes.cjs" | diff $stored -
    echo "WebAssembly: all $(wc -l <$stored) hashes are the stored ones"
}

# add_web_licences FOLDER [PACKAGE...] copies the terms of all that a module is linked from.
add_web_licences() {
    add_licences "$1" "${runtime_libraries[@]}" "${@:2}"
    cp "$(em-config EMSCRIPTEN_ROOT)/LICENSE" "$1/emscripten.txt"
    cp "$(em-config EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT" "$1/musl.txt"
}

# TypeScript, the linter, what the adapters are compiled against, and the editor's zip writer.
use_node_modules() {
    local folder=integrations/web
    command -v npm >/dev/null || need npm
    [ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ] || npm --prefix $folder ci --silent
}
