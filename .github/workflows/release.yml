# Builds an archive on each system, and runs the executable in it. A tag such as v0.1.0 also drafts a release.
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
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
          - os: macos-latest
          # An executable for Linux needs a glibc as new as its builder's. This container has 2.35.
          - os: ubuntu-24.04
            container: ubuntu:22.04
          - os: ubuntu-24.04-arm
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - name: Install what the container lacks
        if: matrix.container
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends build-essential ca-certificates curl git
          curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      # The network must pass its gate, or there is no release.
      - run: cargo xtask dist --network micro
      - name: Check that the executable uses the bundled network
        run: |
          cd target/dist/*/
          echo isready | ./yomisuji | grep 'loaded SFNN .*micro'
      - name: Check the node count
        run: |
          cd target/dist/*/
          test "$(./yomisuji bench | tail -n 1 | cut -d ' ' -f 1)" = "$(cat "$GITHUB_WORKSPACE/benches/nodes.txt")"
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: |
          cd target/dist/*/
          test "$(./yomisuji --version)" = "yomisuji ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            target/dist/*.zip
            target/dist/*.tar.gz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum yomisuji-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes yomisuji-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
