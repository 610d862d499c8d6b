.PHONY: test-arm

test-arm: .venv/.test  ## on aarch64 and Python 3.13; needs root and the Debian packages in tests/arm/packages.txt
	$(BIN)/pytest tests/arm
