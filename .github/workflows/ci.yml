name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    # The format and lint rules are those of Debian 12's clang 14.
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install git for the checkout
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - name: Run every stage
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
