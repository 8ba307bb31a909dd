name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      smoke:
        description: Also compare the real runner with the stub, on macOS
        type: boolean
        default: false
      device:
        description: The name of the simulator for that
        type: string
        default: iPhone 16

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        java: ["17", "25"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 0 # .ci/compat builds the last release from its commit.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: .ci/run

  smoke:
    if: inputs.smoke
    runs-on: macos-15
    timeout-minutes: 45
    defaults:
      run:
        shell: bash # with pipefail, so that tee hides no failure
    env:
      DEVICE: ${{ inputs.device }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - name: Boot the simulator
        # The image has each model once for each iOS version, so take the newest.
        run: |
          ./truetap devices
          udid=$(./truetap devices --json |
            jq -er --arg name "$DEVICE" '.data.devices | map(select(.name == $name)) | max_by(.runtime).udid')
          xcrun simctl bootstatus "$udid" -b
      - name: Build the runner
        run: |
          npm install --ignore-scripts --prefix ~/.truetap/runner-source agent-device@0.21.36
          ./truetap runner build
          ./truetap doctor
      - name: Compare it with the stub
        run: ./truetap smoke | tee smoke.txt
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: smoke
          include-hidden-files: true # The logs lie under ~/.truetap.
          path: |
            smoke.txt
            ~/.truetap/runners/*/build.log
            ~/.truetap/sessions/*/*.log
