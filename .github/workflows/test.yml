name: test
on: [push, pull_request]
jobs:
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --locked --release --workspace
      # This job has no validators and no driver, so their tests may skip.
      - run: env -u CI cargo test --locked --workspace
        shell: bash
      # There `tools/msl-check` is `xcrun metal`, which must take every test's output before the test tries to run it.
      - if: runner.os == 'macOS'
        run: xcrun metal --version && env -u CI cargo test --locked --test shaders metal
  # CI is set here, so a missing tool fails, and so does a skip that tests/skipped.txt does not list.
  validated:
    runs-on: ubuntu-24.04
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: mamba-org/setup-micromamba@v2
        with: { micromamba-binary-path: /usr/local/bin/micromamba }
      - run: rustup update stable
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq cmake g++ make pkg-config neovim libclang-dev
      - run: tools/install-test-tools
      - run: python3 -m unittest msl.test_strictness web.test_runners
        working-directory: tools
      - run: cargo test --locked --workspace --all-features
