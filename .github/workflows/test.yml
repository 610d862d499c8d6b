# UNTRIED: this has never run on GitHub, and the tests have never run on a real macOS or Windows.
# tests/conftest.py lists the tests that those two leave out. docs/develop/testing.md has the rest of what a change must pass.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash # on Windows this is Git's, which has the sh, rm and touch that the Makefile needs

env:
  PYTHON: python # the one that setup-python puts first
  PYTHONUTF8: "1" # some tests read text without naming its encoding

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # Pi OS Bookworm's, and the oldest that the table takes
      - name: Install make
        if: runner.os == 'Windows'
        run: command -v make || choco install make --yes --no-progress
      - run: make lint
      - run: make test
        if: ${{ !cancelled() }}

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make site
      - run: make site-links
