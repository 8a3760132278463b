name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # A pinned Rust, so that a new lint cannot fail code that has not changed.
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update
      - run: bash .ci/run lint

  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --component clippy --no-self-update
      - run: bash .ci/run tests

  # The README's three jobs, on those of our problems that are still here.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Build, test and bundle
        run: |
          for problem in boj-17143 boj-2302 boj-16974; do
            [[ -d $problem ]] || continue
            sample=testdata/$problem/sample-1
            cargo run --release -p "$problem" <"$sample.in" | diff -b - "$sample.out"
            cargo test -p "$problem"
            cargo judge bundle "$problem"
            cargo judge test "$problem"
          done
      - name: Recurse through 100 MB of stack
        run: |
          [[ -d template ]] || exit 0
          cargo judge new ci-deep --memory-limit-mb 256
          cat >ci-deep/src/main.rs <<'END'
          fn depth(levels: u32) -> u32 {
              let frame = std::hint::black_box([1u8; 1000]);
              let below = if levels > 1 { depth(levels - 1) } else { 0 };
              below + u32::from(std::hint::black_box(&frame)[0])
          }
          fn main() { println!("{}", depth(100_000)) }
          END
          cargo judge run ci-deep </dev/null | diff -b - <(echo 100000)
