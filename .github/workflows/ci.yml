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
      - run: cargo xtask test package workflow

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

  release:
    needs: [test, arm, desktop, web]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Every desktop reached the same hash
        run: |
          cmp dist/linux.hash dist/windows.hash
          cmp dist/linux.hash dist/macos.hash
      - name: Pack the addon with every platform's library
        run: |
          options=()
          for library in dist/libraries/*; do options+=(--library "$library"); done
          cargo xtask export addon "${options[@]}"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          if-no-files-found: error
          path: dist/weald-*
