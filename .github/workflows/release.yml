name: Release

# Run by hand, it builds everything and publishes nothing.
on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux program needs a glibc at least as new as that of the machine that built it.
          - { platform: linux, os: ubuntu-22.04 }
          - { platform: windows, os: windows-latest }
          - { platform: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: source scripts/system.sh && need_packages "${BUILD_PACKAGES[@]}"
      - run: cargo build --release --locked
      - name: Pack the demo, and let the bot fight in the pack
        run: |
          target/release/quillon pack quillon-demo
          quillon-demo/Quillon sim --bot --json
      - name: Make the archives
        run: |
          mkdir dist "$PLATFORM"
          cp NOTICES.txt "$PLATFORM"
          if [ "$PLATFORM" = windows ]; then
            cp target/release/quillon.exe windows
            7z a dist/quillon-runtime-windows.zip windows
            7z a dist/quillon-demo-windows.zip quillon-demo
          else
            cp target/release/quillon "$PLATFORM"
            tar czf "dist/quillon-runtime-$PLATFORM.tar.gz" "$PLATFORM"
            tar czf "dist/quillon-demo-$PLATFORM.tar.gz" quillon-demo
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.platform }}
          path: dist

  web:
    runs-on: ubuntu-latest
    env:
      QUILLON_RUNTIMES: runtimes
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: source scripts/system.sh && need_packages "${BUILD_PACKAGES[@]}"
      - run: scripts/runtime web
      - run: cargo run --locked -- pack quillon-demo --target web --debugger
      - name: Make the archives
        run: |
          mkdir dist
          cp NOTICES.txt runtimes/web
          (cd runtimes && zip -r ../dist/quillon-runtime-web.zip web)
          zip -r dist/quillon-demo-web.zip quillon-demo
      - uses: actions/upload-artifact@v4
        with:
          name: release-web
          path: dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: quillon-demo

  publish:
    if: github.event_name == 'release'
    needs: [desktop, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    if: github.event_name == 'release' && !github.event.release.prerelease
    needs: web
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
