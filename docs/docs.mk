# The manual's site and pictures.

SPHINX = $(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir docs --doctree-dir build/doctrees

.PHONY: site site-links pictures phone-picture

site: .venv/.site  ## fails on a broken link or picture
	rm -rf build/site
	$(SPHINX) . build/site
	cp build/site/README.html build/site/index.html

site-links: .venv/.site  ## follows the links to other sites; needs the internet
	$(SPHINX) --builder linkcheck . build/links

pictures: .venv/.pictures
	$(BIN)/python -m docs.pictures.record

phone-picture: .venv/.pictures .venv/.browser  ## needs what test-browser needs
	$(BIN)/python -m docs.pictures.phone
