# shellcheck shell=bash
# Sourced by the other scripts. `set_up GROUP...` installs what those groups need and this machine lacks.

# Group, how to look for it, what to look for, and its package for apt, dnf and pacman.
readonly NEEDS='
build  program  cc                     build-essential      gcc                  base-devel
build  program  pkg-config             pkg-config           pkgconf-pkg-config   pkgconf
build  headers  alsa                   libasound2-dev       alsa-lib-devel       alsa-lib
build  headers  libudev                libudev-dev          systemd-devel        systemd-libs
window library  libXcursor.so.1        libxcursor1          libXcursor           libxcursor
window library  libXi.so.6             libxi6               libXi                libxi
window library  libX11-xcb.so.1        libx11-xcb1          libX11-xcb           libx11
window library  libxkbcommon-x11.so.0  libxkbcommon-x11-0   libxkbcommon-x11     libxkbcommon-x11
window library  libvulkan.so.1         libvulkan1           vulkan-loader        vulkan-icd-loader
window driver   .json                  mesa-vulkan-drivers  mesa-vulkan-drivers  vulkan-swrast
test   driver   lvp_icd                mesa-vulkan-drivers  mesa-vulkan-drivers  vulkan-swrast
window library  libEGL.so.1            libegl1              libglvnd-egl         libglvnd
window library  libEGL_mesa.so.0       libegl-mesa0         mesa-libEGL          mesa
window dri      swrast_dri.so          libgl1-mesa-dri      mesa-dri-drivers     mesa
test   program  Xvfb                   xvfb                 xorg-x11-server-Xvfb xorg-server-xvfb
test   program  weston                 weston               weston               weston
test   program  script                 bsdutils             util-linux-script    util-linux
test   program  xdotool                xdotool              xdotool              xdotool
test   program  import                 imagemagick          ImageMagick          imagemagick
test   program  umockdev-run           umockdev             umockdev             umockdev
test   program  chromium               chromium             chromium             chromium
test   program  /usr/bin/time          time                 time                 time
bench  program  luajit                 luajit               luajit               luajit
bench  python   ensurepip              python3-venv         python3              python
bench  library  libSDL2-2.0.so.0       libsdl2-2.0-0        SDL2                 sdl2-compat
lint   program  luacheck               lua-check            luacheck             luacheck
lint   program  shellcheck             shellcheck           ShellCheck           shellcheck
test   lua      5.4                    lua5.4               lua                  lua54
'

has_program() { command -v "$1" >/dev/null; }
has_headers() { pkg-config --exists "$1" 2>/dev/null; }
has_library() { [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$1"* ]]; }
has_driver() { compgen -G "/usr/share/vulkan/icd.d/*$1*" >/dev/null; }
has_dri() { compgen -G "/usr/lib*/dri/$1" >/dev/null || compgen -G "/usr/lib/*/dri/$1" >/dev/null; }
has_python() { python3 -c "import $1" 2>/dev/null; }
has_lua() { has_program "lua$1" || [[ $(lua -v 2>/dev/null) == "Lua $1"* ]]; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_system_packages() {
  local manager=apt-get missing=() group kind name apt dnf pacman
  if ! has_program apt-get; then
    if has_program dnf; then manager=dnf; elif has_program pacman; then manager=pacman; else manager=unknown; fi
  fi
  while read -r group kind name apt dnf pacman; do
    if [[ -z $group || " $* " != *" $group "* ]] || "has_$kind" "$name"; then continue; fi
    case $manager in
      dnf) missing+=("$dnf") ;;
      pacman) missing+=("$pacman") ;;
      *) missing+=("$apt") ;;
    esac
  done <<<"$NEEDS"
  if ((${#missing[@]} == 0)); then return; fi

  if [[ $manager == unknown ]]; then
    echo "These packages (Debian's names) seem to be missing; going on without them: ${missing[*]}" >&2
    return
  fi
  echo "Installing missing system packages with $manager: ${missing[*]}" >&2
  case $manager in
    apt-get)
      as_root apt-get update -qq
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
      ;;
    dnf) as_root dnf install -y "${missing[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
  esac >&2
}

install_rust() {
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  if ! has_program cargo; then
    echo "Installing Rust with rustup, into ${CARGO_HOME:-$HOME/.cargo}" >&2
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path >&2
  fi
  local needed found
  needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml")
  found=$(rustc --version | cut -d ' ' -f 2)
  # Without rustup, cargo's own message names the version that is needed.
  if printf '%s\n' "$needed" "$found" | sort -V -C || ! has_program rustup; then return; fi
  echo "Rust $found is too old. Using $needed from rustup; your default stays as it is." >&2
  export RUSTUP_TOOLCHAIN=$needed
  rustup toolchain install "$needed" --profile minimal --no-self-update >&2
}

set_up() {
  if [[ $OSTYPE == linux* ]]; then install_system_packages "$@"; fi
  install_rust
}
