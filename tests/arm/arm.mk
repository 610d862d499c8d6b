.PHONY: test-arm bench-pi

test-arm: .venv/.test  ## on aarch64 and Python 3.13; needs root and the Debian packages in tests/arm/packages.txt
	$(BIN)/pytest tests/arm

bench-pi: .venv/.test  ## from a card to the lobby on an emulated Pi; also needs the packages in tests/arm/pi/needs.txt
	$(BIN)/python -m benchmarks.pi
