# Makes an archive and a wheel for each platform and tries them. A tag such as v0.1.0 also drafts a release of them.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-pc-windows-msvc, os: windows-2025 }
          - { target: aarch64-pc-windows-msvc, os: windows-11-arm }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
          # In a container with an old glibc, so that the libraries load on older systems.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04, image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, image: quay.io/pypa/manylinux_2_28_aarch64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: llvm-tools
      - if: ${{ !matrix.image }}
        uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: matrix.image
        run: |
          dnf install -y glibc-static
          echo /opt/python/cp312-cp312/bin >>"$GITHUB_PATH"
          echo "MATURIN_PEP517_ARGS=--compatibility manylinux_2_28" >>"$GITHUB_ENV"
      # The wheel's build leaves the program and the libraries in target/release. The first one only counts branches.
      # On Windows on Arm the counts come out malformed (rust-lang/rust#150123).
      - if: matrix.target != 'aarch64-pc-windows-msvc'
        run: |
          RUSTFLAGS=-Cprofile-generate python -m pip wheel --no-deps --wheel-dir counting .
          python packaging/train.py target/release target/hlslc.profdata
          echo "RUSTFLAGS=-Cprofile-use=$(python -c 'import os; print(os.path.abspath("target/hlslc.profdata"))')" >>"$GITHUB_ENV"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: python packaging/archive.py ${{ matrix.target }} target/release dist
      - run: python packaging/check.py dist/*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # cargo binstall looks under the tag of the crate's version.
      - run: ls "hlslc-${GITHUB_REF_NAME#v}"-*.zip
      - run: sha256sum hlslc-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --generate-notes hlslc-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
