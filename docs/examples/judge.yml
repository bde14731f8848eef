# Judges a workspace in four shards, and compares it with the last run on main.
# On a pull request, it also fails if a solution has become slower.
# Save it as .github/workflows/judge.yml, and set the repository variable
# JUDGE_URL to the address of a linux-amd64 archive of judge.
name: judge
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
  # The shards all get their judge and their baseline from here.
  prepare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/cache/restore@v4
        with:
          path: kit/baseline.json
          key: judge-baseline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-baseline-
      - env:
          JUDGE_URL: ${{ vars.JUDGE_URL }}
        run: |
          mkdir -p kit
          curl -fsSL "$JUDGE_URL" | tar -xz -C kit --strip-components=1
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: kit
          overwrite: true

  shard:
    needs: prepare
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: kit
          path: ${{ runner.temp }}/kit
      # A saved cache never changes, so each run saves a new one.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/judge
          key: judge-shard-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-shard-${{ matrix.shard }}-
      # The merge gives the outcome and the annotations. A shard fails only if
      # it has no results, and so keeps its cache when a solution is wrong.
      - env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          kit=$RUNNER_TEMP/kit
          results=$RUNNER_TEMP/shard-$SHARD.json
          chmod +x "$kit/judge"
          flags=(--changed --shard "$SHARD/$SHARDS" --json "$results")
          if [[ -f $kit/baseline.json ]]; then flags+=(--against "$kit/baseline.json"); fi
          GITHUB_ACTIONS='' "$kit/judge" run "${flags[@]}" || [[ -s $results ]]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          overwrite: true

  # Instructions are counted, since a shared machine's times are noisy.
  speed:
    needs: prepare
    if: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-24.04
    steps:
      # What is checked out is a merge, whose first parent is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/download-artifact@v4
        with:
          name: kit
          path: ${{ runner.temp }}/kit
      - run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq valgrind
          chmod +x "$RUNNER_TEMP/kit/judge"
          "$RUNNER_TEMP/kit/judge" compare --rev HEAD^1 --measure instructions \
            --markdown "$GITHUB_STEP_SUMMARY" --junit "$RUNNER_TEMP/speed.xml"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: speed
          path: ${{ runner.temp }}/speed.xml
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
      - run: |
          chmod +x kit/judge
          mkdir reports
          kit/judge report shard-*/*.json --markdown "$GITHUB_STEP_SUMMARY" \
            --json reports/results.json --junit reports/junit.xml --html reports/results.html
      - if: ${{ !cancelled() && hashFiles('reports/results.json') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports
          overwrite: true
      # What is on main becomes the baseline, whether or not it passed.
      - id: baseline
        if: ${{ !cancelled() && github.event_name == 'push' && hashFiles('reports/results.json') != '' }}
        run: cp reports/results.json kit/baseline.json
      - if: ${{ !cancelled() && steps.baseline.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: kit/baseline.json
          key: judge-baseline-${{ github.run_id }}-${{ github.run_attempt }}
