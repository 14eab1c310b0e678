# Publishes this repository's site to GitHub Pages, with the scene and lesson files in course/.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    # Until Pages is switched on there is nowhere to publish.
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -c constraints.txt .
      - name: Publish
        env:
          TITLE: ${{ vars.SITE_TITLE }}
        run: |
          shopt -s nullglob
          selviz publish course/*.json -o _site --title="$TITLE"
      - uses: actions/upload-pages-artifact@v4

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
