import type { PackageManager } from './package-manager.ts'

/** `nodeVersionFile` is relative to the project. */
export function workflow(manager: PackageManager, nodeVersionFile: string): string {
  // The command is called by its path, because `npx` would look for a missing name in the registry.
  const showwork = manager.mayUsePnp ? 'yarn showwork' : 'node_modules/.bin/showwork'
  const commands = [manager.setup, `if [ -f ${manager.lockfile} ]; then ${manager.install}; fi`].filter(Boolean)
  const install = `      - uses: actions/setup-node@v7
        with:
          # Results can differ between versions of Node, so this is the one that made the snapshots.
          node-version-file: ${nodeVersionFile}
          package-manager-cache: false
      - name: Install Showwork
        id: install
        run: |
          ${commands.join('\n          ')}
          if ! ${showwork} --version; then
            echo "::error::Showwork is not installed. Add it from a git URL or a tarball in this repository, and commit package.json and ${manager.lockfile}."
            exit 1
          fi`

  return `name: Lessons

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

# Cells are code, so the jobs that run them can only read, and hold no secret.
permissions:
  contents: read

concurrency:
  group: lessons-\${{ github.ref }}
  cancel-in-progress: \${{ github.event_name == 'pull_request' }}

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
          persist-credentials: false
${install}
      - name: Check results and types
        run: ${showwork} check
      - name: Show what changed
        id: diff
        if: \${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          ${showwork} diff HEAD^1 --format markdown >> "$GITHUB_STEP_SUMMARY"
          ${showwork} diff HEAD^1 --format html > "$RUNNER_TEMP/results.html"
      - name: Attach the report with figures
        if: \${{ !cancelled() && steps.diff.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          path: \${{ runner.temp }}/results.html
          # Without a zip file around it, it opens in the browser.
          archive: false

  build:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
${install}
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: .showwork
          # A key can be saved only once, so each run has its own and starts from the latest.
          key: showwork-\${{ github.run_id }}-\${{ github.run_attempt }}
          restore-keys: showwork-
      - name: Build the site
        run: ${showwork} build
      - name: Keep the results of slow cells, even if the build failed
        if: \${{ !cancelled() && steps.cache.outcome == 'success' }}
        uses: actions/cache/save@v6
        with:
          path: .showwork
          key: \${{ steps.cache.outputs.cache-primary-key }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
`
}
