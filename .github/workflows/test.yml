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
      # The validators and the software driver are installed only by .ci/run, so their tests may skip here.
      - run: env -u CI cargo test --locked --workspace
        shell: bash
      # There `tools/msl-check` is `xcrun metal`, which must take every test's output before the test tries to run it.
      - if: runner.os == 'macOS'
        run: xcrun metal --version && env -u CI cargo test --locked --test shaders metal
