/** The command is called by its path, because `npx` would look for a missing name in the registry. */
const showwork = 'node_modules/.bin/showwork'

const install = `      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install Showwork
        id: install
        run: |
          if [ -f package-lock.json ]; then npm ci; fi
          if [ ! -x ${showwork} ]; then
            echo "::error::Showwork is not installed. Run npm install with its git URL or a tarball in this repository, and commit package.json and package-lock.json."
            exit 1
          fi`

export const workflow = `name: Lessons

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
      - uses: actions/checkout@v5
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
          persist-credentials: false
${install}
      - name: Check results and types
        run: ${showwork} check
      - name: Show what changed
        if: \${{ !cancelled() && steps.install.outcome == 'success' }}
        run: ${showwork} diff HEAD^1 --format markdown >> "$GITHUB_STEP_SUMMARY"

  build:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
${install}
      - uses: actions/cache@v4
        with:
          path: .showwork
          key: showwork-\${{ github.sha }}
          restore-keys: showwork-
      - name: Build the site
        run: ${showwork} build
      - uses: actions/upload-pages-artifact@v4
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
        uses: actions/deploy-pages@v4
`
