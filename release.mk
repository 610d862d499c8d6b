DIST := dist

.PHONY: dist

dist: .venv-dist/.installed  ## the sdist, and the wheel that is built from it, in dist/
	rm -f "$(DIST)"/pi_table-*
	.venv-dist/bin/python -m build --quiet --outdir "$(DIST)"
	.venv-dist/bin/twine check --strict "$(DIST)"/pi_table-*

# Apart from .venv, where other tests may be running while this installs.
.venv-dist/.installed: release.mk
	@$(call new-venv,.venv-dist)
	.venv-dist/bin/pip install --quiet --disable-pip-version-check --no-compile 'build>=1.4' 'twine>=6.1'
	touch $@
