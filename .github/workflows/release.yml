# Builds all that a release hands out, and for a tag puts it into a draft release. It publishes to
# no registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: Wheel and command for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build the command
        env:
          NAME: triomino-${{ matrix.target }}
        run: |
          cargo install --locked --path . --root "$NAME" --no-track --target-dir "$RUNNER_TEMP/build"
          cp LICENSE-APACHE LICENSE-MIT NOTICE.md "$NAME"
          mkdir dist
          python -m tarfile --create "dist/$NAME.tar.gz" "$NAME"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out dist
      - name: Use the wheel
        run: |
          python -m pip install --no-index --find-links dist --only-binary :all: triomino
          python -c "import triomino; triomino.render(k=3, template='poster').save('poster.pdf')"
          triomino tile -k 2
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  portable:
    name: Source distribution, Typst package and site
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: binaryen>=121 typst>=0.15 maturin
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - name: Build
        run: |
          micromamba run --name tools bindings/wasm/build
          micromamba run --name tools maturin sdist --manifest-path bindings/python/Cargo.toml --out dist
          micromamba run --name tools typst compile --root . samples/article.typ dist/article.pdf
          cd target
          zip -r ../dist/triomino-typst.zip typst
          zip -r ../dist/triomino-site.zip site
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
