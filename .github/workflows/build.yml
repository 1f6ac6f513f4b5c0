name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: scripts/test

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: source scripts/system.sh && need_packages "${BUILD_PACKAGES[@]}"
      - run: cargo build --release --locked
      - run: scripts/state-hashes target/release/quillon | tee ${{ runner.os }}.txt
      - uses: actions/upload-artifact@v4
        with:
          name: state-hashes-${{ runner.os }}
          path: ${{ runner.os }}.txt
      - name: Pack the demo, and let the bot fight in the pack
        run: |
          target/release/quillon test
          target/release/quillon pack quillon-demo
          quillon-demo/Quillon sim --bot --json
          tar czf quillon-demo.tar.gz quillon-demo
      - uses: actions/upload-artifact@v4
        with:
          name: quillon-demo-${{ runner.os }}
          path: quillon-demo.tar.gz

  web:
    runs-on: ubuntu-latest
    env:
      QUILLON_RUNTIMES: runtimes
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/runtime web
      - run: scripts/state-hashes node scripts/platforms/wasm_sim.mjs runtimes/web | tee web.txt
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: state-hashes-web
          path: web.txt

  same-fights:
    needs: [build, web]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: state-hashes-*
          merge-multiple: true
      - name: Every system ends each fight in the same state
        run: test -s Linux.txt && diff --from-file Linux.txt Windows.txt macOS.txt web.txt
