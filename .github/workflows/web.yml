# Builds and tests the npm package and the playground. The main branch publishes the playground on GitHub Pages,
# and a tag such as v0.1.0 publishes the package, with the secret NPM_TOKEN.
name: web
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with: { targets: wasm32-unknown-unknown }
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: cargo build --locked
      - run: npm ci && npm run check && npm run build && CHROMIUM=$(command -v google-chrome) npm test && npm pack
        working-directory: web
      - name: The package is at most 2 MB
        run: test "$(stat -c %s web/hlslc-*.tgz)" -le 2000000
      - uses: actions/upload-artifact@v4
        with: { name: package, path: web/hlslc-*.tgz }
      - uses: actions/upload-pages-artifact@v3
        with: { path: web/site }
  playground:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
  package:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with: { name: package }
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          npm publish "./hlslc-${GITHUB_REF_NAME#v}.tgz"
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
