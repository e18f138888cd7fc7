name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.100 --profile minimal --component rustfmt,clippy
          rustup default 1.100
      - uses: Swatinem/rust-cache@v2
      - name: Lint and test
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Build and test
        if: runner.os != 'Linux'
        shell: bash
        run: |
          cargo build --locked
          cargo test --locked
