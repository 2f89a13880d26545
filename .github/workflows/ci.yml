name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '0 3 * * 1'

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    # The format and lint rules are those of Debian 12's clang 14.
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git for the checkout
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Run every stage, or once a week the analyzer on every source
        env:
          FLOODBENCH_LINT_BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run ${{ github.event_name == 'schedule' && 'analyze' || '' }}
