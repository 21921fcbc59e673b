name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # The stage `semver` reads the last release from the history.
          fetch-depth: 0
      - uses: ./.github/actions/set-up
      - run: .ci/run
      - run: cargo xtask test package pip workflow

  arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: cargo test --locked

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux, runner: ubuntu-24.04 }
          - { target: windows, runner: windows-2022 }
          - { target: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - name: Test the simulation, with the committed golden hashes
        run: cargo test --locked
      - run: cargo xtask export ${{ matrix.target }}
      - name: Run the exported program, and note its hash
        env:
          TARGET: ${{ matrix.target }}
        run: |
          case $TARGET in
            linux) program=weald.x86_64 ;;
            windows) program=weald.exe ;;
            macos) program=Weald.app/Contents/MacOS/Weald ;;
          esac
          "dist/$TARGET/$program" --headless -- --seed 7 --tick 10800 --speed 0 --frames 2 --json |
            grep '^{' | jq --exit-status --raw-output .hash | tr -d '\r' >"dist/$TARGET.hash"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          if-no-files-found: error
          path: |
            dist/weald-*
            dist/libraries
            dist/*.hash

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - name: Export, test in a browser, and compare its hash with the native one
        run: CHROMIUM=$(command -v google-chrome) FIREFOX=$(command -v firefox) cargo xtask test browser
      - uses: actions/upload-artifact@v4
        with:
          name: web
          if-no-files-found: error
          path: |
            dist/weald-*
            dist/libraries

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, runner: ubuntu-24.04, target: x86_64 }
          - { name: linux-arm, runner: ubuntu-24.04-arm, target: aarch64 }
          - { name: windows, runner: windows-2022, target: x64 }
          - { name: macos, runner: macos-15, target: universal2-apple-darwin }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rust-toolchain: "1.95"
          args: --release --manifest-path rust/python/Cargo.toml --out wheels
      - name: Install the wheel, and note its hash
        env:
          NAME: ${{ matrix.name }}
        run: |
          python -m pip install wheels/*.whl
          mkdir dist
          cp wheels/*.whl dist
          python -c 'import weald; world = weald.World(seed=7); world.step(10800); print(world.hash)' |
            tr -d '\r' >"dist/wheel-$NAME.hash"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.name }}
          if-no-files-found: error
          path: dist

  release:
    needs: [test, arm, desktop, web, wheels]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Every desktop and every wheel reached the same hash
        run: |
          cmp dist/linux.hash dist/windows.hash
          cmp dist/linux.hash dist/macos.hash
          for hash in dist/wheel-*.hash; do cmp dist/linux.hash "$hash"; done
      - name: Pack the addon with every platform's library
        run: |
          options=()
          for library in dist/libraries/*; do options+=(--library "$library"); done
          cargo xtask export addon "${options[@]}"
          cargo xtask export sprites
      - uses: actions/upload-artifact@v4
        with:
          name: release
          if-no-files-found: error
          path: dist/weald-*
