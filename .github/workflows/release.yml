# For each tag such as v1.2.0: runs the checks, builds dipxl.html, attaches it to a release, and publishes it as a site.
# The site needs Settings > Pages > Source set to GitHub Actions, and its github-pages environment to allow such tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    needs: checks
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Build the page, and see that it can be emailed
        run: |
          pip install -c install/constraints.txt .
          mkdir site
          dipxl page -o site/dipxl.html
          test "$(stat -c %s site/dipxl.html)" -le 15000000
          cp site/dipxl.html site/index.html
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: site/dipxl.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  download:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
      - name: Attach the page to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dipxl.html --clobber

  site:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
