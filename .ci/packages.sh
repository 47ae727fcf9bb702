# shellcheck shell=bash disable=SC2034
# The Debian packages that each task needs, `need`, which installs them, and what a download takes from them.

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config python3-glad
    libglm-dev nlohmann-json3-dev libhwy-dev libfast-float-dev libutfcpp-dev
    libimgui-dev libglfw3-dev libegl-dev libgl-dev libopengl-dev libgl1-mesa-dri libegl-mesa0 libglx-mesa0
    libcli11-dev libfmt-dev libpng-dev libstb-dev libtinyexr-dev libwebp-dev libpugixml-dev libtiff-dev zlib1g-dev
    libtinygltf-dev libtinyobjloader-dev libfontconfig-dev fonts-inter fonts-fork-awesome fonts-vlgothic
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libsdl2-dev
)
test_packages=(xvfb xdotool love locales dpkg-dev file git python3-jsonschema)
lint_packages=(clang-format-14 clang-tidy-22 git jq shellcheck lua-check flake8 mypy)
clang_packages=(clang libclang-rt-dev)
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev nsis zip librsvg2-bin icoutils llvm)

# Those whose code or fonts end up in what is shipped.
runtime_libraries=(libglm-dev nlohmann-json3-dev libhwy-dev libfast-float-dev libutfcpp-dev libstb-dev python3-glad)
editor_libraries=(libimgui-dev libglfw3-dev libcli11-dev libfmt-dev libpugixml-dev libtinyexr-dev libtinygltf-dev
    libtinyobjloader-dev libwebp-dev fonts-inter fonts-fork-awesome fonts-vlgothic)

# need PACKAGE...
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "There is no apt here. Hibana needs your system's equivalents of these Debian packages:" >&2
        printf '  %s\n' "$@" >&2
        command -v cmake >/dev/null || exit 1
        echo "Carrying on, in case they are installed." >&2
        return
    fi

    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing: ${missing[*]}" >&2
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 || echo "The package lists could not be updated; trying with the old ones." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# Prints the address, suite and component of the Debian archive that this system uses.
debian_archive() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Label: Debian' 'Component: main' \
        'Identifier: Packages' | sed -n 1p
}

# add_licences FOLDER PACKAGE... copies Debian's record of each one's authors and terms, and the texts that it cites.
add_licences() {
    local folder=$1 package
    shift
    mkdir -p "$folder"
    cp LICENSE "$folder/hibana.txt"
    for package in "$@"; do cp "/usr/share/doc/$package/copyright" "$folder/${package%-dev}.txt"; done
    grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$folder"/*.txt | sort -u |
        while read -r text; do [ ! -f "$text" ] || cp "$text" "$folder/${text##*/}.txt"; done
}

add_fonts() {
    mkdir -p "$1"
    dpkg -L fonts-inter fonts-fork-awesome fonts-vlgothic |
        grep -E '/(Inter-(Regular|SemiBold)\.otf|truetype/.*(forkawesome-webfont|VL-PGothic-Regular)\.ttf)$' | xargs cp -t "$1"
}
